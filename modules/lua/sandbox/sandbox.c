// Makes a package's Lua state, calls into it under the limits, and says where a call went wrong.
#include "sandbox.h"

#include <ctype.h>

// The main thread's stack holds the current one, and nothing else.
static void replace_thread(sandbox *box) {
    lua_settop(box->main, 0);
    box->lua = lua_newthread(box->main);
}

void sandbox_open(sandbox *box, void (*open_extras)(lua_State *)) {
    box->main = lua_newstate(heap_resize, &box->memory);
    *(sandbox **)lua_getextraspace(box->main) = box;
    open_globals(box->main, open_extras);
    replace_thread(box);
    lua_gc(box->main, LUA_GCGEN, 0, 0);
}

void sandbox_close(sandbox *box) {
    if (box->main) lua_close(box->main);
    box->main = box->lua = NULL;
    box->is_mixed = false;
    heap_free(&box->memory);
}

void refuse(lua_State *lua, const char *format, ...) {
    tn_error error;
    va_list values;
    va_start(values, format);
    tn_set_error(&error, TN_ERROR_DATA, (tn_place){0}, format, values);
    va_end(values);
    luaL_error(lua, "%s", error.message);
    __builtin_unreachable();
}

void push_sealed_metatable(lua_State *lua, const char *type, const luaL_Reg *metamethods) {
    lua_newtable(lua);
    luaL_setfuncs(lua, metamethods, 0);
    lua_pushstring(lua, type);
    lua_setfield(lua, -2, "__name");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
}

// If the message begins "FILE:LINE: " for the frame's file, moves past that and takes the line.
static bool take_position(lua_Debug *frame, const char **message) {
    const size_t length = strlen(frame->short_src);
    const char *text = *message;
    if (strncmp(text, frame->short_src, length) != 0 || text[length] != ':') return false;
    if (!isdigit((unsigned char)text[length + 1])) return false;
    char *end;
    const long line = strtol(text + length + 1, &end, 10);
    if (strncmp(end, ": ", 2) != 0) return false;
    frame->currentline = (int)line;
    *message = end + 2;
    return true;
}

// The line that the message names, as after `error(text, 2)`, or else the one that was running.
static tn_place locate(const sandbox *box, const char **message) {
    enum { FRAMES_SEARCHED = 32 };
    tn_place place = {0};
    lua_Debug frame;
    for (int level = 0; level < FRAMES_SEARCHED && lua_getstack(box->lua, level, &frame); level++) {
        lua_getinfo(box->lua, "Sl", &frame);
        const tn_asset *asset = tn_find_asset(box->host, tn_intern(box->host, frame.source + 1));
        if (!asset) continue; // A function in C.
        const bool named = take_position(&frame, message);
        if (named || !place.file) {
            place = asset->place;
            place.line = (uint32_t)frame.currentline;
        }
        if (named) break;
    }
    return place;
}

static void describe(const sandbox *box, outcome result, tn_error *error) {
    const char *message = "an error was raised with no text";
    if (result == OUT_OF_TIME) message = "ran for more than a quarter of a second";
    else if (result == OUT_OF_MEMORY) message = "took its package past 256 MB";
    else if (lua_type(box->lua, -1) == LUA_TSTRING) message = lua_tostring(box->lua, -1);
    const tn_place place = locate(box, &message);
    tn_fail_at(error, result == RAISED_ERROR ? TN_ERROR_DATA : TN_ERROR_LIMIT, place, "%s", message);
}

outcome sandbox_call(sandbox *box, int arguments, tn_error *error) {
    int results;
    box->memory.capped = true;
    watchdog_begin(box->dog, box->lua);
    const int status = lua_resume(box->lua, NULL, arguments, &results);
    const bool in_time = watchdog_end(box->dog);
    box->memory.capped = false;
    if (status == LUA_OK && in_time) return RAN;

    outcome result = in_time ? RAISED_ERROR : OUT_OF_TIME;
    if (status == LUA_ERRMEM) result = OUT_OF_MEMORY;
    describe(box, result, error);
    box->top_level = 0;
    replace_thread(box);
    return result;
}
