// Each tick: works out every player's actions from their devices, their scopes and the bindings.
#include "input.h"

// One player's turn.
typedef struct reading {
    input *in;
    uint32_t player;
    double dt;
    bool shadowed[TN_CONTROL_COUNT]; // Used by a scope higher in the stack.
    bool sees_shadowed;
} reading;

// Keeps the direction, and stretches the lengths from `dead_zone` to 1 over those from 0 to 1.
static tn_vec2 past_dead_zone(tn_vec2 v, double dead_zone) {
    const double length = tn_vec2_length(v);
    if (length <= dead_zone) return (tn_vec2){0};
    const double stretched = fmin(1, (length - dead_zone) / (1 - dead_zone));
    return (tn_vec2){v.x / length * stretched, v.y / length * stretched};
}

static bool is_shadowed(const reading *r, uint32_t code) {
    for (; code && !r->sees_shadowed; code = whole_of(code)) {
        if (r->shadowed[code]) return true;
    }
    return false;
}

// Of a control on all of the player's devices, the one that is moved furthest.
static tn_vec2 value_of(const reading *r, uint32_t code, bool as_button) {
    tn_vec2 best = {0};
    for (uint32_t from = 0; from < r->in->hands.device_count && !is_shadowed(r, code); from++) {
        if (r->in->devices.all[from].player != r->player) continue;
        const control *c = &r->in->hands.controls[from][code];
        tn_vec2 v = {as_button ? (float)c->down_in_tick : c->in_tick, 0};
        if (sort_of(code) & (SORT_STICK | SORT_MOTION)) v = (tn_vec2){c[STICK_X].in_tick, c[STICK_Y].in_tick};
        if (tn_vec2_dot(v, v) > tn_vec2_dot(best, best)) best = v;
    }
    return best;
}

static tn_vec2 strongest(const reading *r, const binding *b, role part) {
    tn_vec2 best = {0};
    for (const uint16_t *code = b->controls[part]; *code; code++) {
        if (sort_of(*code) == SORT_MOTION) continue;
        const tn_vec2 v = value_of(r, *code, b->declared.kind == KIND_BUTTON);
        if (tn_vec2_dot(v, v) > tn_vec2_dot(best, best)) best = v;
    }
    return best;
}

// At most 1 long. A stick's dead zone is round, whether it is bound whole or by its halves. An axis's two
// directions may be two pedals, so each has its own.
static tn_vec2 pushed(const reading *r, const binding *b) {
    const double dead_zone = b->declared.dead_zone;
    const bool is_axis = b->declared.kind == KIND_AXIS;
    double ways[ROLE_COUNT];
    for (role part = ROLE_UP; part < ROLE_COUNT; part++)
        ways[part] = past_dead_zone(strongest(r, b, part), is_axis ? dead_zone : 0).x;
    const tn_vec2 directions = {ways[ROLE_RIGHT] - ways[ROLE_LEFT], ways[ROLE_DOWN] - ways[ROLE_UP]};
    const tn_vec2 whole = past_dead_zone(strongest(r, b, ROLE_WHOLE), dead_zone);
    return past_dead_zone(tn_vec2_add(past_dead_zone(directions, is_axis ? 0 : dead_zone), whole), 0);
}

// With no trigonometry, so that what should be zero is exactly that.
static tn_vec2 snapped(tn_vec2 v, int64_t ways) {
    const double length = tn_vec2_length(v);
    const bool is_level = fabs(v.x) >= fabs(v.y);
    const double slope = is_level ? fabs(v.y / v.x) : fabs(v.x / v.y);
    if (ways == 8 && slope > M_SQRT2 - 1)
        return (tn_vec2){copysign(length * M_SQRT1_2, v.x), copysign(length * M_SQRT1_2, v.y)};
    return is_level ? (tn_vec2){copysign(length, v.x), 0} : (tn_vec2){0, copysign(length, v.y)};
}

// Moves a part of the way to `target`, and takes the time from `*seconds`.
static tn_vec2 approach(tn_vec2 from, tn_vec2 target, double ramp, double *seconds) {
    const tn_vec2 way = tn_vec2_sub(target, from);
    const double needed = tn_vec2_length(way) * ramp;
    const double given = *seconds;
    *seconds = fmax(0, given - needed);
    return needed <= given + 1e-9 ? target : tn_vec2_add(from, tn_vec2_scale(way, given / needed));
}

// A reversal falls to rest before it rises again.
static tn_vec2 ramped(const declaration *d, tn_vec2 from, tn_vec2 target, double seconds) {
    if (!d->ramp_up && !d->ramp_down) return target;
    if (tn_vec2_dot(from, target) < 0) {
        from = approach(from, (tn_vec2){0}, d->ramp_down, &seconds);
        if (tn_is_down(from)) return from;
    }
    const bool falls = tn_vec2_length(target) < tn_vec2_length(from) - 1e-9;
    return approach(from, target, falls ? d->ramp_down : d->ramp_up, &seconds);
}

