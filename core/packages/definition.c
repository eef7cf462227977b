// Characters, props and scenes, from their layers of JSON to blueprints.
#include "data/value.h"
#include "host/engine.h"
#include "packages/builder.h"

// An entity of a scene, while the scene's layers are being gathered.
typedef struct placement {
    tn_name name;
    tn_value layers; // Empty once it has been removed.
    bool in_own_file;
} placement;

typedef TN_ARRAY(placement) placement_list;

static bool expect_object(builder *b, const tn_value *value, const char *what) {
    return value->type == TN_VALUE_OBJECT ||
           builder_fail(b, value->place, "%s must be an object, not %s", what, value_describe(value).text);
}

// Gives each component its full name, which must happen before layers from different packages meet.
static bool name_components(builder *b, asset *a, const tn_value *layer, tn_value *named) {
    *named = (tn_value){.type = TN_VALUE_OBJECT, .place = layer->place};
    named->items = TN_ARENA_ARRAY(&a->arena, tn_value, layer->count);
    bool all_found = true;
    for (uint32_t i = 0; i < layer->count; i++) {
        tn_value member = layer->items[i];
        if (strcmp(member.key, "extends") == 0) continue;
        member.key = builder_component(b, a, &member).name;
        if (!member.key) all_found = false;
        else if (tn_member(named, member.key))
            all_found = builder_fail(b, member.place, "%s is given twice", member.key);
        else named->items[named->count++] = member;
    }
    return all_found;
}

static bool write_blueprint(builder *b, asset *a, const tn_value *finished, blueprint *out) {
    decoder d = builder_decoder(b, a);
    bool written = true;
    for (uint32_t i = 0; i < finished->count; i++) {
        component c = *component_named(b->engine, finished->items[i].key);
        c.schema = b->schemas.items[c.handle.index];
        if (!blueprint_write(b->engine, out, c, &finished->items[i], &d, &a->arena))
            written = builder_report(b);
    }
    blueprint_complete(b->engine, out, &a->arena);
    out->has_links = d.made_links;
    return written;
}

static bool make_entity(builder *b, asset *a, const tn_value *layers, tn_value *finished, blueprint *out) {
    for (uint32_t i = 0; i < layers->count; i++) {
        if (!expect_object(b, &layers->items[i], "a character, a prop or an entity")) return false;
    }
    const asset *parent;
    bool sound = builder_parent(b, a, layers, ASSET_DEFINITION, &parent);
    if (sound && parent) {
        *finished = *parent->public.document;
        out->definition = parent->public.id;
    }
    const bool has_parent = sound;
    for (uint32_t i = 0; i < layers->count; i++) {
        tn_value named;
        sound &= name_components(b, a, &layers->items[i], &named);
        *finished = value_merge(finished, &named, &a->arena);
    }
    // The known components are checked even so, to report all of a file's problems at once.
    return has_parent && write_blueprint(b, a, finished, out) && sound;
}

bool make_definition(builder *b, asset *a, const tn_value *layers) {
    tn_value *finished = TN_ARENA_ARRAY(&a->arena, tn_value, 1);
    blueprint *made = TN_ARENA_ARRAY(&a->arena, blueprint, 1);
    a->public.document = finished;
    a->public.data = made;
    const bool sound = make_entity(b, a, layers, finished, made);
    made->definition = a->public.id;
    return sound;
}

static placement *find_placement(const builder *b, const placement_list *all, tn_name name) {
    const uint32_t number =
        name_index(name) < b->placements.capacity ? b->placements.items[name_index(name)] : 0;
    return number ? &all->items[number - 1] : NULL;
}

static placement *add_placement(builder *b, placement_list *all, tn_name name) {
    TN_APPEND(all, (placement){.name = name, .layers = tn_array()});
    TN_RESERVE(&b->placements, name_index(name) + 1);
    b->placements.items[name_index(name)] = all->count;
    return &all->items[all->count - 1];
}

