// tn_spawn: from a definition and its overrides to new entities.
#include "data/value.h"
#include "host/engine.h"

static bool write_overrides(engine *e, const tn_spawn_desc *desc, blueprint *draft, tn_arena *arena,
                            tn_error *error) {
    const tn_value *overrides = desc->overrides;
    if (!overrides || overrides->type == TN_VALUE_NULL) return true;
    if (overrides->type != TN_VALUE_OBJECT) {
        return tn_fail(error, TN_ERROR_DATA, "the overrides must be an object of components, not %s",
                       value_describe(overrides).text);
    }
    live_context live = {e, desc->context};
    decoder d = live_decoder(&live, error);
    if (!desc->context.package && desc->definition) d.package = name_package(&e->names, desc->definition);
    for (uint32_t i = 0; i < overrides->count; i++) {
        const tn_value *fields = &overrides->items[i];
        const tn_name package = fields->place.package ? fields->place.package : desc->context.package;
        component c = component_find(e, e->content, fields->key, package ? package : d.package, error);
        if (!c.schema && !package) c = component_find(e, e->content, fields->key, NULL, error);
        if (!c.schema || !blueprint_write(e, draft, c, fields, &d, arena)) return false;
    }
    return true;
}

static bool write_draft(engine *e, const tn_spawn_desc *desc, blueprint *draft, tn_arena *arena,
                        tn_error *error) {
    for (const tn_component *handle = desc->components; handle && handle->index; handle++) {
        const component c = component_at(e, *handle);
        if (!c.schema) return tn_fail(error, TN_ERROR_MISSING, "there is no component %s", tn_text(c.name));
        blueprint_add(e, draft, c, arena);
    }
    if (!write_overrides(e, desc, draft, arena, error)) return false;
    blueprint_complete(e, draft, arena);
    return true;
}

static bool choose_name(engine *e, const tn_spawn_desc *desc, tn_name *name, tn_error *error) {
    if (!desc->name) return true;
    if (desc->count > 1) return tn_fail(error, TN_ERROR_DATA, "only a single entity can be given a name");
    tn_name package = desc->definition ? name_package(&e->names, desc->definition) : desc->context.package;
    *name = resolve_entity_name(&e->names, desc->name, package ? package : e->game.id, error);
    if (!*name) return false;
    return !world_named_in(&e->world, *name, desc->context.scene).index ||
           tn_fail(error, TN_ERROR_STATE, "this scene already has an entity named %s", *name);
}

static void create(engine *e, const tn_spawn_desc *desc, const blueprint *b, tn_name name,
                   tn_entity *entities) {
    const uint32_t count = desc->count ? (uint32_t)desc->count : 1;
    const table *t = world_create(&e->world, desc->context.scene, b, desc->definition, entities, count);
    const uint32_t first = t->rows - count;
    if (name) world_set_label(&e->world, table_entity(t, first)->index, name, false);
    link_entities(e);
    for (uint32_t row = first; e->in_tick && e->world.keep_previous && row < t->rows; row++) {
        entity_settle(e, *table_entity(t, row));
    }
}

bool entities_spawn(engine *e, const tn_spawn_desc *desc, tn_entity *entities, tn_error *error) {
    const world *w = &e->world;
    if (!scene_id(e, desc->context.scene))
        return tn_fail(error, TN_ERROR_STATE, "there is no scene to spawn in");
    if ((desc->count ? desc->count : 1) > TN_MAX_ENTITIES - (w->slots.count - w->free_count)) {
        return tn_fail(error, TN_ERROR_LIMIT, "a game holds at most %d entities", TN_MAX_ENTITIES);
    }
    const blueprint *defined = blueprint_in(e->content, desc->definition, NULL, false);
    if (desc->definition && !defined) {
        const reference wanted = {.id = desc->definition, .kind = "definition"};
        return catalog_check_reference(e->content, wanted, error) &&
               tn_fail(error, TN_ERROR_MISSING, "%s has an error", desc->definition);
    }
    tn_name name = NULL;
    if (!choose_name(e, desc, &name, error)) return false;
    if (defined && !desc->overrides && !desc->components) {
        create(e, desc, defined, name, entities);
        return true;
    }

    // Its own arena, because looking up a component may load a module that spawns.
    tn_arena arena = e->spare;
    e->spare = (tn_arena){0};
    blueprint draft = blueprint_copy(defined, &arena);
    const bool written = write_draft(e, desc, &draft, &arena, error);
    if (written) create(e, desc, &draft, name, entities);
    blueprint_clear(&draft);
    tn_arena_reset(&arena);
    tn_arena_free(&e->spare);
    e->spare = arena;
    return written;
}
