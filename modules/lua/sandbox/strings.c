// The functions of the `string` library that could run without end, or show an address.
#include "pattern.h"
#include "sandbox.h"

// A walk over the matches in a subject.
typedef struct search {
    matcher matcher;
    const char *from;        // NULL when there can be no more.
    const char *start, *end; // Of the last match.
    bool anchored;
} search;

// The subject and the pattern are the first two arguments. `position` counts as in string.sub.
static void begin_search(lua_State *lua, search *s, lua_Integer position) {
    size_t length;
    size_t pattern_length;
    matcher *m = &s->matcher;
    m->lua = lua;
    m->subject = luaL_checklstring(lua, 1, &length);
    m->subject_end = m->subject + length;
    m->pattern = luaL_checklstring(lua, 2, &pattern_length);
    m->pattern_end = m->pattern + pattern_length;
    if (position < 0) position += (lua_Integer)length + 1;
    const size_t offset = position > 0 ? (size_t)position - 1 : 0;
    s->from = offset <= length ? m->subject + offset : NULL;
    s->start = s->end = NULL;
    s->anchored = false;
}

static void heed_anchor(search *s) {
    s->anchored = *s->matcher.pattern == '^';
    s->matcher.pattern += s->anchored;
}

// An empty match where the last one ended does not count.
static bool next_match(search *s) {
    while (s->from) {
        const char *start = s->from;
        const char *end = match_at(&s->matcher, start);
        if (end && end != s->end) {
            s->start = start;
            s->end = end;
            s->from = s->anchored ? NULL : end;
            return true;
        }
        s->from = s->anchored || start == s->matcher.subject_end ? NULL : start + 1;
    }
    return false;
}

// With no captures, the first is the whole match.
static void push_capture(const search *s, uint32_t index) {
    const matcher *m = &s->matcher;
    if (index > 0 && index >= m->capture_count) {
        refuse(m->lua, "invalid capture index %%%u in replacement string", index + 1);
    }
    const capture c = m->capture_count ? m->captures[index] : (capture){s->start, s->end, false};
    if (!c.end) refuse(m->lua, "unfinished capture");
    if (c.is_position) lua_pushinteger(m->lua, c.start - m->subject + 1);
    else lua_pushlstring(m->lua, c.start, (size_t)(c.end - c.start));
}

static int push_captures(const search *s) {
    const uint32_t count = s->matcher.capture_count ? s->matcher.capture_count : 1;
    luaL_checkstack(s->matcher.lua, (int)count, "too many captures");
    for (uint32_t i = 0; i < count; i++) push_capture(s, i);
    return (int)count;
}

static int push_no_match(lua_State *lua) {
    luaL_pushfail(lua);
    return 1;
}

static bool has_magic(const matcher *m) {
    for (const char *at = m->pattern; at < m->pattern_end; at++) {
        if (*at && strchr("^$*+?.([%-", *at)) return true;
    }
    return false;
}

// memmem takes linear time.
static bool next_plain_match(search *s) {
    matcher *m = &s->matcher;
    const size_t length = (size_t)(m->pattern_end - m->pattern);
    m->capture_count = 0;
    s->start = s->from ? memmem(s->from, (size_t)(m->subject_end - s->from), m->pattern, length) : NULL;
    if (s->start) s->end = s->start + length;
    return s->start != NULL;
}

static int find(lua_State *lua) {
    search s;
    begin_search(lua, &s, luaL_optinteger(lua, 3, 1));
    const bool plain = lua_toboolean(lua, 4) || !has_magic(&s.matcher);
    if (!plain) heed_anchor(&s);
    if (!(plain ? next_plain_match(&s) : next_match(&s))) return push_no_match(lua);
    lua_pushinteger(lua, s.start - s.matcher.subject + 1);
    lua_pushinteger(lua, s.end - s.matcher.subject);
    return 2 + (s.matcher.capture_count ? push_captures(&s) : 0);
}

static int match(lua_State *lua) {
    search s;
    begin_search(lua, &s, luaL_optinteger(lua, 3, 1));
    heed_anchor(&s);
    return next_match(&s) ? push_captures(&s) : push_no_match(lua);
}

// The upvalues are the subject, the pattern and the search.
static int continue_matching(lua_State *lua) {
    search *s = lua_touserdata(lua, lua_upvalueindex(3));
    s->matcher.lua = lua;
    return next_match(s) ? push_captures(s) : 0;
}

