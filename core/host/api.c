// The table that modules call. Each entry only finds the engine and passes the call on.
#include "data/json.h"
#include "host/engine.h"
#include "platform/files.h"
#include "platform/process.h"

static module *module_of(const tn_host *host) { return (module *)host; }
static engine *engine_of(const tn_host *host) { return module_of(host)->engine; }
static world *world_of(const tn_host *host) { return &engine_of(host)->world; }

static tn_name api_intern(const tn_host *host, const char *text) {
    return name_intern(&engine_of(host)->names, text);
}

static void api_log(const tn_host *host, uint32_t severity, const char *line) {
    engine_log(engine_of(host), severity < TN_ERROR ? severity : TN_ERROR, "%s", line);
}

static void api_report(const tn_host *host, uint32_t severity, const tn_error *error) {
    engine_report(engine_of(host), module_of(host), severity, error);
}

static void api_withdraw(const tn_host *host, tn_name about) {
    engine_withdraw(engine_of(host), module_of(host), about);
}

static const tn_problem *api_problems(const tn_host *host, uint32_t *count) {
    *count = engine_of(host)->problems.count;
    return engine_of(host)->problems.items;
}

static void api_parallel(const tn_host *host, tn_job *job, void *context, uint32_t count) {
    job_pool_run(engine_of(host)->jobs, job, context, count);
}

static void api_draw_scene(const tn_host *host, tn_scene where) {
    systems_run(engine_of(host), TN_PHASE_DRAW, &where, 1, host->game->frame_seconds);
}

static void api_set_mode(const tn_host *host, uint32_t mode, bool on) {
    engine_set_mode(engine_of(host), mode, on);
}

static char *api_read_file(const tn_host *host, const char *path, size_t limit, size_t *size,
                           tn_error *error) {
    char *bytes = (char *)file_read(path, limit, size, error);
    if (!bytes) error->place.file = api_intern(host, path);
    return bytes;
}

static char *api_format_json(const tn_host *host, const tn_value *value, uint32_t flags, tn_arena *arena) {
    const json_style style = {flags & TN_JSON_INDENTED, flags & TN_JSON_OUTLINE,
                              flags & TN_JSON_NAMES ? entity_title : NULL, engine_of(host)};
    return json_format(value, style, arena);
}

static bool api_decode(const tn_host *host, const tn_field *field, void *data, const tn_value *value,
                       tn_context context, tn_error *error) {
    live_context live = {engine_of(host), context};
    decoder d = live_decoder(&live, error);
    return decode_whole(&d, field->name, field, data, value);
}

static bool is_present(const void *content, tn_name id) { return catalog_has(content, id); }

static void api_encode(const tn_host *host, const tn_field *field, const void *data, tn_arena *arena,
                       tn_value *value) {
    *value = encode_for(field, data, &(encoder){arena, is_present, engine_of(host)->content});
}

static void *api_map_put(const tn_host *host, const tn_field *field, tn_map *map, const char *key) {
    return map_put(&engine_of(host)->names, field, map, key);
}

static const tn_slot *api_connect(const tn_host *host, const char *id, uint32_t size, tn_error *error) {
    return services_connect(engine_of(host), id, size, error);
}

static bool api_next_backend(const tn_host *host, uint32_t *cursor, tn_backend *backend) {
    return services_next(engine_of(host), cursor, backend);
}

static bool api_borrow(const tn_host *host, const char *id, const char *backend, uint32_t size,
                       tn_slot *borrowed, tn_error *error) {
    return services_borrow(engine_of(host), id, backend, size, borrowed, error);
}

static void api_emit(const tn_host *host, const tn_schema *schema, const void *events, uint32_t count) {
    if (!(host->game->modes & TN_MODE_MUTED) && !engine_of(host)->ending)
        events_emit(engine_of(host), schema, events, count);
}

static const tn_function *api_find_function(const tn_host *host, const char *name, uint32_t caller,
                                            tn_error *error) {
    return calls_find(engine_of(host), name, caller, error);
}

