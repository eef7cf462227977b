// The module's `self`: which scripts there are, which entities run them, and what is being called.
//
// All of it is a cache. What lasts is in the "script_state" component, which holds a frozen copy of each
// script's `self.state`. That the copy is there at all says that the script has started on that entity.
#pragma once

#include "sandbox/sandbox.h"

typedef struct runtime runtime;

enum { MEANING_SLOTS = 512, MAX_VECTOR_PARTS = 4 };

// What a Lua string means as a key. Short strings are unique, so the address stands for the text.
typedef struct meaning {
    const void *key;
    tn_component within; // Zero for a key of an entity.
    uint32_t member;     // Of an entity: a component's index, or a property's.
    const tn_field *field;
} meaning;

// Members of the type int are references in the state's registry.
typedef struct package {
    sandbox box; // First, so that package_of can cast.
    runtime *owner;
    int entity_metatable, view_metatable, vector_metatable;
    int entities; // Weak, by handle, so that an entity is always the same object.
    const void *axis_keys[MAX_VECTOR_PARTS];
    int known_keys;      // Keeps the strings of `meanings` alive.
    size_t frozen_bytes; // Of its instances together.
    uint32_t meaning_count;
    meaning meanings[MEANING_SLOTS];
} package;

// What a script has used in one tick.
typedef struct tally {
    uint64_t tick;
    uint64_t calls_heard; // For events and messages.
    int64_t ns;
} tally;

typedef struct script {
    tn_name id;
    package *home;
    int callbacks, tick, always; // Zero until it is loaded, and for a callback that it lacks.
    uint64_t revision;
    tally used;
    tn_place place;
    bool stopped, reported_loss;
    tn_error fault; // Why it is stopped.
} script;

// One script on one entity.
typedef struct instance {
    script *code;
    tn_entity entity;
    int self, state; // The state is zero until it is asked for.
    uint32_t frozen_bytes;
    struct instance *next;
} instance;

// For each index of an entity.
typedef struct entity_slot {
    instance *first;
    bool doomed;
} entity_slot;

// A component that gives its entity a script.
typedef struct carrier {
    tn_component component;
    tn_name script; // NULL for the "script" component, which names its own.
} carrier;

typedef struct message {
    tn_entity target;
    const char *name;
    tn_value arguments; // A frozen table.
    int count;
} message;

typedef struct entity_turn {
    tn_entity entity;
    uint32_t carrier;
} entity_turn;

struct runtime {
    const tn_host *host;
    tn_component script_state;
    watchdog dog;

    TN_ARRAY(package *) packages;
    TN_ARRAY(script *) scripts;
    TN_ARRAY(carrier) carriers;
    TN_ARRAY(entity_slot) slots;
    uint32_t swept; // The slot that was last looked at for entities that are gone.

    script *running;
    tn_entity running_on;
    uint64_t callback; // Counts the callbacks so far.
    TN_ARRAY(entity_turn) turns;
    TN_ARRAY(tn_entity) doomed; // Removed by the running callback.
    TN_ARRAY(message) messages;
    tn_arena mail;
    size_t mail_bytes;
    tn_arena scratch; // For one call from Lua.
};

typedef struct script_component {
    tn_name file;
} script_component;

typedef struct script_state {
    tn_map states; // By the script's id.
} script_state;

extern const tn_field script_state_fields[];

static inline tn_name script_in(const carrier *by, const void *component) {
    return by->script ? by->script : ((const script_component *)component)->file;
}

static inline package *package_of(lua_State *lua) { return (package *)sandbox_of(lua); }
static inline runtime *runtime_of(lua_State *lua) { return package_of(lua)->owner; }

// scripts.c

// Loads the script if need be. NULL if it is stopped, or there is no such file.
script *find_script(runtime *rt, tn_name id);

void stop_script(runtime *rt, script *code, const tn_error *cause);

// Calls the function on the stack of the script's package, and stops the script if that goes wrong.
bool call_script(runtime *rt, script *code, int arguments);

// Closes the states whose files have changed, and lets the scripts that may have been mended run again.
void refresh_scripts(runtime *rt);
void close_packages(runtime *rt);
void free_scripts(runtime *rt);

// instances.c

entity_slot *slot_of(runtime *rt, tn_entity entity);
instance *find_instance(const runtime *rt, tn_entity entity, tn_name id);

// Whether the script has started on the entity. After this, it has.
bool mark_started(runtime *rt, tn_entity entity, const script *code);
instance *add_instance(runtime *rt, tn_entity entity, script *code);

// The running script's state on an entity. Pushes nil, or returns false, if it has not started there.
void push_state(lua_State *lua, tn_entity entity);
bool replace_state(lua_State *lua, tn_entity entity, int table);

// Makes it as if the script had never run on the entity.
void erase_state(runtime *rt, tn_entity entity, tn_name id);

// Copies states into the world: those of an entity, or of all if it is zero.
void flush_instances(runtime *rt, tn_entity entity);
void forget_entity(runtime *rt, tn_entity entity);

// Flushes the package's states and forgets them. `hoarder` is the script that used up its memory, or NULL.
void retire_instances(runtime *rt, const package *home, const script *hoarder);

// Forgets a few of the entities that are gone.
void sweep_instances(runtime *rt);

// dispatch.c

void find_carriers(runtime *rt);
void run_always(void *self, tn_scene scene, double dt);
void run_ticks(void *self, tn_scene scene, double dt);
void deliver_event(void *self, const tn_schema *schema, const void *event);

// The event "sent": a message from outside the scripts, such as a button's.
typedef struct letter {
    tn_entity entity;
    char *callback;
    tn_value *arguments; // An array, or NULL.
} letter;

void deliver_letter(void *self, const tn_schema *schema, const void *event);
