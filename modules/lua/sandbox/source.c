// A package's Lua files: checking them, compiling them, and running each one's top level once.
#include "sandbox.h"

#include <ctype.h>
#include <strings.h>

enum { MAX_SOURCE_BYTES = 4 << 20 };

typedef struct span {
    const char *start, *end;
} span;

static bool begins_with(span text, const char *prefix) {
    const size_t length = strlen(prefix);
    return (size_t)(text.end - text.start) >= length && memcmp(text.start, prefix, length) == 0;
}

static span source_of(const tn_asset *asset) {
    const char *bytes = asset->size ? (const char *)asset->bytes : "";
    span text = {bytes, bytes + asset->size};
    if (begins_with(text, "\xEF\xBB\xBF")) text.start += 3;
    return text;
}

// Counts the = after a bracket, if the same bracket follows them. Otherwise -1.
static ptrdiff_t bracket_level(span text, char bracket) {
    if (text.start == text.end || *text.start != bracket) return -1;
    const char *at = text.start + 1;
    while (at < text.end && *at == '=') at++;
    return at < text.end && *at == bracket ? at - text.start - 1 : -1;
}

static bool is_word(char c) { return isalnum((unsigned char)c) || c == '_'; }

// Where the string, comment, word or other character at the start of `text` ends. The syntax is sound.
static const char *token_end(span text) {
    const bool comment = begins_with(text, "--");
    if (comment) text.start += 2;
    const ptrdiff_t level = bracket_level(text, '[');
    if (level >= 0) {
        while (bracket_level(text, ']') != level) text.start++;
        return text.start + level + 2;
    }
    const char *at = text.start;
    if (comment) {
        while (at < text.end && *at != '\n' && *at != '\r') at++;
        return at;
    }
    if (*at == '"' || *at == '\'') {
        for (at++; *at != *text.start; at++) at += *at == '\\';
        return at + 1;
    }
    while (at < text.end && is_word(*at)) at++;
    return at == text.start ? at + 1 : at;
}

bool is_text(const char *bytes, size_t length) {
    static const uint32_t least[] = {1, 0x80, 0x800, 0x10000};
    for (const uint8_t *at = (const uint8_t *)bytes, *end = at + length; at < end;) {
        uint32_t code = *at++;
        if ((code & 0xC0) == 0x80 || code > 0xF4) return false;
        const int more = (code >= 0xC0) + (code >= 0xE0) + (code >= 0xF0);
        if (more) code &= 0x3FU >> more;
        for (int i = 0; i < more; i++) {
            if (at == end || (*at & 0xC0) != 0x80) return false;
            code = code << 6 | (*at++ & 0x3FU);
        }
        if (code < least[more] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) return false;
    }
    return true;
}

// A comment may be in any encoding, since nothing reads it.
static bool check_encoding(const tn_asset *asset, tn_error *error) {
    tn_place place = asset->place;
    place.line = 1;
    for (span text = source_of(asset); text.start < text.end;) {
        const char *end = token_end(text);
        if (!begins_with(text, "--") && !is_text(text.start, (size_t)(end - text.start)))
            return tn_fail_at(error, TN_ERROR_DATA, place, "this text is not UTF-8; save the file as UTF-8");
        while (text.start < end) place.line += *text.start++ == '\n';
    }
    return true;
}

bool check_syntax(const tn_asset *asset, tn_error *error) {
    if (asset->size > MAX_SOURCE_BYTES) {
        return tn_fail(error, TN_ERROR_LIMIT, "a script may have at most %d MB", MAX_SOURCE_BYTES >> 20);
    }
    const span text = source_of(asset);
    if (begins_with(text, LUA_SIGNATURE)) {
        return tn_fail(error, TN_ERROR_DATA, "this is compiled Lua; a script must be source text");
    }
    if (begins_with(text, "\xFF\xFE") || begins_with(text, "\xFE\xFF")) {
        return tn_fail(error, TN_ERROR_DATA, "this is UTF-16; save the file as UTF-8");
    }
    lua_State *lua = tn_allocated(luaL_newstate());
    const bool sound = luaL_loadbufferx(lua, text.start, (size_t)(text.end - text.start), "=", "t") == LUA_OK;
    if (!sound) {
        const char *message = lua_tostring(lua, -1);
        tn_place place = asset->place;
        if (*message == ':') { // ":LINE: CAUSE", since the chunk has no name.
            char *end;
            place.line = (uint32_t)strtoul(message + 1, &end, 10);
            message = end + strspn(end, ": ");
        }
        tn_fail_at(error, TN_ERROR_DATA, place, "%s", message);
    }
    lua_close(lua);
    return sound && check_encoding(asset, error);
}

// Moves past blanks and then `symbol`, if that comes next.
static bool take_symbol(span *text, char symbol) {
    while (text->start < text->end && isspace((unsigned char)*text->start)) text->start++;
    return text->start < text->end && *text->start++ == symbol;
}

void load_modules_for(const tn_host *host, const tn_asset *asset) {
    for (span text = source_of(asset); text.start < text.end; text.start = token_end(text)) {
        const bool is_call = begins_with(text, "tenon.");
        if (is_call) text.start += strlen("tenon.");
        span rest = {token_end(text), text.end};
        const int length = (int)(rest.start - text.start);
        if (!is_call && !(is_word(*text.start) && take_symbol(&rest, '=') && take_symbol(&rest, '{')))
            continue;

        char name[64];
        snprintf(name, sizeof name, "%.*s", length, text.start);
        tn_error absent;
        if (is_call) tn_find_function(host, name, TN_FOR_SCRIPTS, &absent);
        else tn_find_component(host, name, asset->place.package, &absent);
    }
}