static const tn_value *api_call(const tn_host *host, const tn_function *function, const tn_value *arguments,
                                tn_context context, tn_arena *arena, tn_error *error) {
    return calls_invoke(engine_of(host), function, arguments, context, arena, error);
}

static void api_request(const tn_host *host, const char *line, tn_reply *reply) {
    requests_add(engine_of(host), module_of(host), line, reply);
}

static tn_name api_resolve_id(const tn_host *host, const char *name, tn_name owner, tn_error *error) {
    return resolve_id(&engine_of(host)->names, name, owner ? owner : host->game->id, error);
}

static const tn_asset *api_find_asset(const tn_host *host, tn_name id) {
    const asset *found = catalog_find(engine_of(host)->content, id);
    return found ? &found->public : NULL;
}

static const tn_asset *api_next_asset(const tn_host *host, const char *kind, uint32_t *cursor) {
    const catalog *content = engine_of(host)->content;
    const tn_name wanted = name_find(&engine_of(host)->names, kind);
    while (content && *cursor < content->entries.count) {
        const tn_asset *next = &content->entries.items[(*cursor)++].asset->public;
        if (next->kind == wanted) return next;
    }
    return NULL;
}

static const tn_package *api_packages(const tn_host *host, uint32_t *count) {
    *count = engine_of(host)->shelf.listing.count;
    return engine_of(host)->shelf.listing.items;
}

static tn_component api_component_named(const tn_host *host, const char *name) {
    return component_named(engine_of(host), name)->handle;
}

static tn_component api_find_component(const tn_host *host, const char *name, tn_name user, tn_error *error) {
    return component_find(engine_of(host), engine_of(host)->content, name, user, error).handle;
}

static const tn_schema *api_schema_of(const tn_host *host, tn_component handle) {
    return component_at(engine_of(host), handle).schema;
}

static bool api_spawn(const tn_host *host, const tn_spawn_desc *desc, tn_entity *entities, tn_error *error) {
    return entities_spawn(engine_of(host), desc, entities, error);
}

static void api_remove(const tn_host *host, const tn_entity *entities, uint32_t count) {
    entities_remove(engine_of(host), entities, count);
}

static bool api_inspect(const tn_host *host, tn_entity entity, tn_entity_info *info) {
    return entity_inspect(engine_of(host), entity, info);
}

static bool api_is_dormant(const tn_host *host, tn_entity entity) {
    const world *w = world_of(host);
    return entity.index && entity.index < w->slots.count && !w->slots.items[entity.index].table &&
           w->slots.items[entity.index].generation == entity.generation;
}

static tn_entity api_find_entity(const tn_host *host, const char *name, tn_context context, tn_error *error) {
    return entity_find(engine_of(host), name, context, error);
}

static void *api_get(const tn_host *host, tn_entity entity, tn_component handle) {
    return world_get(world_of(host), entity, handle, FOR_WRITING);
}

static const void *api_read(const tn_host *host, tn_entity entity, tn_component handle) {
    return world_get(world_of(host), entity, handle, FOR_READING);
}

static const void *api_get_previous(const tn_host *host, tn_entity entity, tn_component handle) {
    return world_get(world_of(host), entity, handle, FOR_PREVIOUS);
}

static void *api_add(const tn_host *host, tn_entity entity, tn_component handle) {
    return entity_add(engine_of(host), entity, handle);
}

static void api_drop(const tn_host *host, tn_entity entity, tn_component handle) {
    entity_drop(engine_of(host), entity, handle);
}

static void api_move(const tn_host *host, tn_entity entity, tn_scene to) {
    entity_move(engine_of(host), entity, to);
}

static void api_reset(const tn_host *host, tn_entity entity) { entity_reset(engine_of(host), entity); }
static void api_settle(const tn_host *host, tn_entity entity) { entity_settle(engine_of(host), entity); }
static bool api_next(const tn_host *host, tn_batch *batch) { return world_next(world_of(host), batch); }

