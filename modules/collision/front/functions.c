// The queries as scripts and the console ask them.
#include "front.h"

typedef TN_ARRAY(tn_entity) entity_list;

typedef struct ray_arguments {
    tn_vec2 from, to;
    tn_layers layers;
    bool sensors;
} ray_arguments;

typedef struct line_arguments {
    double x0, y0, x1, y1;
} line_arguments;

typedef struct ray_results {
    tn_entity entity;
    tn_vec2 point, normal;
    tn_name hitbox;
} ray_results;

typedef struct sweep_arguments {
    tn_entity entity;
    tn_vec2 travel;
    tn_layers layers;
    bool sensors;
} sweep_arguments;

typedef struct area_arguments {
    tn_vec2 position, size;
    double radius;
    tn_layers layers;
} area_arguments;

typedef struct entity_arguments {
    tn_entity entity;
    tn_name hitbox;
} entity_arguments;

typedef struct entity_results {
    entity_list entities;
} entity_results;

typedef struct pair_results {
    TN_ARRAY(entity_list) pairs;
} pair_results;

static bool answer_ray(void *self, const tn_invocation *call, const ray_arguments *in) {
    const tn_filter filter = {in->layers, call->context.entity, in->sensors ? 0 : TN_SOLIDS_ONLY};
    tn_hit hit;
    cast_rays(self, call->context.scene, &filter, &(tn_ray){in->from, in->to}, &hit, 1);
    const tn_vec2 point = hit.entity.index ? tn_vec2_mix(in->from, in->to, hit.fraction) : in->to;
    *(ray_results *)call->results =
        (ray_results){hit.entity, point, hit.normal, name_of_hitbox(self, hit.entity, hit.hitbox)};
    return true;
}

static bool raycast(void *self, const tn_invocation *call) { return answer_ray(self, call, call->arguments); }

static bool raycast_line(void *self, const tn_invocation *call) {
    const line_arguments *in = call->arguments;
    return answer_ray(self, call, &(ray_arguments){.from = {in->x0, in->y0}, .to = {in->x1, in->y1}});
}

static bool sweep(void *state, const tn_invocation *call) {
    front *self = state;
    const sweep_arguments *in = call->arguments;
    tn_entity_info info;
    const tn_transform *at = tn_read(self->host, in->entity, self->transform);
    if (!at || !tn_inspect(self->host, in->entity, &info))
        return tn_fail(call->error, TN_ERROR_MISSING,
                       "there is nothing to sweep: the entity is gone, or has no transform");
    const tn_filter filter = {.layers = in->layers, .flags = in->sensors ? 0 : TN_SOLIDS_ONLY};
    tn_hit hit;
    sweep_entities(self, info.scene, &filter, &(tn_sweep){in->entity, in->travel}, &hit, 1);
    const tn_vec2 point = tn_vec2_add(at->position, tn_vec2_scale(in->travel, hit.fraction));
    *(ray_results *)call->results =
        (ray_results){hit.entity, point, hit.normal, name_of_hitbox(self, hit.entity, hit.hitbox)};
    return true;
}

// An entity with several shapes comes several times running.
static void list_once(entity_list *list, tn_entity entity) {
    if (!list->count || !tn_same_entity(list->items[list->count - 1], entity))
        list->items[list->count++] = entity;
}

static bool overlap(void *self, const tn_invocation *call) {
    const area_arguments *in = call->arguments;
    const tn_filter filter = {.layers = in->layers, .ignored = call->context.entity};
    const tn_area area = {.position = in->position, .size = in->size, .radius = in->radius};
    entity_list *out = &((entity_results *)call->results)->entities;
    uint32_t count;
    const tn_found *found = overlap_areas(self, call->context.scene, &filter, &area, 1, &count);
    out->items = TN_ARENA_ARRAY(call->arena, tn_entity, count);
    for (uint32_t i = 0; i < count; i++) list_once(out, found[i].entity);
    return true;
}

// Sorted once a phase, since every entity of a crowd may ask.
static const rank *sides_of_contacts(front *self, tn_scene scene, const tn_contact *contacts,
                                     uint32_t count) {
    if (is_current(self, self->sides_era) && self->sides_scene.index == scene.index) return self->sides.ranks;
    self->sides_era = self->era;
    self->sides_scene = scene;
    rank *sides = ranking_begin(&self->sides, 2 * count);
    for (uint32_t i = 0; i < count; i++) {
        *sides++ = (rank){contacts[i].a.index, contacts[i].b.index, .item = i};
        *sides++ = (rank){contacts[i].b.index, contacts[i].a.index, .item = i};
    }
    return ranking_sort(&self->sides, 2 * count);
}

