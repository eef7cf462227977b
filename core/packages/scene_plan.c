// A scene, from its layers of JSON to its entities. Each of those is an asset of its own, so that an edit to
// a definition redoes only the ones that extend it.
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
        if (entities && !builder_expect_object(b, entities, "entities, which are keyed by name,"))
            sound = false;
        for (uint32_t j = 0; tn_is(entities, TN_VALUE_OBJECT) && j < entities->count; j++) {
            sound &= place(b, a, all, &entities->items[j], i == 0);
        }
    }
    for (uint32_t i = 0; i < all->count; i++) b->placements.items[name_index(all->items[i].name)] = 0;
    return sound;
}

// It has no asset if it has an error.
static scene_entity make_placed(builder *b, const asset *scene, tn_name name, const tn_value *layers) {
    asset *a = tn_alloc(sizeof *a);
    *a = (asset){.public.package = scene->public.package, .kind = ASSET_PLACED, .references = 1};
    a->layers = *layers;
    a->layers.items = TN_ARENA_ARRAY(&a->arena, tn_value, layers->count);
    memcpy(a->layers.items, layers->items, layers->count * sizeof *layers->items);
    if (make_definition(b, a, &a->layers)) return (scene_entity){name, a, a->public.data};
    asset_discard(a);
    return (scene_entity){.name = name};
}

static int compare_keys(const void *a, const void *b) {
    const uint32_t first = ((const plan_key *)a)->name_index;
    const uint32_t second = ((const plan_key *)b)->name_index;
    return (first > second) - (first < second);
}

const scene_entity *scene_plan_find(const scene_plan *plan, tn_name name) {
    const plan_key *found = bsearch(&(plan_key){.name_index = name_index(name)}, plan->keys, plan->count,
                                    sizeof *found, compare_keys);
    return found ? &plan->entities[found->number] : NULL;
}

static scene_plan *make_room(asset *a, uint32_t count) {
    scene_plan *plan = a->public.data;
    plan->entities = TN_ARENA_ARRAY(&a->arena, scene_entity, count);
    plan->keys = TN_ARENA_ARRAY(&a->arena, plan_key, count);
    return plan;
}

static bool make_entities(builder *b, asset *a, const tn_value *layers) {
    placement_list all = {0};
    bool sound = gather_placements(b, a, layers, &all);
    scene_plan *plan = make_room(a, all.count);
    for (const placement *p = all.items; p && p < all.items + all.count; p++) {
        if (p->layers.count == 0 && p->in_own_file) TN_APPEND(&plan->withheld, p->name);
        if (p->layers.count == 0) continue;
        plan->keys[plan->count] = (plan_key){name_index(p->name), plan->count};
        plan->entities[plan->count] = make_placed(b, a, p->name, &p->layers);
        sound &= plan->entities[plan->count++].asset != NULL;
    }
    qsort(plan->keys, plan->count, sizeof *plan->keys, compare_keys);
    free(all.items);
    return sound;
}

// For when the scene's own files are as they were.
static bool renew_entities(builder *b, asset *a, const scene_plan *old) {
    scene_plan *plan = make_room(a, old->count);
    memcpy(plan->keys, old->keys, old->count * sizeof *old->keys);
    for (uint32_t i = 0; i < old->withheld.count; i++) TN_APPEND(&plan->withheld, old->withheld.items[i]);
    bool sound = true;
    for (; plan->count < old->count; plan->count++) {
        if (old->count - plan->count > FETCH_AHEAD)
            asset_prefetch(old->entities[plan->count + FETCH_AHEAD].asset);
        scene_entity entity = old->entities[plan->count];
        if (builder_inputs_stand(b, entity.asset)) entity.asset->references++;
        else entity = make_placed(b, a, entity.name, &entity.asset->layers);
        sound &= entity.asset != NULL;
        plan->entities[plan->count] = entity;
    }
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
    return decode(&d, "scene", RECORD(&schema), look, settings) || builder_report(b);
}

bool make_scene(builder *b, asset *a, const tn_value *layers) {
    if (!builder_expect_object(b, &layers->items[0], "a scene")) return false;
    a->public.data = TN_ARENA_ARRAY(&a->arena, scene_plan, 1);
    tn_value *settings = TN_ARENA_ARRAY(&a->arena, tn_value, 1);
    a->public.document = settings;
    const bool looks_sound = make_look(b, a, layers, settings);

    const entry *old = builder_same_entry(b, catalog_entry(b->catalog, a->public.id));
    return (old ? renew_entities(b, a, old->asset->public.data) : make_entities(b, a, layers)) && looks_sound;
}