static tn_vec2 motion(const reading *r, const binding *b) {
    const input_settings *settings = &r->in->settings;
    tn_vec2 sum = tn_vec2_scale(pushed(r, b), b->declared.speed * r->dt);
    for (const uint16_t *code = b->controls[ROLE_WHOLE]; *code; code++) {
        const double gain = *code == TN_MOUSE_MOTION ? settings->mouse_speed : settings->gyro_speed * r->dt;
        if (sort_of(*code) == SORT_MOTION)
            sum = tn_vec2_add(sum, tn_vec2_scale(value_of(r, *code, false), gain));
    }
    return (tn_vec2){sum.x, settings->invert_y ? 0 - sum.y : sum.y};
}

// Each tick, since the world moves under a pointer that is still.
static tn_vec2 pointed_place(const reading *r) {
    const input *in = r->in;
    if (r->player != in->devices.all[DESK].player || !in->has_pointed || !in->render.slot)
        return (tn_vec2){0};
    const tn_view view = tn_render_view_of(in->render, r->player);
    return tn_view_to_world(&view, in->pointed);
}

static tn_vec2 action_value(const reading *r, const binding *b, momentum *m) {
    switch (b->declared.kind) {
    case KIND_POINTER: return pointed_place(r);
    case KIND_MOTION: return motion(r, b);
    case KIND_BUTTON: {
        const tn_vec2 value = strongest(r, b, ROLE_WHOLE);
        m->asleep &= tn_is_down(value);
        return m->asleep ? (tn_vec2){0} : value;
    }
    default: {
        tn_vec2 target = pushed(r, b);
        if (b->declared.snap && tn_is_down(target)) target = snapped(target, b->declared.snap);
        return m->value = ramped(&b->declared, m->value, target, r->dt);
    }
    }
}

static void shadow(reading *r, const binding_table *table, uint64_t scopes) {
    for (const binding *b = table->all.items; b < table->all.items + table->all.count; b++) {
        for (role part = 0; b->scopes & scopes && part < ROLE_COUNT; part++) {
            for (const uint16_t *code = b->controls[part]; *code; code++) r->shadowed[*code] = true;
        }
    }
}

// A button that is down while it cannot be seen sleeps until it is up. Otherwise the key that gets into a
// car would at once get out of it again.
static void set_action(reading *r, const binding *b, momentum *m, bool is_live) {
    const bool is_button = b->declared.kind == KIND_BUTTON;
    const tn_vec2 value = is_live ? action_value(r, b, m) : (tn_vec2){0};
    if (tn_is_down(value)) {
        tn_set_action(r->in->host, r->player, b->name, value);
        return;
    }
    r->sees_shadowed = true;
    *m = (momentum){.asleep = is_button && tn_is_down(strongest(r, b, ROLE_WHOLE))};
    r->sees_shadowed = false;
}

static void read_player(input *in, uint32_t player, double dt) {
    const binding_table *table = &in->bindings;
    const bool has_joined = tn_player_scene(in->host, player).index;
    const bool rests = in->taken & TN_TAKE_ALL;
    reading r = {in, player, dt, .sees_shadowed = false};
    live_scopes live;
    find_live_scopes(in, player, &live);
    TN_RESERVE(&in->momenta, (player + 1) * table->all.count);
    momentum *momenta = in->momenta.items + (size_t)player * table->all.count;

    uint64_t done = 0;
    for (uint32_t layer = 0; layer <= live.count; layer++) { // The last is for those that are not live.
        const uint64_t scopes = layer < live.count ? live.layers[layer] | 1U << SCOPE_ALWAYS : UINT64_MAX;
        for (uint32_t i = 0; i < table->all.count; i++) {
            const binding *b = &table->all.items[i];
            if (!(b->scopes & scopes) || b->scopes & done) continue;
            const bool is_heard =
                (has_joined || b->declared.before_joining) && (!rests || b->declared.kind == KIND_POINTER);
            set_action(&r, b, &momenta[i], layer < live.count && is_heard);
        }
        done |= scopes;
        if (layer + 1 < live.count) shadow(&r, table, live.layers[layer]);
    }
}

void set_actions(void *self, tn_scene scene, double dt) {
    (void)scene;
    input *in = self;
    const binding_table *table = current_bindings(in);
    hands_sample(&in->hands);
    uint64_t players = 0;
    for (uint32_t from = 0; from < in->hands.device_count || from == DESK; from++) {
        const uint32_t player = in->devices.all[from].player;
        if (!(players >> player & 1)) read_player(in, player, dt);
        players |= UINT64_C(1) << player;
    }
    for (uint32_t i = 0; i < in->holds.count; i++) {
        const hold *h = &in->holds.items[i];
        if (is_action(table, h->action)) tn_set_action(in->host, h->player, h->action, h->value);
    }
}

void rest_actions(input *in) {
    const binding_table *table = current_bindings(in);
    for (uint32_t i = 0; i < in->momenta.capacity; i++) {
        const reading r = {in, i / table->all.count, .sees_shadowed = true};
        const binding *b = &table->all.items[i % table->all.count];
        in->momenta.items[i] = (momentum){.asleep = tn_is_down(strongest(&r, b, ROLE_WHOLE))};
    }
}