static bool touching(void *state, const tn_invocation *call) {
    front *self = state;
    const entity_arguments *in = call->arguments;
    const tn_entity entity = in->entity;
    tn_entity_info info;
    if (!tn_inspect(self->host, entity, &info)) return true;

    uint32_t count;
    const tn_contact *contacts = contacts_in(self, info.scene, &count);
    const rank *sides = sides_of_contacts(self, info.scene, contacts, count);
    const uint32_t first = ranks_below(sides, 2 * count, entity.index);
    const uint32_t end = ranks_below(sides, 2 * count, entity.index + 1);
    entity_list *out = &((entity_results *)call->results)->entities;
    out->items = TN_ARENA_ARRAY(call->arena, tn_entity, end - first);
    for (uint32_t i = first; i < end; i++) {
        const tn_contact *c = &contacts[sides[i].item];
        const bool first_side = c->a.index == entity.index;
        if (in->hitbox && in->hitbox != name_of_hitbox(self, entity, first_side ? c->a_hitbox : c->b_hitbox))
            continue;
        if (both_remain(self, c)) list_once(out, first_side ? c->b : c->a);
    }
    return true;
}

static bool list_pairs(void *self, const tn_invocation *call) {
    uint32_t count;
    const tn_contact *contacts = contacts_in(self, call->context.scene, &count);
    pair_results *out = call->results;
    out->pairs.items = TN_ARENA_ARRAY(call->arena, entity_list, count);
    for (uint32_t i = 0; i < count; i++) {
        const bool repeated = i && indexes_of(&contacts[i]) == indexes_of(&contacts[i - 1]);
        if (repeated || !both_remain(self, &contacts[i])) continue;
        tn_entity *pair = TN_ARENA_ARRAY(call->arena, tn_entity, 2);
        pair[0] = contacts[i].a;
        pair[1] = contacts[i].b;
        out->pairs.items[out->pairs.count++] = (entity_list){.items = pair, .count = 2};
    }
    return true;
}

static const tn_field one_name = {.type = TN_NAME};
static const tn_field one_entity = {.type = TN_ENTITY};
static const tn_field one_pair = {.type = TN_LIST, .element = &one_entity};
static const char layers_doc[] = "The layers to look in; by default all.";

static const tn_field ray_fields[] = {
    {TN_FIELD(ray_arguments, from, TN_VEC2), .flags = TN_REQUIRED, .doc = "Where the ray starts."},
    {TN_FIELD(ray_arguments, to, TN_VEC2), .flags = TN_REQUIRED, .doc = "Where it ends."},
    {TN_FIELD(ray_arguments, layers, TN_LIST), .element = &one_name, .doc = layers_doc},
    {TN_FIELD(ray_arguments, sensors, TN_BOOL), .doc = "Whether sensors stop it too."},
    {0},
};

static const tn_field line_fields[] = {
    {TN_FIELD(line_arguments, x0, TN_FLOAT), .flags = TN_REQUIRED, .doc = "Where the ray starts, across."},
    {TN_FIELD(line_arguments, y0, TN_FLOAT), .flags = TN_REQUIRED, .doc = "Where it starts, down."},
    {TN_FIELD(line_arguments, x1, TN_FLOAT), .flags = TN_REQUIRED, .doc = "Where it ends, across."},
    {TN_FIELD(line_arguments, y1, TN_FLOAT), .flags = TN_REQUIRED, .doc = "Where it ends, down."},
    {0},
};

static const tn_field hit_fields[] = {
    {TN_FIELD(ray_results, entity, TN_ENTITY), .doc = "What it hit, if anything."},
    {TN_FIELD(ray_results, point, TN_VEC2), .doc = "Where it stopped."},
    {TN_FIELD(ray_results, normal, TN_VEC2), .doc = "Straight out of what it hit."},
    {TN_FIELD(ray_results, hitbox, TN_NAME), .doc = "Which of that entity's; empty for its collider."},
    {0},
};

