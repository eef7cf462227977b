// Players going from scene to scene, and the entities that go with them.
//
// The engine knows only which scene each player is in. This module moves their entities when that
// changes, whether by a portal, by a command, or because the scene's mod has gone.
#include <tenon/collision.h>
#include <tenon/module.h>
#include <tenon/transform.h>

typedef struct player {
    int64_t index;
} player;

typedef struct persistent {
    int64_t player;
    tn_map left_at;
    tn_vec2 arrived_at;
    int64_t arriving;
} persistent;

typedef struct portal {
    tn_name scene, at;
} portal;

typedef struct journey {
    portal to;
    int64_t player;
} journey;

typedef struct state {
    const tn_host *host;
    tn_component player, persistent, portal, transform, attach, collider, screen;
    TN_ARRAY(tn_entity) party;
} state;

static const tn_field position_field = {.type = TN_VEC2};
static const tn_field positions_field = {.type = TN_MAP, .element = &position_field};

// An entity that is attached to a traveller goes along, unless the chain is longer than this.
enum { MAX_CHAIN = 16 };

// The rest of the tick of the move, and the next, which finds the first contacts in the new place.
enum { ARRIVAL_TICKS = 2 };

// The player whom an entity travels with, or -1.
static int64_t owner_of(const state *s, tn_entity entity, uint32_t depth) {
    const player *avatar = tn_get(s->host, entity, s->player);
    const persistent *luggage = tn_get(s->host, entity, s->persistent);
    const tn_attach *link = tn_get(s->host, entity, s->attach);
    if (luggage) return avatar ? avatar->index : luggage->player;
    return link && depth < MAX_CHAIN ? owner_of(s, link->parent, depth + 1) : -1;
}

// Lists those of a scene's entities that travel with a player, or for -1 with none.
static void gather_party(state *s, tn_scene scene, int64_t number) {
    s->party.count = 0;
    for (tn_batch batch = {.scene = scene}; tn_next(s->host, &batch);) {
        if (number >= 0 && !tn_column(s->host, &batch, s->persistent) &&
            !tn_column(s->host, &batch, s->attach))
            continue;
        for (uint32_t i = 0; i < batch.count; i++) {
            if (owner_of(s, batch.entities[i], 0) == number) TN_APPEND(&s->party, batch.entities[i]);
        }
    }
}

// With no `arrival`, it returns to where it last stood in that scene, if it has been there.
static void carry(const state *s, tn_entity entity, tn_name from, tn_scene to, const tn_vec2 *arrival) {
    persistent *luggage = tn_get(s->host, entity, s->persistent);
    const bool on_screen = tn_get(s->host, entity, s->screen); // Its position is no place in the world.
    tn_transform *transform = on_screen ? NULL : tn_get(s->host, entity, s->transform);
    if (luggage) luggage->arriving = ARRIVAL_TICKS;
    if (luggage && transform) {
        *(tn_vec2 *)tn_map_put(s->host, &positions_field, &luggage->left_at, from) = transform->position;
        if (!arrival) arrival = tn_map_get(&positions_field, &luggage->left_at, tn_scene_id(s->host, to));
    }
    if (transform && arrival) transform->position = *arrival;
    if (transform && luggage) luggage->arrived_at = transform->position;
    tn_move(s->host, entity, to);
}

static void carry_party(state *s, int64_t number, tn_scene from, tn_scene to, const tn_vec2 *arrival) {
    gather_party(s, from, number);
    for (uint32_t i = 0; from.index && i < s->party.count; i++)
        carry(s, s->party.items[i], tn_scene_id(s->host, from), to, arrival);
}

// The mark may be the asker's own, or one that the scene's package has put there.
static bool find_arrival(const state *s, const portal *to, tn_scene scene, tn_vec2 *arrival,
                         tn_error *error) {
    const char *colon = strchr(to->at, ':');
    const char *names[] = {to->at, colon ? colon + 1 : to->at};
    const tn_context context = {.package = tn_find_asset(s->host, to->scene)->package, .scene = scene};
    for (uint32_t i = 0; i < TN_COUNT(names); i++) {
        const tn_entity mark = tn_find_entity(s->host, names[i], context, error);
        const tn_transform *there = tn_get(s->host, mark, s->transform);
        tn_entity_info info;
        if (!there || !tn_inspect(s->host, mark, &info) || info.scene.index != scene.index) continue;
        *arrival = there->position;
        return true;
    }
    return false;
}

