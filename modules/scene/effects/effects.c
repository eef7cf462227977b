// Flashes and fades, of an entity and of the screen. Each is a level that moves to a goal in the simulation,
// so it is saved and replayed, and a script can wait for its end. Entities' are drawn through look.h.
#include <tenon/look.h>

enum { FLASH, FADE, SCREEN_FADE, SCREEN_FLASH, KINDS };
enum { LAYER_VEIL = TN_LAYER_MENU - 2 }; // Over a HUD, and under the sticks of a touch screen.

typedef struct effects {
    const tn_host *host;
    tn_render render;
    tn_component components[KINDS];
} effects;

typedef struct ended {
    tn_entity entity;
} ended;

static const tn_field ended_fields[] = {
    {TN_FIELD(ended, entity, TN_ENTITY), .doc = "That has the fade, or asked for it."}, {0}};

static const tn_schema events[] = {
    {.name = "faded", .doc = "An entity's fade has reached its goal.", TN_STRUCT(ended, ended_fields)},
    {.name = "screen_faded",
     .doc = "A fade of the screen has reached its goal.",
     TN_STRUCT(ended, ended_fields)},
    {0},
};

typedef struct veil {
    tn_fading fading;
    tn_entity tell;
} veil;

// Returns true as it arrives.
static bool advance(tn_fading *f, double dt) {
    if (f->seconds <= 0) return false;
    const bool arrives = f->seconds < dt + 1e-9; // However the ticks' lengths were rounded.
    f->level = arrives ? f->to : f->level + (f->to - f->level) * dt / f->seconds;
    f->seconds = arrives ? 0 : f->seconds - dt;
    return arrives;
}

static void advance_flashes(void *self, const tn_batch *batch, double dt) {
    (void)self;
    tn_fading *flashes = batch->columns[0];
    for (uint32_t i = 0; i < batch->count; i++) advance(&flashes[i], dt);
}

static void advance_fades(void *self, const tn_batch *batch, double dt) {
    const effects *e = self;
    tn_fading *fades = batch->columns[0];
    for (uint32_t i = 0; i < batch->count; i++) {
        if (advance(&fades[i], dt)) tn_emit(e->host, &events[0], &(ended){batch->entities[i]}, 1);
    }
}

static void advance_veil(const effects *e, veil *v, tn_entity owner, double dt) {
    if (!v || !advance(&v->fading, dt)) return;
    tn_emit(e->host, &events[1], &(ended){v->tell.index ? v->tell : owner}, 1);
}

static void advance_veils(void *self, const tn_batch *batch, double dt) {
    veil *veils = batch->columns[0];
    for (uint32_t i = 0; i < batch->count; i++) advance_veil(self, &veils[i], batch->entities[i], dt);
}

// The game's own go on in a pause.
static void advance_the_games(void *self, tn_scene scene, double dt) {
    (void)scene;
    const effects *e = self;
    const tn_entity game = e->host->game->entity;
    tn_fading *flash = tn_get(e->host, game, e->components[SCREEN_FLASH]);
    if (flash) advance(flash, dt);
    advance_veil(e, tn_get(e->host, game, e->components[SCREEN_FADE]), (tn_entity){0}, dt);
}

static void draw_veil(const effects *e, const tn_view *view, const tn_fading *f) {
    if (!f || !tn_view_is_for(view, f->player)) return;
    const tn_rounded_box box = {tn_screen_pose((tn_vec2){0, 0}, LAYER_VEIL), view->screen_size,
                                .color = tn_thinned(f->color, f->level)};
    tn_render_boxes(e->render, &box, 1);
}

static void draw_veils(void *self, tn_scene scene, double dt) {
    (void)dt;
    const effects *e = self;
    const tn_view view = tn_render_view(e->render);
    for (uint32_t kind = SCREEN_FLASH; kind >= SCREEN_FADE; kind--) {
        const tn_component component = e->components[kind];
        for (tn_batch batch = {.scene = scene, .components = {component}}; tn_next(e->host, &batch);) {
            for (uint32_t i = 0; i < batch.count; i++)
                draw_veil(e, &view, tn_get(e->host, batch.entities[i], component));
        }
        draw_veil(e, &view, tn_get(e->host, e->host->game->entity, component));
    }
}

