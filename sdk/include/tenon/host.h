// The table through which a module reaches the engine, so that it links to nothing.
//
// Call it through the functions in the other headers, which document it. It only ever grows at the end.
#pragma once

#include <tenon/memory.h>

typedef struct tn_action tn_action;
typedef struct tn_asset tn_asset;
typedef struct tn_backend tn_backend;
typedef struct tn_batch tn_batch;
typedef struct tn_entity_info tn_entity_info;
typedef struct tn_field tn_field;
typedef struct tn_function tn_function;
typedef struct tn_game tn_game;
typedef struct tn_map tn_map;
typedef struct tn_package tn_package;
typedef struct tn_problem tn_problem;
typedef struct tn_schema tn_schema;
typedef struct tn_slot tn_slot;
typedef struct tn_spawn_desc tn_spawn_desc;
typedef struct tn_value tn_value;

// Who is asking, which decides what bare names mean.
typedef struct tn_context {
    tn_name package;  // Owns the bare names that came from no file. NULL: any package, if only one fits.
    tn_scene scene;   // Where entities are looked for.
    tn_entity entity; // On whose behalf, if anyone's.
} tn_context;

// Job `index` of a tn_parallel call. `thread` is below tn_game.threads, for scratch memory.
typedef void tn_job(void *context, uint32_t index, uint32_t thread);

// Work for tn_start_task. The snapshot, if one was asked for, lasts until it returns.
typedef void tn_task(void *context, const tn_value *snapshot);

// Takes the answer to a tn_request: {"ok": true, ...} or {"ok": false, "error": "..."}.
typedef void tn_reply(void *self, const tn_value *reply);

// Each module has its own, which lasts until its `destroy` has returned.
typedef struct tn_host tn_host;
struct tn_host {
    uint32_t size, reserved;
    const tn_game *game;

    // engine.h
    tn_name (*intern)(const tn_host *, const char *);
    void (*log)(const tn_host *, uint32_t, const char *);
    void (*report)(const tn_host *, uint32_t, const tn_error *);
    void (*withdraw)(const tn_host *, tn_name);
    const tn_problem *(*problems)(const tn_host *, uint32_t *);
    void (*parallel)(const tn_host *, tn_job *, void *, uint32_t);
    void (*draw_scene)(const tn_host *, tn_scene);
    void (*set_mode)(const tn_host *, uint32_t, bool);
    char *(*read_file)(const tn_host *, const char *, size_t, size_t *, tn_error *);
    bool (*write_file)(const char *, const void *, size_t, tn_error *);

    // value.h
    const tn_value *(*parse_json)(const char *, size_t, tn_place, tn_arena *, tn_error *);
    char *(*format_json)(const tn_host *, const tn_value *, uint32_t, tn_arena *);

    // schema.h
    bool (*decode)(const tn_host *, const tn_field *, void *, const tn_value *, tn_context, tn_error *);
    void (*encode)(const tn_host *, const tn_field *, const void *, tn_arena *, tn_value *);
    void (*clear)(const tn_field *, void *);
    void *(*map_put)(const tn_host *, const tn_field *, tn_map *, const char *);
    void (*map_remove)(const tn_field *, tn_map *, const char *);

    // module.h
    const tn_slot *(*connect)(const tn_host *, const char *, uint32_t, tn_error *);

    // events.h
    void (*emit)(const tn_host *, const tn_schema *, const void *, uint32_t);

    // functions.h
    const tn_function *(*find_function)(const tn_host *, const char *, uint32_t, tn_error *);
    const tn_value *(*call)(const tn_host *, const tn_function *, const tn_value *, tn_context, tn_arena *,
                            tn_error *);
    void (*request)(const tn_host *, const char *, tn_reply *);

    // content.h
    tn_name (*resolve_id)(const tn_host *, const char *, tn_name, tn_error *);
    const tn_asset *(*find_asset)(const tn_host *, tn_name);
    const tn_asset *(*next_asset)(const tn_host *, const char *, uint32_t *);
    const tn_package *(*packages)(const tn_host *, uint32_t *);

    // world.h
    tn_component (*component_named)(const tn_host *, const char *);
    tn_component (*find_component)(const tn_host *, const char *, tn_name, tn_error *);
    const tn_schema *(*schema_of)(const tn_host *, tn_component);
    bool (*spawn)(const tn_host *, const tn_spawn_desc *, tn_entity *, tn_error *);
    void (*remove)(const tn_host *, const tn_entity *, uint32_t);
    bool (*inspect)(const tn_host *, tn_entity, tn_entity_info *);
    bool (*is_dormant)(const tn_host *, tn_entity);
    tn_entity (*find_entity)(const tn_host *, const char *, tn_context, tn_error *);
    void *(*get)(const tn_host *, tn_entity, tn_component);
    const void *(*get_previous)(const tn_host *, tn_entity, tn_component);
    void *(*add)(const tn_host *, tn_entity, tn_component);
    void (*drop)(const tn_host *, tn_entity, tn_component);
    void (*move)(const tn_host *, tn_entity, tn_scene);
    void (*reset)(const tn_host *, tn_entity);
    void (*settle)(const tn_host *, tn_entity);
    bool (*next)(const tn_host *, tn_batch *);
    void *(*column)(const tn_host *, const tn_batch *, tn_component);

    // game.h
    tn_scene (*open_scene)(const tn_host *, tn_name, tn_error *);
    tn_name (*scene_id)(const tn_host *, tn_scene);
    void (*refill_scene)(const tn_host *, tn_scene);
    tn_scene (*player_scene)(const tn_host *, uint32_t);
    void (*send_player)(const tn_host *, uint32_t, tn_scene);
    const tn_action *(*actions)(const tn_host *, uint32_t, uint32_t *);
    void (*set_action)(const tn_host *, uint32_t, tn_name, tn_vec2);
    uint64_t (*random)(const tn_host *);
    uint64_t (*hash)(const tn_host *);
    const tn_value *(*capture)(const tn_host *, tn_arena *);
    bool (*restore)(const tn_host *, const tn_value *, tn_error *);
    void (*start_task)(const tn_host *, tn_task *, void *, bool);
    void (*await_task)(const tn_host *);
    void (*hush)(bool);

    // module.h
    bool (*borrow)(const tn_host *, const char *, const char *, uint32_t, tn_slot *, tn_error *);
    bool (*next_backend)(const tn_host *, uint32_t *, tn_backend *);

    // world.h
    const void *(*read)(const tn_host *, tn_entity, tn_component);
};
