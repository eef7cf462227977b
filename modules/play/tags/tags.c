// Words that scripts pin on entities to tell them apart, and finding entities by them.
#include <tenon/module.h>
#include <tenon/transform.h>

typedef struct tags {
    TN_ARRAY(tn_name) names;
} tags;

typedef struct state {
    const tn_host *host;
    tn_component tags, transform;
    TN_ARRAY(tn_entity) found;
} state;

typedef struct query {
    tn_entity entity;
    tn_name tag;
    tn_vec2 position;
    double range;
} query;

typedef struct answer {
    bool has;
    tn_entity entity;
    tn_list entities;
} answer;

static bool bears(const tags *own, tn_name tag) {
    for (uint32_t i = 0; own && i < own->names.count; i++) {
        if (own->names.items[i] == tag) return true;
    }
    return false;
}

static bool has_tag(void *self, const tn_invocation *call) {
    const state *s = self;
    const query *q = call->arguments;
    *(answer *)call->results = (answer){.has = bears(tn_get(s->host, q->entity, s->tags), q->tag)};
    return true;
}

static bool tagged(void *self, const tn_invocation *call) {
    state *s = self;
    const query *q = call->arguments;
    s->found.count = 0;
    for (tn_batch batch = {.scene = call->context.scene, .components = {s->tags}};
         tn_next(s->host, &batch);) {
        const tags *all = batch.columns[0];
        for (uint32_t i = 0; i < batch.count; i++) {
            if (bears(&all[i], q->tag)) TN_APPEND(&s->found, batch.entities[i]);
        }
    }
    *(answer *)call->results = (answer){.entities = {.items = s->found.items, .count = s->found.count}};
    return true;
}

static bool nearest(void *self, const tn_invocation *call) {
    const state *s = self;
    const query *q = call->arguments;
    answer *best = call->results;
    double least = q->range * q->range;
    for (tn_batch batch = {.scene = call->context.scene, .components = {s->tags, s->transform}};
         tn_next(s->host, &batch);) {
        const tags *all = batch.columns[0];
        const tn_transform *transforms = batch.columns[1];
        for (uint32_t i = 0; i < batch.count; i++) {
            const tn_vec2 gap = tn_vec2_sub(transforms[i].position, q->position);
            if (tn_vec2_dot(gap, gap) >= least || !bears(&all[i], q->tag)) continue;
            least = tn_vec2_dot(gap, gap);
            best->entity = batch.entities[i];
        }
    }
    return true;
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    *(state *)self = (state){.host = host,
                             .tags = tn_component_named(host, "tags"),
                             .transform = tn_component_named(host, "transform")};
    return true;
}

static void destroy(void *self) { free(((state *)self)->found.items); }

static const tn_field tags_fields[] = {
    {TN_FIELD(tags, names, TN_LIST), .element = &(const tn_field){.type = TN_NAME},
     .doc = "Such as \"enemy\"."},
    {0},
};

static const tn_schema components[] = {
    {.name = "tags", .doc = "Words by which scripts find an entity.", TN_STRUCT(tags, tags_fields)},
    {0},
};

static const tn_field has_tag_arguments[] = {
    {TN_FIELD(query, entity, TN_ENTITY), .flags = TN_REQUIRED},
    {TN_FIELD(query, tag, TN_NAME), .flags = TN_REQUIRED},
    {0},
};

static const tn_field tagged_arguments[] = {{TN_FIELD(query, tag, TN_NAME), .flags = TN_REQUIRED}, {0}};

static const tn_field nearest_arguments[] = {
    {TN_FIELD(query, tag, TN_NAME), .flags = TN_REQUIRED},
    {TN_FIELD(query, position, TN_VEC2), .flags = TN_REQUIRED},
    {TN_FIELD(query, range, TN_FLOAT), .flags = TN_MIN, .doc = "By default, any distance."},
    {0},
};

static const tn_field has_tag_results[] = {{TN_FIELD(answer, has, TN_BOOL)}, {0}};
static const tn_field nearest_results[] = {{TN_FIELD(answer, entity, TN_ENTITY)}, {0}};
static const tn_field tagged_results[] = {
    {TN_FIELD(answer, entities, TN_LIST), .element = &(const tn_field){.type = TN_ENTITY}},
    {0},
};

static const tn_function functions[] = {
    {
        .name = "has_tag",
        .doc = "Whether an entity has a tag.",
        .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE,
        .arguments = {TN_STRUCT(query, has_tag_arguments)},
        .results = {TN_STRUCT(answer, has_tag_results)},
        .run = has_tag,
    },
    {
        .name = "tagged",
        .doc = "The scene's entities that have a tag.",
        .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE,
        .arguments = {TN_STRUCT(query, tagged_arguments)},
        .results = {TN_STRUCT(answer, tagged_results)},
        .run = tagged,
    },
    {
        .name = "nearest",
        .doc = "Of those, the one nearest to a position, if any is in range.",
        .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE,
        .arguments = {TN_STRUCT(query, nearest_arguments), .defaults = &(const query){.range = INFINITY}},
        .results = {TN_STRUCT(answer, nearest_results)},
        .run = nearest,
    },
    {0},
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "tags",
    .doc = "Tags on entities.",
    .self_size = sizeof(state),
    .components = components,
    .functions = functions,
    .create = create,
    .destroy = destroy,
};
