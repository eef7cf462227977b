// Turns the devices' events into intents, gestures and typing, and keeps from the game those that are the
// UI's.
#include "ui.h"

enum { MAX_WAITING = 256 };

static const tn_vec2 nowhere = {-1, -1};

static const struct meaning {
    intent intent;
    uint16_t controls[6];
} meanings[] = {
    {INTENT_UP, {TN_KEY_UP, TN_KEY_W, TN_PAD_UP, TN_PAD_LEFT_STICK_UP, TN_JOY_UP}},
    {INTENT_DOWN, {TN_KEY_DOWN, TN_KEY_S, TN_PAD_DOWN, TN_PAD_LEFT_STICK_DOWN, TN_JOY_DOWN}},
    {INTENT_LEFT, {TN_KEY_LEFT, TN_KEY_A, TN_PAD_LEFT, TN_PAD_LEFT_STICK_LEFT, TN_JOY_LEFT}},
    {INTENT_RIGHT, {TN_KEY_RIGHT, TN_KEY_D, TN_PAD_RIGHT, TN_PAD_LEFT_STICK_RIGHT, TN_JOY_RIGHT}},
    {INTENT_NEXT, {TN_KEY_TAB}},
    {INTENT_PAGE_UP, {TN_KEY_PAGE_UP, TN_PAD_RIGHT_STICK_UP}},
    {INTENT_PAGE_DOWN, {TN_KEY_PAGE_DOWN, TN_PAD_RIGHT_STICK_DOWN}},
    {INTENT_TAB_BEFORE, {TN_KEY_LEFT_BRACKET, TN_PAD_LEFT_BUMPER}},
    {INTENT_TAB_AFTER, {TN_KEY_RIGHT_BRACKET, TN_PAD_RIGHT_BUMPER}},
    {INTENT_CONFIRM, {TN_KEY_ENTER, TN_KEYPAD_ENTER, TN_KEY_SPACE, TN_KEY_E, TN_PAD_A, TN_JOY_BUTTON}},
    {INTENT_BACK, {TN_KEY_ESCAPE, TN_MOUSE_BACK, TN_PAD_B, TN_JOY_BUTTON + 1}},
};

static const uint16_t editing_keys[] = {
    [EDIT_LEFT] = TN_KEY_LEFT, [EDIT_RIGHT] = TN_KEY_RIGHT,     [EDIT_HOME] = TN_KEY_HOME,
    [EDIT_END] = TN_KEY_END,   [EDIT_ERASE] = TN_KEY_BACKSPACE, [EDIT_DELETE] = TN_KEY_DELETE,
};

static const struct meaning *meaning_of(const tn_input_event *event) {
    for (uint32_t i = 0; event->type == TN_INPUT_CONTROL && i < TN_COUNT(meanings); i++) {
        for (uint32_t j = 0; j < TN_COUNT(meanings[i].controls); j++) {
            if (meanings[i].controls[j] == event->control) return &meanings[i];
        }
    }
    return NULL;
}

static bool is_press(const tn_input_event *event) { return event->flags & (TN_PRESSED | TN_REPEATED); }

static bool is_mouse_button(const tn_input_event *event) {
    return event->type == TN_INPUT_CONTROL && event->control >= TN_MOUSE_LEFT &&
           event->control <= TN_WHEEL_RIGHT;
}

static void edit_by_key(ui *u, const tn_input_event *event) {
    for (uint32_t what = 0; what < TN_COUNT(editing_keys); what++) {
        if (event->control == editing_keys[what]) edit_text(&u->editor, what);
    }
    const uint16_t key = event->control;
    const bool moves = key == TN_KEY_TAB || key == TN_KEY_UP || key == TN_KEY_DOWN;
    const bool enters = (key == TN_KEY_ENTER || key == TN_KEYPAD_ENTER) && event->flags & TN_PRESSED;
    if (moves || enters || key == TN_KEY_ESCAPE) end_editing(u, key != TN_KEY_ESCAPE);
    if (moves) obey(u, meaning_of(event)->intent);
}

// A key that is held goes on moving, but presses only once.
static void hear_press(ui *u, const tn_input_event *event) {
    const struct meaning *meant = meaning_of(event);
    const node *edited = find_node(u, u->editor.id);
    if (edited && event->control < TN_MOUSE_LEFT) {
        edit_by_key(u, event);
    } else if (!meant || (meant->intent >= INTENT_CONFIRM && !(event->flags & TN_PRESSED))) {
        return;
    } else if (edited && (!modal_sheet(u) || edited->sheet == modal_sheet(u))) {
        end_editing(u, meant->intent != INTENT_BACK);
    } else {
        obey(u,
             meant->intent == INTENT_NEXT && event->flags & TN_WITH_SHIFT ? INTENT_PREVIOUS : meant->intent);
    }
}