static bool place(builder *b, asset *a, placement_list *all, const tn_value *entity, bool in_own_file) {
    name_table *names = &b->engine->names;
    const tn_name author = entity->place.package;
    placement *p = find_placement(b, all, name_find_joined(names, a->public.package, entity->key));
    if (!p || !p->in_own_file) {
        const tn_name name = resolve_entity_name(names, entity->key, author, &b->error);
        b->error.place = entity->place;
        if (!name) return builder_report(b);
        p = find_placement(b, all, name);
        const tn_name owner = p ? author : name_package(names, name);
        if (owner != author && !catalog_package(b->catalog, owner)) return true;
        if (owner != author)
            return builder_fail(b, entity->place, "this scene has no entity %s to change", name);
        if (!p) p = add_placement(b, all, name);
    }
    p->in_own_file |= in_own_file;
    if (entity->type == TN_VALUE_NULL) p->layers = tn_array();
    else tn_push(&a->arena, &p->layers, *entity);
    return true;
}

static bool gather_placements(builder *b, asset *a, const tn_value *layers, placement_list *all) {
    bool sound = true;
    for (uint32_t i = 0; i < layers->count; i++) {
        const tn_value *entities = tn_member(&layers->items[i], "entities");
        if (entities && !expect_object(b, entities, "entities, which are keyed by name,")) sound = false;
        for (uint32_t j = 0; tn_is(entities, TN_VALUE_OBJECT) && j < entities->count; j++) {
            sound &= place(b, a, all, &entities->items[j], i == 0);
        }
    }
    for (uint32_t i = 0; i < all->count; i++) b->placements.items[name_index(all->items[i].name)] = 0;
    return sound;
}

static int compare_blueprints(const void *a, const void *b) {
    const uint32_t first = name_index((*(const blueprint *const *)a)->name);
    const uint32_t second = name_index((*(const blueprint *const *)b)->name);
    return (first > second) - (first < second);
}

static bool make_entities(builder *b, asset *a, const placement_list *all, tn_value *entities) {
    scene_plan *plan = a->public.data;
    plan->entities = TN_ARENA_ARRAY(&a->arena, blueprint, all->count);
    plan->by_name = TN_ARENA_ARRAY(&a->arena, const blueprint *, all->count);
    entities->items = TN_ARENA_ARRAY(&a->arena, tn_value, all->count);
    bool sound = true;
    for (const placement *p = all->items; p && p < all->items + all->count; p++) {
        if (p->layers.count == 0 && p->in_own_file) TN_APPEND(&plan->withheld, p->name);
        if (p->layers.count == 0) continue;
        blueprint *made = &plan->entities[plan->count];
        *made = (blueprint){.name = p->name};
        plan->by_name[plan->count++] = made;
        tn_value *finished = &entities->items[entities->count++];
        sound &= make_entity(b, a, &p->layers, finished, made);
        finished->key = p->name;
    }
    qsort(plan->by_name, plan->count, sizeof *plan->by_name, compare_blueprints);
    return sound;
}

// All of a scene but its entities.
static bool make_look(builder *b, asset *a, const tn_value *layers, tn_value *settings) {
    static const tn_field fields[] = {
        {TN_FIELD(tn_scene_look, background, TN_COLOR)},
        {.name = "entities", .type = TN_ANY}, // It never gets this far, but messages should list it.
        {0},
    };
    static const tn_schema schema = {TN_STRUCT(tn_scene_look, fields)};

    for (uint32_t i = 0; i < layers->count; i++) {
        const tn_value layer = value_without(&layers->items[i], "entities", &a->arena);
        *settings = value_merge(settings, &layer, &a->arena);
    }
    tn_scene_look *look = a->public.data;
    look->background.a = UINT8_MAX;
    decoder d = builder_decoder(b, a);
    return decode(&d, "the scene", RECORD(&schema), look, settings) || builder_report(b);
}

bool make_scene(builder *b, asset *a, const tn_value *layers) {
    if (!expect_object(b, &layers->items[0], "a scene")) return false;
    a->public.data = TN_ARENA_ARRAY(&a->arena, scene_plan, 1);

    tn_value settings = tn_object();
    tn_value entities = tn_object();
    placement_list all = {0};
    bool sound = make_look(b, a, layers, &settings);
    sound &= gather_placements(b, a, layers, &all);
    sound &= make_entities(b, a, &all, &entities);
    free(all.items);

    tn_value *document = TN_ARENA_ARRAY(&a->arena, tn_value, 1);
    *document = (tn_value){.type = TN_VALUE_OBJECT, .place = settings.place};
    for (uint32_t i = 0; i < settings.count; i++) tn_push(&a->arena, document, settings.items[i]);
    tn_put(&a->arena, document, "entities", entities);
    a->public.document = document;
    return sound;
}