// Once the scene is open the game has changed, so a mark that is gone is no reason to turn back.
static bool travel(state *s, const journey *j, tn_error *error) {
    const tn_scene to = tn_open_scene(s->host, j->to.scene, error);
    if (!to.index) return false;
    tn_vec2 arrival;
    const bool marked = j->to.at && find_arrival(s, &j->to, to, &arrival, error);
    if (j->to.at && !marked)
        tn_log(s->host, TN_WARNING, "%s has no entity %s with a position to arrive at", j->to.scene,
               j->to.at);
    carry_party(s, j->player, tn_player_scene(s->host, (uint32_t)j->player), to, marked ? &arrival : NULL);
    tn_send_player(s->host, (uint32_t)j->player, to);
    return true;
}

static tn_scene scene_called(const state *s, tn_name id) {
    tn_scene scene = {1};
    while (tn_scene_id(s->host, scene) && tn_scene_id(s->host, scene) != id) scene.index++;
    return scene;
}

// For moves that others make. After one of this module's own, the party has already left.
static void follow_player(void *self, const tn_schema *schema, const void *event) {
    state *s = self;
    const tn_player_moved *moved = event;
    const tn_scene now = tn_player_scene(s->host, (uint32_t)moved->player);
    (void)schema;
    if (!moved->from || !now.index || tn_scene_id(s->host, now) == moved->from) return;
    carry_party(s, moved->player, scene_called(s, moved->from), now, NULL);
}

// One that has lain dormant was left behind.
static void catch_up(void *self, const tn_schema *schema, const void *event) {
    const state *s = self;
    const tn_entity entity = ((const tn_entity_event *)event)->entity;
    const int64_t number = owner_of(s, entity, 0);
    const tn_scene owner = number >= 0 ? tn_player_scene(s->host, (uint32_t)number) : (tn_scene){0};
    tn_entity_info info;
    (void)schema;
    if (owner.index && tn_inspect(s->host, entity, &info) && info.scene.index != owner.index)
        carry(s, entity, tn_scene_id(s->host, info.scene), owner, NULL);
}

// A pet does not take its owner through a portal. Where no entity is marked as the player, any traveller is.
static bool leads(const state *s, tn_entity entity, tn_scene scene, int64_t number) {
    for (tn_batch batch = {.scene = scene, .components = {s->player}}; tn_next(s->host, &batch);) {
        const player *avatars = batch.columns[0];
        for (uint32_t i = 0; i < batch.count; i++) {
            if (avatars[i].index == number) return tn_get(s->host, entity, s->player);
        }
    }
    return true;
}

// How far from its position an entity's collider can extend.
static double reach(const state *s, tn_entity entity) {
    const tn_collider *c = tn_get(s->host, entity, s->collider);
    const tn_transform *t = tn_get(s->host, entity, s->transform);
    if (!c || !t) return 0;
    double extent = c->shape == TN_COLLIDER_CIRCLE ? 0 : tn_vec2_length(c->size) / 2;
    for (uint32_t i = 0; i < c->points.count; i++) extent = fmax(extent, tn_vec2_length(c->points.items[i]));
    if (c->shape == TN_COLLIDER_CIRCLE || c->shape == TN_COLLIDER_CAPSULE) extent += c->radius;
    return (extent + tn_vec2_length(c->offset)) * fmax(fabs(t->scale.x), fabs(t->scale.y));
}

// Someone who arrives on a portal touches it at once, and must not be sent straight back.
static bool has_just_arrived_on(const state *s, tn_entity walker, tn_entity door) {
    const persistent *luggage = tn_get(s->host, walker, s->persistent);
    const tn_transform *there = tn_get(s->host, door, s->transform);
    return luggage && luggage->arriving && there &&
           tn_vec2_length(tn_vec2_sub(luggage->arrived_at, there->position)) <=
               reach(s, walker) + reach(s, door);
}

static void step_through(state *s, tn_entity door, tn_entity walker) {
    const portal *to = tn_get(s->host, door, s->portal);
    const persistent *luggage = to ? tn_get(s->host, walker, s->persistent) : NULL;
    const player *avatar = to ? tn_get(s->host, walker, s->player) : NULL;
    tn_entity_info info;
    if ((!luggage && !avatar) || has_just_arrived_on(s, walker, door) || !tn_inspect(s->host, door, &info))
        return;

    const journey j = {*to, avatar ? avatar->index : luggage->player};
    if (tn_player_scene(s->host, (uint32_t)j.player).index != info.scene.index ||
        !leads(s, walker, info.scene, j.player))
        return;
    tn_error error;
    if (!travel(s, &j, &error)) tn_log(s->host, TN_NOTICE, "The way is shut: %s", error.message);
}

static void touch(void *self, const tn_schema *schema, const void *event) {
    const tn_touch *pair = event;
    (void)schema;
    step_through(self, pair->a, pair->b);
    step_through(self, pair->b, pair->a);
}