static const tn_field sweep_fields[] = {
    {TN_FIELD(sweep_arguments, entity, TN_ENTITY), .flags = TN_REQUIRED, .doc = "Whose shapes to try."},
    {TN_FIELD(sweep_arguments, travel, TN_VEC2), .flags = TN_REQUIRED, .doc = "From where it is now."},
    {TN_FIELD(sweep_arguments, layers, TN_LIST), .element = &one_name, .doc = layers_doc},
    {TN_FIELD(sweep_arguments, sensors, TN_BOOL), .doc = "Whether sensors stop it too."},
    {0},
};

static const tn_field circle_fields[] = {
    {TN_FIELD(area_arguments, position, TN_VEC2), .flags = TN_REQUIRED, .doc = "The circle's centre."},
    {TN_FIELD(area_arguments, radius, TN_FLOAT), .flags = TN_REQUIRED | TN_MIN, .doc = "Zero for a point."},
    {TN_FIELD(area_arguments, layers, TN_LIST), .element = &one_name, .doc = layers_doc},
    {0},
};

static const tn_field box_fields[] = {
    {TN_FIELD(area_arguments, position, TN_VEC2), .flags = TN_REQUIRED, .doc = "The box's centre."},
    {TN_FIELD(area_arguments, size, TN_VEC2), .flags = TN_REQUIRED | TN_MIN, .doc = "Its width and height."},
    {TN_FIELD(area_arguments, layers, TN_LIST), .element = &one_name, .doc = layers_doc},
    {0},
};

static const tn_field subject_fields[] = {
    {TN_FIELD(entity_arguments, entity, TN_ENTITY), .flags = TN_REQUIRED, .doc = "Whose contacts to list."},
    {TN_FIELD(entity_arguments, hitbox, TN_NAME), .doc = "Only those of this hitbox."},
    {0},
};

static const tn_field found_fields[] = {
    {TN_FIELD(entity_results, entities, TN_LIST), .element = &one_entity, .doc = "In a fixed order."},
    {0},
};

static const tn_field pair_fields[] = {
    {TN_FIELD(pair_results, pairs, TN_LIST), .element = &one_pair, .doc = "Two entities each."},
    {0},
};

const tn_function collision_functions[] = {
    {
        .name = "raycast",
        .doc = "Finds the nearest solid on a line, passing over the caller and what the line starts inside.",
        .flags = TN_FOR_SCRIPTS,
        .arguments = {TN_STRUCT(ray_arguments, ray_fields)},
        .results = {TN_STRUCT(ray_results, hit_fields)},
        .run = raycast,
    },
    {
        .name = "sweep",
        .doc =
            "Finds the first solid that an entity would meet on a straight way, and where it would be then.",
        .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE,
        .arguments = {TN_STRUCT(sweep_arguments, sweep_fields)},
        .results = {TN_STRUCT(ray_results, hit_fields)},
        .run = sweep,
    },
    {
        .name = "overlap_circle",
        .doc = "Lists the entities, other than the caller, whose colliders touch a circle.",
        .flags = TN_FOR_SCRIPTS,
        .arguments = {TN_STRUCT(area_arguments, circle_fields)},
        .results = {TN_STRUCT(entity_results, found_fields)},
        .run = overlap,
    },
    {
        .name = "overlap_box",
        .doc = "Lists the entities, other than the caller, whose colliders touch a box.",
        .flags = TN_FOR_SCRIPTS,
        .arguments = {TN_STRUCT(area_arguments, box_fields)},
        .results = {TN_STRUCT(entity_results, found_fields)},
        .run = overlap,
    },
    {
        .name = "touching",
        .doc = "Lists the entities that are in contact with one.",
        .flags = TN_FOR_SCRIPTS,
        .arguments = {TN_STRUCT(entity_arguments, subject_fields)},
        .results = {TN_STRUCT(entity_results, found_fields)},
        .run = touching,
    },
    {
        .name = "raycast",
        .doc = "Finds the nearest solid on a line, passing over what the line starts inside.",
        .flags = TN_FOR_CONSOLE,
        .arguments = {TN_STRUCT(line_arguments, line_fields)},
        .results = {TN_STRUCT(ray_results, hit_fields)},
        .run = raycast_line,
    },
    {
        .name = "contacts",
        .doc = "Lists the pairs of entities that touched in the last tick.",
        .flags = TN_FOR_CONSOLE,
        .results = {TN_STRUCT(pair_results, pair_fields)},
        .run = list_pairs,
    },
    {0},
};
