// Each player's stack of scopes. It is in the world, so that a game saved in a car is loaded in a car.
#include "input.h"

typedef struct pushed {
    int64_t player;
    tn_name scope;
} pushed;

typedef struct stacks {
    TN_ARRAY(pushed) pushed; // All players' together, the latest last. A player has a scope once at most.
} stacks;

static const tn_field pushed_fields[] = {
    {TN_FIELD(pushed, player, TN_INT)}, {TN_FIELD(pushed, scope, TN_NAME)}, {0}};
static const tn_schema pushed_schema = {.name = "pushed", TN_STRUCT(pushed, pushed_fields)};

static const tn_field stacks_fields[] = {
    {TN_FIELD(stacks, pushed, TN_LIST),
     .element = &(const tn_field){.type = TN_RECORD, .schema = &pushed_schema}},
    {0},
};

const tn_schema input_components[] = {
    {.name = "input_scopes", .flags = TN_INTERNAL, TN_STRUCT(stacks, stacks_fields)},
    {0},
};

static stacks *stacks_of(const input *in) { return tn_get(in->host, in->host->game->entity, in->scopes); }

// A scope whose mod has gone is passed over, so that the player is not left with no controls.
void find_live_scopes(input *in, uint32_t player, live_scopes *live) {
    const binding_table *table = current_bindings(in);
    const stacks *s = stacks_of(in);
    live->count = 0;
    live->all = 1U << SCOPE_ALWAYS;
    for (uint32_t i = s ? s->pushed.count : 0; i-- > 0;) {
        const uint32_t index = find_scope(table, s->pushed.items[i].scope);
        if (s->pushed.items[i].player != player || index == MAX_SCOPES || index == SCOPE_GAME) continue;
        if (live->all & UINT64_C(1) << index) continue;
        live->all |= live->layers[live->count++] = UINT64_C(1) << index;
        if (!table->scopes.items[index].see_through) return;
    }
    live->all |= live->layers[live->count++] = 1U << SCOPE_GAME;
}

tn_name top_scope(input *in, uint32_t player) {
    live_scopes live;
    find_live_scopes(in, player, &live);
    return in->bindings.scopes.items[__builtin_ctzll(live.layers[0])].name;
}

static bool check_scope(input *in, tn_name name, tn_error *error) {
    const uint32_t index = find_scope(current_bindings(in), name);
    if (index == MAX_SCOPES) {
        return tn_fail(error, TN_ERROR_MISSING,
                       "there is no scope \"%.60s\"; list it under \"scopes\" in an input file",
                       tn_text(name));
    }
    return index > SCOPE_ALWAYS ||
           tn_fail(error, TN_ERROR_DATA, "the scope \"%s\" is never pushed or popped", name);
}

bool pop_scope(input *in, uint32_t player, tn_name name, tn_error *error) {
    if (name && !check_scope(in, name, error)) return false;
    if (!name) name = top_scope(in, player);
    stacks *s = stacks_of(in);
    if (!s) return true;
    uint32_t kept = 0;
    for (const pushed *p = s->pushed.items; p != s->pushed.items + s->pushed.count; p++) {
        if (p->player != player || p->scope != name) s->pushed.items[kept++] = *p;
    }
    s->pushed.count = kept;
    return true;
}

bool push_scope(input *in, uint32_t player, tn_name name, tn_error *error) {
    if (!check_scope(in, name, error) || !pop_scope(in, player, name, error)) return false;
    stacks *s = tn_add(in->host, in->host->game->entity, in->scopes);
    TN_APPEND(&s->pushed, (pushed){player, name});
    return true;
}

bool desk_uses(input *in, uint32_t code) {
    live_scopes live;
    find_live_scopes(in, in->devices.all[DESK].player, &live);
    for (const binding *b = in->bindings.all.items; b < in->bindings.all.items + in->bindings.all.count;
         b++) {
        for (role r = 0; b->scopes & live.all && r < ROLE_COUNT; r++) {
            for (const uint16_t *bound = b->controls[r]; *bound; bound++) {
                if (*bound == code || whole_of(*bound) == code) return true;
            }
        }
    }
    return false;
}