static void finish_arriving(void *self, const tn_batch *batch, double dt) {
    persistent *all = batch->columns[0];
    (void)self, (void)dt;
    for (uint32_t i = 0; i < batch->count; i++) all[i].arriving -= all[i].arriving > 0;
}

static bool go_to_scene(void *self, const tn_invocation *call) {
    return travel(self, call->arguments, call->error);
}

static bool reset_scene(void *self, const tn_invocation *call) {
    state *s = self;
    const tn_name id = ((const portal *)call->arguments)->scene;
    const tn_scene scene = id ? tn_open_scene(s->host, id, call->error) : call->context.scene;
    if (!scene.index) return false;
    gather_party(s, scene, -1);
    tn_remove(s->host, s->party.items, s->party.count);
    tn_refill_scene(s->host, scene);
    return true;
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    *(state *)self = (state){
        .host = host,
        .player = tn_component_named(host, "player"),
        .persistent = tn_component_named(host, "persistent"),
        .portal = tn_component_named(host, "portal"),
        .transform = tn_component_named(host, "transform"),
        .attach = tn_component_named(host, "attach"),
        .collider = tn_component_named(host, "collider"),
        .screen = tn_component_named(host, "screen"),
    };
    return true;
}

static void destroy(void *self) { free(((state *)self)->party.items); }

#define PLAYER_NUMBER .flags = TN_MIN | TN_MAX, .max = TN_MAX_PLAYERS - 1

static const tn_field player_fields[] = {
    {TN_FIELD(player, index, TN_INT), PLAYER_NUMBER, .doc = "Which player it is, from 0."},
    {0},
};

static const tn_field persistent_fields[] = {
    {TN_FIELD(persistent, player, TN_INT), PLAYER_NUMBER,
     .doc = "Whom it travels with, unless it is a player."},
    {TN_FIELD(persistent, left_at, TN_MAP), .element = &position_field,
     .doc = "Where it last stood in each scene."},
    {TN_FIELD(persistent, arrived_at, TN_VEC2), .doc = "Where it came into this scene."},
    {TN_FIELD(persistent, arriving, TN_INT), .flags = TN_MIN,
     .doc = "Ticks for which the portals there let it be."},
    {0},
};

static const tn_field portal_fields[] = {
    {TN_FIELD(portal, scene, TN_REF), .flags = TN_REQUIRED, .kind = "scene", .doc = "Where it leads."},
    {TN_FIELD(portal, at, TN_REF), .within = "scene", .doc = "The entity there at which to arrive."},
    {0},
};

static const tn_schema components[] = {
    {.name = "player", .doc = "Marks the entity that a player is.", TN_STRUCT(player, player_fields)},
    {.name = "persistent",
     .doc = "Goes with a player from scene to scene.",
     TN_STRUCT(persistent, persistent_fields)},
    {.name = "portal",
     .doc = "Takes a player who touches it to a scene.",
     TN_STRUCT(portal, portal_fields),
     .implies = (const char *const[]){"collider", NULL}},
    {0},
};

static const tn_field journey_fields[] = {
    {.name = "id",
     .type = TN_REF,
     .offset = offsetof(journey, to.scene),
     .flags = TN_REQUIRED,
     .kind = "scene"},
    {.name = "at",
     .type = TN_NAME,
     .offset = offsetof(journey, to.at),
     .doc = "The entity at which to arrive."},
    {TN_FIELD(journey, player, TN_INT), PLAYER_NUMBER},
    {0},
};

static const tn_field reset_fields[] = {{TN_FIELD(portal, scene, TN_REF), .kind = "scene"}, {0}};

static const tn_function functions[] = {
    {
        .name = "scene",
        .doc = "Takes a player to a scene, and joins one who has not joined.",
        .flags = TN_FOR_CONSOLE | TN_FOR_SCRIPTS | TN_RECORDED,
        .arguments = {TN_STRUCT(journey, journey_fields)},
        .run = go_to_scene,
    },
    {
        .name = "reset_scene",
        .doc = "Puts a scene back as it is defined, but for those who travel. By default, the caller's.",
        .flags = TN_FOR_CONSOLE | TN_FOR_SCRIPTS | TN_RECORDED,
        .arguments = {TN_STRUCT(portal, reset_fields)},
        .run = reset_scene,
    },
    {0},
};

static const tn_listener listeners[] = {
    {"player_moved", follow_player}, {"restored", catch_up}, {"touch", touch}, {0}};

static const tn_system systems[] = {
    {.name = "arrive", .phase = TN_PHASE_REACT, .components = {"persistent"}, .each = finish_arriving},
    {0},
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "travel",
    .doc = "Players, portals and what goes through them.",
    .self_size = sizeof(state),
    .components = components,
    .systems = systems,
    .listeners = listeners,
    .functions = functions,
    .create = create,
    .destroy = destroy,
};
