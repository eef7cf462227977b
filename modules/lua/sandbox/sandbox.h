// One package's Lua state: its limits on time and memory, its files, and a standard library that gives the
// same answers in every run. What scripts see of the game is in ../bindings.
#pragma once

#include "heap.h"
#include "watchdog.h"

#include <lauxlib.h>
#include <tenon/module.h>

// A file that the state was built from, or that it asked for in vain.
typedef struct dependency {
    tn_name id;
    uint64_t revision; // Zero if it was missing.
    bool shared;       // Loaded by a script, so any script of the package may rest on it.
} dependency;

typedef struct sandbox {
    const tn_host *host;
    watchdog *dog;
    tn_name package;
    TN_ARRAY(dependency) dependencies; // Outlast the state.

    lua_State *main; // NULL while closed.
    lua_State *lua;  // The thread for calls. An error leaves its stack in place, to be read for the line.
    heap memory;
    uint32_t top_level; // How many files are running their top level.
    bool is_mixed;      // It has run a file that another package holds, as a mod's patch is.
} sandbox;

typedef enum outcome { RAN, RAISED_ERROR, OUT_OF_TIME, OUT_OF_MEMORY } outcome;

static inline sandbox *sandbox_of(lua_State *lua) { return *(sandbox **)lua_getextraspace(lua); }

// `open_extras` pushes the table that becomes the global `tenon`.
void sandbox_open(sandbox *box, void (*open_extras)(lua_State *));
void sandbox_close(sandbox *box);

// Calls the function on `box->lua` with the values above it. Results are left there. Unless it RAN,
// `error` says why and `box->lua` is a new thread.
outcome sandbox_call(sandbox *box, int arguments, tn_error *error);

// Raises an error, of which the compiler knows that it does not return. The format is printf's.
TN_PRINTF(2) _Noreturn void refuse(lua_State *lua, const char *format, ...);

// For loops in C whose length a script chooses.
static inline void check_time(lua_State *lua) {
    if (sandbox_of(lua)->dog->overdue) refuse(lua, "out of time");
}

static inline void check_world_access(lua_State *lua) {
    if (sandbox_of(lua)->top_level) refuse(lua, "the top level of a script cannot touch the world");
}

// Every userdata that a script can hold begins with one of these, as a uint8_t.
typedef enum object_kind { NO_OBJECT, ENTITY_OBJECT, VIEW_OBJECT, VECTOR_OBJECT } object_kind;

// NULL if the value is anything else.
static inline void *to_object(lua_State *lua, int index, object_kind kind) {
    uint8_t *object = lua_touserdata(lua, index);
    return object && *object == kind ? object : NULL;
}

// Pushes a metatable that scripts can neither get nor replace. Errors call its objects `type`, if given.
void push_sealed_metatable(lua_State *lua, const char *type, const luaL_Reg *metamethods);

// source.c: a package's files.

bool is_text(const char *bytes, size_t length); // UTF-8, with no zero byte.
bool check_syntax(const tn_asset *asset, tn_error *error);

// No module can be loaded inside a tick, which is when scripts run. So this loads, ahead of that, the one
// with the function for each `tenon.NAME` in the text, and with the component for each `NAME = {`.
void load_modules_for(const tn_host *host, const tn_asset *asset);

// Whose bare names the running code uses: the package that holds its file.
tn_name naming_package(lua_State *lua);

// Finds an asset, and notes that the state is out of date once that changes.
const tn_asset *depend_on(sandbox *box, tn_name id, bool shared);

// Pushes what a script's top level returns, and runs that only once. `asset` is from depend_on.
void push_module(lua_State *lua, const tn_asset *asset);

// The library. Each `open` adds to the table on top of the stack.

void open_globals(lua_State *lua, void (*open_extras)(lua_State *));
void open_keys(lua_State *lua);
void open_strings(lua_State *lua);
void open_tables(lua_State *lua);

// Replaces a function of the table on top of the stack by one that ends with `return call_original(lua)`.
void wrap_function(lua_State *lua, const char *name, lua_CFunction wrapper);

static inline int call_original(lua_State *lua) { return lua_tocfunction(lua, lua_upvalueindex(1))(lua); }

// Pushes what `tostring` gives.
const char *push_text(lua_State *lua, int index, size_t *length);

// Pushes all of the arguments as one line, as `print` shows them.
const char *push_line(lua_State *lua);

// What `#` gives for a table without __len. `index` counts from the bottom of the stack.
lua_Integer table_length(lua_State *lua, int index);

// keys.c: a table's keys, in the order of `pairs`.

typedef enum key_rank { NUMBER_KEY, STRING_KEY, BOOLEAN_KEY, ENTITY_KEY, UNORDERED_KEY } key_rank;

typedef struct table_key {
    uint32_t rank; // A key_rank.
    uint32_t slot; // In the table of keys.
    double number;
    int64_t whole; // Parts the integers that one double stands for. A string's length.
    const char *text;
} table_key;

typedef struct key_list {
    uint32_t count;
    bool is_sequence; // The keys are 1 to `count`.
    table_key items[];
} key_list;

// Pushes two values that keep the list alive. The upper one is the table of keys.
const key_list *push_keys(lua_State *lua, int index);

// Replaces the table on top of the stack by the function that `pairs` gives for it.
void push_iterator(lua_State *lua);

// What an ENTITY_OBJECT begins with.
typedef struct entity_header {
    uint8_t kind;
    tn_entity handle;
} entity_header;