// Only the first finger down counts, and once it is up it hovers over nothing.
static void hear_touch(ui *u, const tn_input_event *event) {
    const bool idle = u->pointer.gesture == GESTURE_NONE;
    if (event->type == TN_INPUT_TOUCH_DOWN ? !idle : idle || event->id != u->finger) return;
    u->finger = event->id;
    move_pointer(u, (tn_vec2){event->x, event->y});
    if (event->type == TN_INPUT_TOUCH_DOWN) press_pointer(u);
    if (event->type != TN_INPUT_TOUCH_UP) return;
    release_pointer(u);
    move_pointer(u, nowhere);
}

// A new window reports a mouse that has not moved, which should not take the focus from the keys.
static void hear_mouse(ui *u, tn_vec2 at) {
    if (at.x != u->mouse.x || at.y != u->mouse.y) move_pointer(u, at);
    u->mouse = at;
}

// A mouse that the game has captured points at nothing.
static void hear_click(ui *u, const tn_input_event *event) {
    u->pointer.at = tn_input_pointer(u->input, &(tn_vec2){0}) ? u->mouse : nowhere;
    if (event->flags & TN_PRESSED) press_pointer(u);
    else release_pointer(u);
}

static void hear(ui *u, const tn_input_event *event) {
    build(u);
    switch (event->type) {
    case TN_INPUT_POINTER: hear_mouse(u, (tn_vec2){event->x, event->y}); break;
    case TN_INPUT_WHEEL: turn_wheel(u, event->y); break;
    case TN_INPUT_TEXT: type_text(&u->editor, event->text); break;
    case TN_INPUT_FOCUS: u->pointer.gesture = GESTURE_NONE; break;
    case TN_INPUT_CONTROL:
        if (event->control == TN_MOUSE_LEFT) hear_click(u, event);
        else hear_press(u, event);
        break;
    default: hear_touch(u, event); break;
    }
}

static bool concerns_ui(const ui *u, const tn_input_event *event, const tn_input_event *next) {
    const bool listening = modal_sheet(u) || u->editor.id;
    switch (event->type) {
    case TN_INPUT_POINTER: return !next || next->type != TN_INPUT_POINTER;
    case TN_INPUT_CONTROL:
        if (event->control == TN_MOUSE_LEFT) return event->flags & (TN_PRESSED | TN_RELEASED);
        return listening && is_press(event) && (u->editor.id || meaning_of(event));
    default: return event->type == TN_INPUT_FOCUS || event->type >= TN_INPUT_WHEEL;
    }
}

static void note_device(ui *u, const tn_input_event *event) {
    if (event->type == TN_INPUT_TOUCH_DOWN) u->device = DEVICE_TOUCH;
    else if (event->flags & TN_PRESSED && event->control >= TN_PAD_A) u->device = DEVICE_PAD;
    else if (event->flags & TN_PRESSED && event->control < TN_TOUCH) u->device = DEVICE_KEYS;
}

// Once a request is made, what follows waits for the next frame, and so acts on the game as it then is.
static void hear_in_turn(ui *u, const tn_input_event *event) {
    if (!u->asked && !u->waiting.count) {
        hear(u, event);
    } else if (u->waiting.count < MAX_WAITING) {
        TN_APPEND(&u->waiting, *event);
        u->waiting.items[u->waiting.count - 1].text = event->text ? tn_duplicate(event->text) : NULL;
    }
}

static void hear_waiting(ui *u) {
    while (u->waiting.count && !u->asked) {
        const tn_input_event event = u->waiting.items[0];
        memmove(u->waiting.items, u->waiting.items + 1, --u->waiting.count * sizeof event);
        hear(u, &event);
        free((char *)event.text);
    }
}

void forget_waiting(ui *u) {
    while (u->waiting.count) free((char *)u->waiting.items[--u->waiting.count].text);
}

static void share_out(ui *u, const tn_input_event *event, const tn_input_event *next) {
    const sheet *modal = modal_sheet(u);
    if (modal && modal->showing.player != ANY_PLAYER && modal->showing.player != event->player) return;
    const bool points = is_mouse_button(event) || event->type == TN_INPUT_TOUCH_DOWN;
    const bool modals = modal && (points || meaning_of(event) || !modal->screen->shares);
    note_device(u, event);
    if (concerns_ui(u, event, next)) hear_in_turn(u, event);
    if (modals || (points && u->pointer.over)) tn_input_claim(u->input, event);
}

void poll_devices(ui *u) {
    u->asked = false;
    hear_waiting(u);
    uint32_t count;
    const tn_input_event *events = tn_input_events(u->input, &count);
    for (uint32_t i = 0; i < count; i++) share_out(u, &events[i], i + 1 < count ? &events[i + 1] : NULL);

    const sheet *modal = modal_sheet(u);
    if (modal && !modal->screen->shares && modal->showing.player == ANY_PLAYER)
        tn_input_take(u->input, TN_TAKE_ALL);
    if (u->editor.id) tn_input_take(u->input, TN_TAKE_TEXT);
}
