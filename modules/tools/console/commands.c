#include <inttypes.h>

#include "console.h"

static const tn_host *host_of(const void *self) { return ((const console *)self)->host; }

static bool answer(const tn_invocation *call, tn_value value) {
    results *r = call->results;
    r->value = TN_ARENA_ARRAY(call->arena, tn_value, 1);
    *r->value = value;
    return true;
}

// A bare name means the one that the entity has, and a package's rather than a module's.
static tn_component component_of(const tn_host *host, tn_entity entity, const char *name, tn_error *error) {
    tn_entity_info info = {0};
    tn_inspect(host, entity, &info);
    const tn_schema *found = NULL;
    for (uint32_t i = 0; i < info.component_count; i++) {
        const tn_schema *schema = tn_schema_of(host, info.components[i]);
        const char *colon = strchr(schema->name, ':');
        if (!colon || strcmp(colon + 1, name) != 0) continue;
        if (found) {
            tn_fail(error, TN_ERROR_DATA, "\"%s\" could be %s or %s; write the full name", name, found->name,
                    schema->name);
            return (tn_component){0};
        }
        found = schema;
    }
    return tn_find_component(host, found ? found->name : name, NULL, error);
}

// Returns the address of the field that the arguments name.
static void *find_field(const tn_host *host, const tn_invocation *call, const tn_field **field) {
    const arguments *a = call->arguments;
    const tn_component component = component_of(host, a->entity, tn_text(a->component), call->error);
    if (!component.index) return NULL;
    const tn_schema *schema = tn_schema_of(host, component);
    const void *data = tn_get(host, a->entity, component);
    *field = tn_find_field(schema, tn_text(a->field));
    if (data && *field) return tn_field_in(*field, data);
    if (data)
        tn_fail(call->error, TN_ERROR_MISSING, "%s has no field \"%s\"", schema->name, tn_text(a->field));
    else tn_fail(call->error, TN_ERROR_MISSING, "that entity has no %s", schema->name);
    return NULL;
}

bool get_field(void *self, const tn_invocation *call) {
    const tn_field *field;
    const void *data = find_field(host_of(self), call, &field);
    return data && answer(call, tn_encode(host_of(self), field, data, call->arena));
}

bool set_field(void *self, const tn_invocation *call) {
    const arguments *a = call->arguments;
    const tn_value nothing = tn_null();
    const tn_field *field;
    void *data = find_field(host_of(self), call, &field);
    if (!data ||
        !tn_decode(host_of(self), field, data, a->value ? a->value : &nothing, call->context, call->error))
        return false;
    tn_settle(host_of(self), a->entity);
    return true;
}

bool spawn_entity(void *self, const tn_invocation *call) {
    const arguments *a = call->arguments;
    const tn_spawn_desc desc = {
        .context = call->context, .definition = a->definition, .overrides = a->value, .name = a->name};
    return tn_spawn(host_of(self), &desc, &((results *)call->results)->entity, call->error);
}

bool remove_entity(void *self, const tn_invocation *call) {
    tn_remove(host_of(self), &((const arguments *)call->arguments)->entity, 1);
    return true;
}

bool reset_entity(void *self, const tn_invocation *call) {
    tn_reset(host_of(self), ((const arguments *)call->arguments)->entity);
    return true;
}

static void dump_entity(const tn_host *host, tn_entity entity, tn_value *entities, tn_arena *arena) {
    tn_entity_info info;
    tn_inspect(host, entity, &info);
    tn_value components = tn_object();
    for (uint32_t i = 0; i < info.component_count; i++) {
        const tn_schema *schema = tn_schema_of(host, info.components[i]);
        const tn_field whole = tn_record_of(schema);
        if (schema->flags & TN_INTERNAL) continue;
        tn_put(arena, &components, schema->name,
               tn_encode(host, &whole, tn_get(host, entity, info.components[i]), arena));
    }
    tn_put(arena, entities, info.name ? info.name : tn_arena_format(arena, "#%" PRIu32, entity.index),
           components);
}

static tn_value dump_entities(const tn_host *host, tn_scene scene, tn_arena *arena) {
    tn_value entities = tn_object();
    for (tn_batch batch = {.scene = scene}; scene.index && tn_next(host, &batch);) {
        for (uint32_t i = 0; i < batch.count; i++) dump_entity(host, batch.entities[i], &entities, arena);
    }
    return entities;
}

bool dump_scene(void *self, const tn_invocation *call) {
    const tn_host *host = host_of(self);
    const tn_name id = ((const arguments *)call->arguments)->scene;
    // Not tn_open_scene: looking must not change the game.
    tn_scene scene = id ? (tn_scene){1} : call->context.scene;
    while (id && tn_scene_id(host, scene) != id) {
        if (!tn_scene_id(host, scene))
            return tn_fail(call->error, TN_ERROR_STATE, "nobody has been to %s yet", id);
        scene.index++;
    }
    *(results *)call->results =
        (results){.tick = (int64_t)host->game->tick, .scene = tn_scene_id(host, scene)};
    return answer(call, dump_entities(host, scene, call->arena));
}

bool dump_to_file(void *self, const tn_invocation *call) {
    const tn_host *host = host_of(self);
    const tn_function *dump = tn_find_function(host, "dump", TN_FOR_CONSOLE, call->error);
    const tn_value *dumped = tn_call(host, dump, NULL, call->context, call->arena, call->error);
    const char *json = tn_format_json(host, dumped, TN_JSON_INDENTED | TN_JSON_NAMES, call->arena);
    const char *text = tn_arena_format(call->arena, "%s\n", json);
    return tn_write_file(host, tn_text(((const arguments *)call->arguments)->file), text, strlen(text),
                         call->error);
}

bool hash_game(void *self, const tn_invocation *call) {
    *(results *)call->results =
        (results){.text = tn_arena_format(call->arena, "%016" PRIx64, tn_hash(host_of(self)))};
    return true;
}

bool list_mods(void *self, const tn_invocation *call) {
    uint32_t count;
    const tn_package *packages = tn_packages(host_of(self), &count);
    tn_value mods = tn_array();
    for (uint32_t i = 1; i < count; i++) {
        tn_value mod = tn_object();
        tn_put(call->arena, &mod, "id", tn_string(packages[i].id));
        tn_put(call->arena, &mod, "version", tn_string(packages[i].version));
        tn_put(call->arena, &mod, "active", tn_bool(!packages[i].reason));
        tn_put(call->arena, &mod, "reason", tn_string(packages[i].reason));
        tn_push(call->arena, &mods, mod);
    }
    return answer(call, mods);
}
