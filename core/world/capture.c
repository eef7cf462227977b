// One entity to a document and back.
#include "data/value.h"
#include "host/engine.h"

static const tn_field dormant_fields[] = {{.name = "components", .type = TN_ANY}, {0}};

const tn_schema dormant_schema = {
    .name = "dormant",
    .flags = TN_INTERNAL,
    .size = sizeof(tn_value *),
    .fields = dormant_fields,
};

static void put_unless_empty(tn_arena *arena, tn_value *object, const char *key, tn_value member) {
    if (member.count) tn_put(arena, object, key, member);
}

// Adds the dormant components and fields that `live` does not have.
static void add_dormant(tn_arena *arena, tn_value *live, const tn_value *dormant) {
    for (uint32_t i = 0; dormant && i < dormant->count; i++) {
        const tn_value *kept = &dormant->items[i];
        tn_value *twin = (tn_value *)tn_member(live, kept->key);
        if (!twin) tn_put(arena, live, tn_arena_format(arena, "%s", kept->key), value_copy(kept, arena));
        else if (twin->type == TN_VALUE_OBJECT && kept->type == TN_VALUE_OBJECT)
            add_dormant(arena, twin, kept);
    }
}

// How a component differs from the blueprint's, or failing that from its defaults.
static tn_value changes_of(engine *e, tn_scene where, const tn_schema *schema, const void *data,
                           const blueprint *b, const part *defined, tn_arena *arena) {
    if (defined && !b->has_links) return encode_changes(schema, data, defined->data, arena);
    void *base = tn_arena_alloc(arena, schema->size);
    if (defined) field_copy(RECORD(schema), base, defined->data);
    else field_init(&e->names, RECORD(schema), base);
    link_value(e, where, schema, base);
    const tn_value changes = encode_changes(schema, data, base, arena);
    field_clear(RECORD(schema), base);
    return changes;
}

tn_value entity_capture(engine *e, tn_entity entity, tn_arena *arena) {
    const slot *s = world_slot(&e->world, entity);
    const table *t = world_table(&e->world, s);
    const blueprint *b = entity_blueprint(e, e->content, entity);
    tn_value changed = tn_object();
    tn_value added = tn_object();
    const tn_value *dormant = NULL;
    for (const column *c = t->columns; c < t->columns + t->column_count; c++) {
        const void *data = table_cell(t, c, s->row);
        if (c->component.schema == &dormant_schema) {
            dormant = *(tn_value *const *)data;
            continue;
        }
        const part *defined = blueprint_part(b, c->component.handle);
        const tn_value changes = changes_of(e, t->scene, c->component.schema, data, b, defined, arena);
        if (defined) put_unless_empty(arena, &changed, c->component.name, changes);
        else tn_put(arena, &added, c->component.name, changes);
    }
    for (uint32_t i = 0; b && i < b->count; i++) {
        if (!table_column(t, b->parts[i].component.handle))
            tn_put(arena, &changed, b->parts[i].component.name, tn_null());
    }
    add_dormant(arena, &changed, tn_member(dormant, "changed"));
    add_dormant(arena, &added, tn_member(dormant, "added"));

    const label l = world_label(&e->world, entity.index);
    tn_value captured = tn_object();
    tn_put(arena, &captured, "id", tn_entity_value(entity));
    if (l.name) tn_put(arena, &captured, "name", tn_string(l.name));
    if (s->origin)
        tn_put(arena, &captured, l.placed ? "placed" : "from", tn_string(name_at(&e->names, s->origin)));
    put_unless_empty(arena, &captured, "changed", changed);
    put_unless_empty(arena, &captured, "added", added);
    return captured;
}

static bool check_components(const tn_value *components, bool may_be_null, tn_error *error) {
    if (!components) return true;
    const tn_value *wrong = components->type == TN_VALUE_OBJECT ? NULL : components;
    for (uint32_t i = 0; !wrong && i < components->count; i++) {
        const tn_value *fields = &components->items[i];
        if (fields->type != TN_VALUE_OBJECT && !(may_be_null && fields->type == TN_VALUE_NULL))
            wrong = fields;
    }
    return !wrong || tn_fail_at(error, TN_ERROR_DATA, wrong->place, "\"%s\" must be an object", wrong->key);
}

bool entity_check_captured(const tn_value *captured, tn_error *error) {
    if (!tn_is(tn_member(captured, "id"), TN_VALUE_ENTITY)) {
        return tn_fail_at(error, TN_ERROR_DATA, captured->place, "this entity has no \"id\"");
    }
    static const char *const names[] = {"name", "from", "placed"};
    for (uint32_t i = 0; i < TN_COUNT(names); i++) {
        const tn_value *name = tn_member(captured, names[i]);
        if (!name || (name->type == TN_VALUE_STRING && strchr(name->string, ':'))) continue;
        return tn_fail_at(error, TN_ERROR_DATA, name->place, "\"%s\" must be a full name", names[i]);
    }
    if (tn_member(captured, "placed") && !tn_member(captured, "name")) {
        return tn_fail_at(error, TN_ERROR_DATA, captured->place, "this entity has no \"name\"");
    }
    return check_components(tn_member(captured, "changed"), true, error) &&
           check_components(tn_member(captured, "added"), false, error);
}