// The arguments of all four functions, of which each has some.
typedef struct wish {
    tn_entity entity;
    double opacity, seconds;
    tn_color color;
} wish;

// With no time at all it still takes a tick, so that its end is announced.
static tn_fading *start(const effects *e, const tn_invocation *call, tn_entity entity, uint32_t kind) {
    const wish *w = call->arguments;
    tn_fading *f = tn_add(e->host, entity, e->components[kind]);
    if (!f) {
        tn_fail(call->error, TN_ERROR_MISSING, "the entity is gone");
        return NULL;
    }
    f->to = w->opacity;
    f->seconds = fmax(w->seconds, e->host->game->tick_seconds);
    if (kind == FLASH || kind == SCREEN_FLASH) f->level = 1;
    if (w->color.a) f->color = w->color;
    return f;
}

static bool flash(void *self, const tn_invocation *call) {
    return start(self, call, ((const wish *)call->arguments)->entity, FLASH);
}

static bool fade(void *self, const tn_invocation *call) {
    return start(self, call, ((const wish *)call->arguments)->entity, FADE);
}

static bool flash_screen(void *self, const tn_invocation *call) {
    return start(self, call, ((const effects *)self)->host->game->entity, SCREEN_FLASH);
}

static bool fade_screen(void *self, const tn_invocation *call) {
    veil *v = (veil *)start(self, call, ((const effects *)self)->host->game->entity, SCREEN_FADE);
    if (v) v->tell = ((const wish *)call->arguments)->entity;
    return v;
}

// clang-format off
#define FRACTION TN_MIN | TN_MAX, .max = 1
#define LEVEL(called) {called, TN_FLOAT, offsetof(tn_fading, level), "How strong it is now, from 0 to 1.", TN_STATE | FRACTION}
#define GOAL {TN_FIELD(tn_fading, to, TN_FLOAT), .flags = TN_STATE | FRACTION, .doc = "The opacity that it moves to."}
#define SECONDS {TN_FIELD(tn_fading, seconds, TN_FLOAT), .flags = TN_STATE | TN_MIN, .doc = "Until it is over. At 0 it stays as it is."}
#define COLOR {TN_FIELD(tn_fading, color, TN_COLOR), .doc = "Its alpha is the most that it covers."}
#define PLAYER {TN_FIELD(tn_fading, player, TN_INT), .flags = TN_MIN | TN_MAX, .min = TN_EVERY_PLAYER, .max = TN_MAX_PLAYERS - 1, \
                .doc = "Whose part of a split screen it covers. -1 is everyone's."}
// clang-format on

static const tn_field flash_fields[] = {COLOR, LEVEL("strength"), SECONDS, {0}};
static const tn_field fade_fields[] = {LEVEL("opacity"), GOAL, SECONDS, {0}};
static const tn_field screen_flash_fields[] = {COLOR, LEVEL("strength"), SECONDS, PLAYER, {0}};
static const tn_field screen_fade_fields[] = {
    COLOR,  LEVEL("opacity"),
    GOAL,   SECONDS,
    PLAYER, {TN_FIELD(veil, tell, TN_ENTITY), .doc = "Hears that it is over. With none, this entity."},
    {0},
};

static const tn_fading white_flash = {.player = TN_EVERY_PLAYER, .color = {255, 255, 255, 255}};

static const tn_schema components[] = {
    [FLASH] = {"flash", "Turns what the entity draws to one colour, and back.",
               TN_STRUCT(tn_fading, flash_fields), .defaults = &white_flash},
    [FADE] = {"fade", "Thins all that the entity draws.", TN_STRUCT(tn_fading, fade_fields),
              .defaults = &(const tn_fading){.level = 1}},
    [SCREEN_FADE] = {"screen_fade", "Veils the game, but not its menus.", TN_STRUCT(veil, screen_fade_fields),
                     .defaults =
                         &(const veil){.fading = {.player = TN_EVERY_PLAYER, .color = {0, 0, 0, 255}}}},
    [SCREEN_FLASH] = {"screen_flash", "Lights up the game, but not its menus.",
                      TN_STRUCT(tn_fading, screen_flash_fields), .defaults = &white_flash},
    {0},
};