static int match_each(lua_State *lua) {
    search s;
    begin_search(lua, &s, luaL_optinteger(lua, 3, 1));
    lua_settop(lua, 2);
    *(search *)lua_newuserdatauv(lua, sizeof s, 0) = s;
    lua_pushcclosure(lua, continue_matching, 3);
    return 1;
}

enum { REPLACEMENT = 3 }; // The argument of gsub.

static void add_expansion(luaL_Buffer *result, const search *s) {
    lua_State *lua = s->matcher.lua;
    size_t length;
    const char *at = lua_tolstring(lua, REPLACEMENT, &length);
    for (const char *end = at + length; at < end; at++) {
        if (*at != '%' || *++at == '%') {
            luaL_addchar(result, *at);
        } else if (*at == '0') {
            luaL_addlstring(result, s->start, (size_t)(s->end - s->start));
        } else if (*at >= '1' && *at <= '9') {
            push_capture(s, (uint32_t)(*at - '1'));
            luaL_addvalue(result);
        } else {
            refuse(lua, "invalid use of '%%' in replacement string");
        }
    }
}

static void add_looked_up(luaL_Buffer *result, const search *s) {
    lua_State *lua = s->matcher.lua;
    if (lua_istable(lua, REPLACEMENT)) {
        push_capture(s, 0);
        lua_gettable(lua, REPLACEMENT);
    } else {
        lua_pushvalue(lua, REPLACEMENT);
        lua_call(lua, push_captures(s), 1);
    }
    if (!lua_toboolean(lua, -1)) {
        lua_pop(lua, 1);
        lua_pushlstring(lua, s->start, (size_t)(s->end - s->start));
    }
    if (!lua_isstring(lua, -1)) refuse(lua, "invalid replacement value (a %s)", luaL_typename(lua, -1));
    luaL_addvalue(result);
}

static int substitute(lua_State *lua) {
    search s;
    begin_search(lua, &s, 1);
    heed_anchor(&s);
    const bool is_literal = lua_isstring(lua, REPLACEMENT);
    luaL_argexpected(lua, is_literal || lua_istable(lua, REPLACEMENT) || lua_isfunction(lua, REPLACEMENT),
                     REPLACEMENT, "string/function/table");
    const lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);

    luaL_Buffer result;
    luaL_buffinit(lua, &result);
    const char *kept = s.matcher.subject;
    lua_Integer count = 0;
    for (; count < most && next_match(&s); count++) {
        check_time(lua);
        luaL_addlstring(&result, kept, (size_t)(s.start - kept));
        if (is_literal) add_expansion(&result, &s);
        else add_looked_up(&result, &s);
        kept = s.end;
    }
    luaL_addlstring(&result, kept, (size_t)(s.matcher.subject_end - kept));
    luaL_pushresult(&result);
    lua_pushinteger(lua, count);
    return 2;
}

// The memory cap bounds every repetition but that of nothing.
static int repeat(lua_State *lua) {
    size_t length;
    size_t separator_length;
    luaL_checklstring(lua, 1, &length);
    luaL_checkinteger(lua, 2);
    luaL_optlstring(lua, 3, "", &separator_length);
    if (length + separator_length > 0) return call_original(lua);
    lua_settop(lua, 1);
    return 1;
}

static int format(lua_State *lua) {
    size_t length;
    const char *at = luaL_checklstring(lua, 1, &length);
    const char *end = at + length;
    for (int argument = 2; at < end && (at = memchr(at, '%', (size_t)(end - at))); at++) {
        if (*++at == '%') continue;
        at += strspn(at, "-+ #.0123456789");
        if (*at == 'p') refuse(lua, "'%%p' would show an address, which differs from run to run");
        if (*at == 's' && argument <= lua_gettop(lua)) {
            push_text(lua, argument, NULL);
            lua_replace(lua, argument);
        }
        argument++;
    }
    return call_original(lua);
}

void open_strings(lua_State *lua) {
    static const luaL_Reg replaced[] = {
        {"find", find}, {"gmatch", match_each}, {"gsub", substitute}, {"match", match}, {0},
    };
    luaL_setfuncs(lua, replaced, 0);
    wrap_function(lua, "format", format);
    wrap_function(lua, "rep", repeat);
    lua_pushnil(lua);
    lua_setfield(lua, -2, "dump");

    // Through the metatable of strings, a script could reach this table itself.
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 2);
}