// For a table with holes, Lua's `#` depends on how the table lies in memory, which a load changes, and
// only a table's own metatable can override it. So `#x` is compiled as `false^x`, which binds the same way
// and calls the __pow of booleans: see tables.c.
static void push_rewritten(lua_State *lua, span text) {
    luaL_Buffer buffer;
    luaL_buffinit(lua, &buffer);
    for (const char *end; text.start < text.end; text.start = end) {
        end = token_end(text);
        if (*text.start == '#') luaL_addstring(&buffer, " false^");
        else luaL_addlstring(&buffer, text.start, (size_t)(end - text.start));
    }
    luaL_pushresult(&buffer);
}

tn_name naming_package(lua_State *lua) {
    const sandbox *box = sandbox_of(lua);
    lua_Debug frame;
    for (int level = 0; box->is_mixed && lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "S", &frame);
        const tn_asset *asset = tn_find_asset(box->host, tn_intern(box->host, frame.source + 1));
        if (asset) return asset->place.package;
    }
    return box->package;
}

static bool is_in(tn_name id, tn_name package) {
    const size_t length = strlen(package);
    return strncmp(id, package, length) == 0 && id[length] == ':';
}

// NULL unless it is a script of the package that asks, or of the one that its file was patched into.
static const tn_asset *find_own_script(sandbox *box, const char *path, tn_name asker) {
    tn_error error;
    const tn_name id = tn_resolve_id(box->host, path, asker, &error);
    if (!id || !(is_in(id, asker) || is_in(id, box->package))) return NULL;
    const tn_asset *asset = depend_on(box, id, true);
    return asset && strcmp(asset->kind, "script") == 0 ? asset : NULL;
}

static const char *push_path(lua_State *lua, const char *name) {
    const char *suffix = strrchr(name, '.');
    const bool is_path = strchr(name, '/');
    if (strncmp(name, "./", 2) == 0) name += 2;
    if (suffix && strcasecmp(suffix, ".lua") == 0) return lua_pushstring(lua, name);
    return lua_pushfstring(lua, "%s.lua", is_path ? name : luaL_gsub(lua, name, ".", "/"));
}

// The upvalues are the folder of the file that asks, and the package that holds that file.
static int require(lua_State *lua) {
    sandbox *box = sandbox_of(lua);
    const char *name = luaL_checkstring(lua, 1);
    const char *path = push_path(lua, name);
    const char *beside = lua_pushfstring(lua, "%s%s", lua_tostring(lua, lua_upvalueindex(1)), path);
    const tn_name asker = lua_touserdata(lua, lua_upvalueindex(2));
    const tn_asset *asset = find_own_script(box, path, asker);
    if (!asset) asset = find_own_script(box, beside, asker);
    if (!asset) refuse(lua, "cannot require \"%s\": %s has no file %s", name, asker, path);
    push_module(lua, asset);
    return 1;
}

// Each file has globals of its own. Shared ones would depend on which script ran first, which a load changes.
static void push_environment(lua_State *lua, const tn_asset *asset) {
    lua_newtable(lua);
    const int environment = lua_gettop(lua);
    lua_pushglobaltable(lua);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_rawset(lua, environment)) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
    }
    lua_copy(lua, environment, -1);
    lua_setfield(lua, environment, "_G");

    const char *path = strchr(asset->id, ':') + 1;
    const char *slash = strrchr(path, '/');
    lua_pushlstring(lua, path, slash ? (size_t)(slash + 1 - path) : 0);
    lua_pushlightuserdata(lua, (void *)asset->place.package);
    lua_pushcclosure(lua, require, 2);
    lua_setfield(lua, environment, "require");
}

// The chunk is named "=ID", by which an error finds its way back to the asset.
static void push_chunk(lua_State *lua, const tn_asset *asset) {
    const char *name = lua_pushfstring(lua, "=%s", asset->id);
    push_rewritten(lua, source_of(asset));
    size_t length;
    const char *text = lua_tolstring(lua, -1, &length);
    if (luaL_loadbufferx(lua, text, length, name, "t") != LUA_OK) lua_error(lua);
    lua_replace(lua, -3);
    lua_pop(lua, 1);
    push_environment(lua, asset);
    lua_setupvalue(lua, -2, 1);
}

static bool is_loading(lua_State *lua, tn_name id) {
    lua_Debug frame;
    for (int level = 0; lua_getstack(lua, level, &frame); level++) {
        check_time(lua);
        lua_getinfo(lua, "S", &frame);
        if (strcmp(frame.what, "main") == 0 && strcmp(frame.source + 1, id) == 0) return true;
    }
    return false;
}

const tn_asset *depend_on(sandbox *box, tn_name id, bool shared) {
    const tn_asset *asset = tn_find_asset(box->host, id);
    for (uint32_t i = 0; i < box->dependencies.count; i++) {
        if (box->dependencies.items[i].id != id) continue;
        box->dependencies.items[i].shared |= shared;
        return asset;
    }
    TN_APPEND(&box->dependencies, (dependency){id, asset ? asset->revision : 0, shared});
    return asset;
}

void push_module(lua_State *lua, const tn_asset *asset) {
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, asset->id) != LUA_TNIL) return;
    lua_pop(lua, 1);
    if (is_loading(lua, asset->id)) refuse(lua, "%s requires itself, or a file that requires it", asset->id);

    sandbox *box = sandbox_of(lua);
    box->is_mixed |= asset->place.package != box->package;
    push_chunk(lua, asset);
    box->top_level++;
    lua_call(lua, 0, 1);
    box->top_level--;
    if (lua_isnil(lua, -1)) {
        lua_pop(lua, 1);
        lua_pushboolean(lua, true);
    }
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, asset->id);
}
