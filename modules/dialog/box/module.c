// The dialog box: shows a conversation, and turns its pages by the talking player's actions.
#include "box.h"

typedef enum intent { INTENT_NONE, INTENT_TURN, INTENT_LEAVE } intent;

// The "dialog_box" component, which the game's entity has while a conversation is open.
typedef struct box_state {
    int64_t player, cursor;
    uint32_t intent; // Carried out a tick after its press, so that the world, once resumed, sees no press.
} box_state;

typedef struct box {
    const tn_host *host;
    tn_dialog dialog;
    tn_render render;
    tn_component component;
    tn_name up, down, confirm, cancel;
    tn_arena scratch;
} box;

static box_state *find_state(const box *b) { return tn_get(b->host, b->host->game->entity, b->component); }

static bool read_page(box *b, tn_dialog_page *page) {
    tn_arena_reset(&b->scratch);
    return tn_dialog_read(b->dialog, &b->scratch, page);
}

// The choices may have become fewer since the cursor moved.
static uint32_t cursor_on(const tn_dialog_page *page, const box_state *state) {
    return state->cursor < page->choice_count ? (uint32_t)state->cursor : 0;
}

static bool pressed(const box *b, const box_state *state, tn_name action) {
    return tn_was_pressed(tn_action_of(b->host, (uint32_t)state->player, action));
}

static void carry_out(const box *b, box_state *state, const tn_dialog_page *page) {
    const uint32_t choice = page->choice_count ? cursor_on(page, state) + 1 : 0;
    if (state->intent == INTENT_LEAVE) tn_dialog_end(b->dialog);
    else tn_dialog_turn(b->dialog, choice);
    state->intent = INTENT_NONE;
    state->cursor = 0;
}

static void read_actions(const box *b, box_state *state, const tn_dialog_page *page) {
    const uint32_t count = page->choice_count;
    if (count && pressed(b, state, b->down)) state->cursor = (cursor_on(page, state) + 1) % count;
    if (count && pressed(b, state, b->up)) state->cursor = (cursor_on(page, state) + count - 1) % count;
    if (pressed(b, state, b->confirm)) state->intent = INTENT_TURN;
    if (pressed(b, state, b->cancel)) state->intent = INTENT_LEAVE;
}

static void operate(void *self, tn_scene scene, double dt) {
    (void)scene, (void)dt;
    box *b = self;
    box_state *state = find_state(b);
    tn_dialog_page page;
    if (!state || !read_page(b, &page)) return;
    if (state->intent != INTENT_NONE) carry_out(b, state, &page);
    if (read_page(b, &page)) read_actions(b, state, &page);
}

static void draw(void *self, tn_scene scene, double dt) {
    (void)dt;
    box *b = self;
    const box_state *state = find_state(b);
    if (!state || tn_player_scene(b->host, (uint32_t)state->player).index != scene.index) return;
    const tn_game *game = b->host->game;
    tn_dialog_page page;
    if (!read_page(b, &page)) return;
    draw_box(b->render, &page, cursor_on(&page, state), (double)game->tick * game->tick_seconds);
}

static void open_box(void *self, const tn_schema *schema, const void *event) {
    (void)schema;
    const box *b = self;
    const tn_game *game = b->host->game;
    box_state *state = tn_add(b->host, game->entity, b->component);
    *state = (box_state){.player = ((const tn_talk_event *)event)->player};
}

static void close_box(void *self, const tn_schema *schema, const void *event) {
    (void)schema, (void)event;
    const box *b = self;
    tn_drop(b->host, b->host->game->entity, b->component);
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    box *b = self;
    b->host = host;
    b->component = tn_component_named(host, "dialog_box");
    b->up = tn_intern(host, "up");
    b->down = tn_intern(host, "down");
    b->confirm = tn_intern(host, "confirm");
    b->cancel = tn_intern(host, "cancel");
    return true;
}

static void destroy(void *self) { tn_arena_free(&((box *)self)->scratch); }

static const tn_dialog_view_api api = {.size = sizeof api};

static const tn_offer offers[] = {{TN_DIALOG_VIEW_ID, &api}, {0}};

static const tn_need needs[] = {TN_NEED_DIALOG(box, dialog), TN_NEED_RENDER(box, render), {0}};

static const char *const intents[] = {"none", "turn", "leave", NULL};

static const tn_field state_fields[] = {
    {TN_FIELD(box_state, player, TN_INT), .flags = TN_MIN | TN_MAX, .max = TN_MAX_PLAYERS - 1,
     .doc = "Whose actions turn the pages."},
    {TN_FIELD(box_state, cursor, TN_INT), .flags = TN_MIN, .doc = "The marked choice, from 0."},
    {TN_FIELD(box_state, intent, TN_ENUM), .choices = intents,
     .doc = "What the last tick's press asked for."},
    {0},
};

static const tn_schema components[] = {
    {"dialog_box", "The open dialog box.", TN_STRUCT(box_state, state_fields), .flags = TN_INTERNAL},
    {0},
};

static const tn_system systems[] = {
    {.name = "operate", .phase = TN_PHASE_MENU, .order = TN_ORDER_DIALOG_VIEW, .run = operate},
    {.name = "draw", .phase = TN_PHASE_DRAW, .run = draw},
    {0},
};

static const tn_listener listeners[] = {{"talk_began", open_box}, {"talk_ended", close_box}, {0}};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "dialog-box",
    .doc = "Shows conversations.",
    .self_size = sizeof(box),
    .offers = offers,
    .needs = needs,
    .components = components,
    .systems = systems,
    .listeners = listeners,
    .create = create,
    .destroy = destroy,
};