static const tn_field flash_arguments[] = {
    {TN_FIELD(wish, entity, TN_ENTITY), .flags = TN_REQUIRED},
    {TN_FIELD(wish, seconds, TN_FLOAT), .flags = TN_MIN, .doc = "That it takes to die away."},
    {TN_FIELD(wish, color, TN_COLOR), .doc = "With none, that of the last flash, or white."},
    {0},
};

static const tn_field fade_arguments[] = {
    {TN_FIELD(wish, entity, TN_ENTITY), .flags = TN_REQUIRED},
    {TN_FIELD(wish, opacity, TN_FLOAT), .flags = TN_REQUIRED | FRACTION, .doc = "0 is gone, and 1 whole."},
    {TN_FIELD(wish, seconds, TN_FLOAT), .flags = TN_MIN},
    {0},
};

static const tn_field fade_screen_arguments[] = {
    {TN_FIELD(wish, opacity, TN_FLOAT), .flags = TN_REQUIRED | FRACTION,
     .doc = "Of the veil: 1 hides the game."},
    {TN_FIELD(wish, seconds, TN_FLOAT), .flags = TN_MIN},
    {TN_FIELD(wish, color, TN_COLOR), .doc = "With none, that of the last fade, or black."},
    {TN_FIELD(wish, entity, TN_ENTITY), .doc = "Hears screen_faded."},
    {0},
};

static const wish brief = {.seconds = 0.2};
static const wish slow = {.seconds = 0.5};
enum { FOR_ALL = TN_FOR_SCRIPTS | TN_FOR_CONSOLE | TN_RECORDED };

static const tn_function functions[] = {
    {"flash",
     "Flashes an entity.",
     FOR_ALL,
     {TN_STRUCT(wish, flash_arguments), .defaults = &brief},
     .run = flash},
    {"fade",
     "Fades an entity in or out.",
     FOR_ALL,
     {TN_STRUCT(wish, fade_arguments), .defaults = &slow},
     .run = fade},
    {"flash_screen",
     "Flashes the screen.",
     FOR_ALL,
     {TN_STRUCT(wish, flash_arguments + 1), .defaults = &brief},
     .run = flash_screen},
    {"fade_screen",
     "Draws a veil over the game, or lifts it, from scene to scene.",
     FOR_ALL,
     {TN_STRUCT(wish, fade_screen_arguments), .defaults = &slow},
     .run = fade_screen},
    {0},
};

// Before scripts, so that the frame after one starts a flash shows it in full.
static const tn_system systems[] = {
    {"advance_screen_effects", TN_PHASE_MENU, .run = advance_the_games},
    {"advance_flashes", TN_PHASE_THINK, -1000, {"flash"}, .each = advance_flashes},
    {"advance_fades", TN_PHASE_THINK, -1000, {"fade"}, .each = advance_fades},
    {"advance_screen_flashes", TN_PHASE_THINK, -1000, {"screen_flash"}, .each = advance_flashes},
    {"advance_screen_fades", TN_PHASE_THINK, -1000, {"screen_fade"}, .each = advance_veils},
    {"draw_veils", TN_PHASE_DRAW, .run = draw_veils},
    {0},
};

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    effects *e = self;
    e->host = host;
    for (uint32_t kind = 0; kind < KINDS; kind++)
        e->components[kind] = tn_component_named(host, components[kind].name);
    return true;
}

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "effects",
    .doc = "Flashes and fades entities and the screen.",
    .self_size = sizeof(effects),
    .needs = (const tn_need[]){TN_NEED_RENDER(effects, render), {0}},
    .components = components,
    .events = events,
    .systems = systems,
    .functions = functions,
    .create = create,
};