// Field by field, so that a schema that has changed keeps what still fits. Returns the fields that it lacks.
static tn_value write_fields(engine *e, const char *path, const tn_schema *schema, void *data,
                             const tn_value *fields, tn_arena *scratch) {
    tn_value unknown = tn_object();
    tn_error error;
    decoder d = {.names = &e->names, .package = e->game.id, .exact = true, .error = &error};
    for (const tn_value *value = fields->items; value < fields->items + fields->count; value++) {
        const tn_field *field = tn_find_field(schema, value->key);
        void *member = field ? tn_field_in(field, data) : NULL;
        if (!field) {
            tn_push(scratch, &unknown, *value);
        } else if (field->type == TN_RECORD && value->type == TN_VALUE_OBJECT) {
            const char *inner = tn_arena_format(scratch, "%s.%s", path, field->name);
            put_unless_empty(scratch, &unknown, value->key,
                             write_fields(e, inner, field->schema, member, value, scratch));
        } else if ((field->type == TN_ENTITY && value->type == TN_VALUE_STRING) ||
                   !decode_whole(&d, field->name, field, member, value)) {
            if (e->misfits++ > 0) continue;
            engine_log(e, TN_WARNING, "%s%s.%s no longer fits, and takes its defined value",
                       place_prefix(value->place, scratch), path, field->name);
        }
    }
    return unknown;
}

static component declared(engine *e, const char *name) {
    tn_error unused;
    if (!component_named(e, name)->schema && modules_with_component(e, name))
        modules_load_component(e, name, &unused);
    const component c = *component_named(e, name);
    return c.schema == &dormant_schema ? (component){0} : c;
}

// Returns what has no place just now: a mod may have taken away a component's declaration, the component
// from this definition, or a field.
static tn_value write_components(engine *e, blueprint *draft, const tn_value *components, bool add,
                                 tn_arena *scratch) {
    tn_value dormant = tn_object();
    for (uint32_t i = 0; components && i < components->count; i++) {
        const tn_value *fields = &components->items[i];
        const component c = declared(e, fields->key);
        const part *p =
            c.schema && add ? blueprint_add(e, draft, c, scratch) : blueprint_part(draft, c.handle);
        if (!p) tn_push(scratch, &dormant, *fields);
        else if (fields->type == TN_VALUE_NULL) blueprint_drop(draft, c.handle);
        else
            put_unless_empty(scratch, &dormant, c.name,
                             write_fields(e, c.name, c.schema, p->data, fields, scratch));
    }
    return dormant;
}

// Whether a scene's own file no longer has an entity. All else that is absent may come back with a mod.
static bool scene_has_lost(engine *e, tn_name scene, tn_name name) {
    const asset *source = catalog_find(e->content, scene);
    return source && source->kind == ASSET_SCENE && name_package(&e->names, name) == source->public.package &&
           !name_listed(&((const scene_plan *)source->public.data)->withheld, name);
}

static tn_name name_in(engine *e, const tn_value *captured, const char *key) {
    const tn_value *member = tn_member(captured, key);
    return member ? name_intern(&e->names, member->string) : NULL;
}

void entity_revive(engine *e, tn_scene where, const tn_value *captured, tn_arena *scratch) {
    world *w = &e->world;
    const tn_entity entity = tn_member(captured, "id")->entity;
    const bool placed = tn_member(captured, "placed");
    const tn_name name = name_in(e, captured, "name");
    const tn_name origin = name_in(e, captured, placed ? "placed" : "from");
    const blueprint *b = blueprint_in(e->content, origin, name, placed);
    if (origin && !b) {
        world_lift(w, entity);
        if (placed && scene_has_lost(e, origin, name)) world_free_slot(w, entity.index);
        else TN_APPEND(&w->scenes.items[where.index].dormant, value_clone(captured));
        return;
    }

    blueprint draft = blueprint_copy(b, scratch);
    tn_value dormant = tn_object();
    put_unless_empty(scratch, &dormant, "changed",
                     write_components(e, &draft, tn_member(captured, "changed"), false, scratch));
    put_unless_empty(scratch, &dormant, "added",
                     write_components(e, &draft, tn_member(captured, "added"), true, scratch));
    const part *keeper =
        dormant.count ? blueprint_add(e, &draft, *component_named(e, dormant_schema.name), scratch) : NULL;
    if (keeper) *(tn_value **)keeper->data = value_clone(&dormant);

    world_place(w, entity, where, &draft, origin);
    world_set_label(w, entity.index, name, placed);
    blueprint_clear(&draft);
    tn_arena_reset(scratch);
}

void scene_wake_dormant(engine *e, tn_scene where, tn_arena *scratch) {
    const scene before = e->world.scenes.items[where.index];
    memset(&e->world.scenes.items[where.index].dormant, 0, sizeof before.dormant);
    for (uint32_t i = 0; i < before.dormant.count; i++) {
        const tn_entity entity = tn_member(before.dormant.items[i], "id")->entity;
        entity_revive(e, where, before.dormant.items[i], scratch);
        if (world_slot(&e->world, entity)) events_emit(e, &restored_event, &(tn_entity_event){entity}, 1);
        free(before.dormant.items[i]);
    }
    free(before.dormant.items);
}