static void *api_column(const tn_host *host, const tn_batch *batch, tn_component handle) {
    const column *c = table_column(batch->table, handle);
    if (c && !batch->watching)
        world_stamp(world_of(host), batch->table, c, (uint32_t)batch->row, batch->count);
    return c ? table_cell(batch->table, c, (uint32_t)batch->row) : NULL;
}

static tn_scene api_open_scene(const tn_host *host, tn_name id, tn_error *error) {
    return scene_open(engine_of(host), id, error);
}

static tn_name api_scene_id(const tn_host *host, tn_scene where) { return scene_id(engine_of(host), where); }
static void api_refill_scene(const tn_host *host, tn_scene where) { scene_refill(engine_of(host), where); }

static tn_scene api_player_scene(const tn_host *host, uint32_t number) {
    return player_scene(engine_of(host), number);
}

static void api_send_player(const tn_host *host, uint32_t number, tn_scene to) {
    player_send(engine_of(host), number, to);
}

static const tn_action *api_actions(const tn_host *host, uint32_t number, uint32_t *count) {
    const progress *p = &world_of(host)->progress;
    *count = number < p->players.count ? p->players.items[number].actions.count : 0;
    return *count ? p->players.items[number].actions.items : NULL;
}

static void api_set_action(const tn_host *host, uint32_t number, tn_name name, tn_vec2 value) {
    player_set_action(engine_of(host), number, name, value);
}

static uint64_t api_random(const tn_host *host) { return game_random(world_of(host)); }
static uint64_t api_hash(const tn_host *host) { return world_hash(engine_of(host)); }

static const tn_value *api_capture(const tn_host *host, tn_arena *arena) {
    world_gather(engine_of(host));
    return world_capture(engine_of(host), arena);
}

static bool api_restore(const tn_host *host, const tn_value *snapshot, tn_error *error) {
    return world_restore(engine_of(host), snapshot, error);
}

static void api_start_task(const tn_host *host, tn_task *work, void *context, bool with_snapshot) {
    task_start(engine_of(host), work, context, with_snapshot);
}

static void api_await_task(const tn_host *host) { task_await(engine_of(host)); }

const tn_host host_table = {
    .size = sizeof(tn_host),
    .intern = api_intern,
    .log = api_log,
    .report = api_report,
    .withdraw = api_withdraw,
    .problems = api_problems,
    .parallel = api_parallel,
    .draw_scene = api_draw_scene,
    .set_mode = api_set_mode,
    .read_file = api_read_file,
    .write_file = file_write,
    .hush = hush,
    .parse_json = json_parse,
    .format_json = api_format_json,
    .decode = api_decode,
    .encode = api_encode,
    .clear = field_clear,
    .map_put = api_map_put,
    .map_remove = map_remove,
    .connect = api_connect,
    .emit = api_emit,
    .find_function = api_find_function,
    .call = api_call,
    .request = api_request,
    .resolve_id = api_resolve_id,
    .find_asset = api_find_asset,
    .next_asset = api_next_asset,
    .packages = api_packages,
    .component_named = api_component_named,
    .find_component = api_find_component,
    .schema_of = api_schema_of,
    .spawn = api_spawn,
    .remove = api_remove,
    .inspect = api_inspect,
    .is_dormant = api_is_dormant,
    .find_entity = api_find_entity,
    .get = api_get,
    .read = api_read,
    .get_previous = api_get_previous,
    .add = api_add,
    .drop = api_drop,
    .move = api_move,
    .reset = api_reset,
    .settle = api_settle,
    .next = api_next,
    .column = api_column,
    .open_scene = api_open_scene,
    .scene_id = api_scene_id,
    .refill_scene = api_refill_scene,
    .player_scene = api_player_scene,
    .send_player = api_send_player,
    .actions = api_actions,
    .set_action = api_set_action,
    .random = api_random,
    .hash = api_hash,
    .capture = api_capture,
    .restore = api_restore,
    .start_task = api_start_task,
    .await_task = api_await_task,
    .borrow = api_borrow,
    .next_backend = api_next_backend,
};
