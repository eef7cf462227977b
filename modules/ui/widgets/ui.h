// The UI's state. Each screen in sight is a sheet, whose tree of nodes is made afresh from its widgets and
// the world whenever it is wanted. So nothing here goes stale, and what has to last is kept by a node's id.
#pragma once

#include "screen.h"

#include <tenon/input.h>
#include <tenon/render.h>
#include <tenon/settings.h>
#include <tenon/ui.h>

enum { MAX_OPENED = 16, MAX_SHEETS = 64, MAX_MEMOS = 256, MAX_TYPED = 4000 };
enum { ANY_PLAYER = -1 };

typedef struct ui ui;
typedef struct sheet sheet;

// In pixels, by axis.
typedef struct box {
    double at[2], size[2];
} box;

typedef enum home { HOME_NONE, HOME_WORLD, HOME_SETTINGS, HOME_LOCAL } home;

// The words of a path, from the last.
typedef struct trail {
    const struct trail *before;
    const char *word;
} trail;

// What a path leads to.
typedef struct datum {
    uint32_t home;    // Where a change would go.
    tn_entity entity; // In the world, where the trail begins with one of its components.
    const trail *trail;
    const tn_field *field; // NULL if nothing describes it.
    void *data;            // Of the field. If NULL, it is `value`.
    tn_value value;
} datum;

// What `item`, `key` and `index` mean.
typedef struct scope {
    const struct scope *outer;
    datum item;
    tn_value key;
    uint32_t index;
} scope;

// What a list, or a label that is typed out, keeps from frame to frame.
typedef struct memo {
    uint64_t id, text_hash;
    double scroll;
    double typed, speed; // Characters, and how many a second.
    bool seen;
} memo;

typedef struct node node;
struct node {
    const widget *widget;
    sheet *sheet;
    node *parent, *first, *next;
    node *after; // In the order of drawing.
    const scope *scope;
    uint64_t id;
    const char *name; // With ":KEY" if it is repeated.
    style style;
    memo *memo;

    const char *text, *hint;
    uint32_t hidden; // Bytes that are still to be typed out.
    datum bound;
    tn_value value, options;
    double min, max, opacity;
    tn_name image;
    bool enabled, selected, focusable;

    double want[2], least[2];
    box box, seen;   // The second is less what lists have scrolled out of sight.
    double overflow; // How far it can scroll.
};

// A screen that a module has added.
typedef struct stock_screen {
    tn_ui_screen offer;
    tn_name name;
    screen screen;
    tn_arena arena;
} stock_screen;

// A screen that is wanted, and the entity that it calls `self`.
typedef struct showing {
    tn_name name;
    tn_entity owner;
    int64_t layer, player;
    bool opened;
} showing;

struct sheet {
    showing showing;
    uint64_t focus;
    tn_map locals;
    bool typing;

    const screen *screen;
    const stock_screen *stock; // NULL for a package's own.
    wardrobe wardrobe;
    tn_value data;
    node *root;   // NULL while a screen that it opened hides it.
    double scale; // Pixels in a point.
    uint32_t work;
};

typedef enum device { DEVICE_KEYS, DEVICE_PAD, DEVICE_TOUCH } device;

typedef enum gesture { GESTURE_NONE, GESTURE_PRESS, GESTURE_SLIDE, GESTURE_SCROLL, GESTURE_THUMB } gesture;

// The mouse, or a finger.
typedef struct pointer {
    tn_vec2 at, origin;
    uint32_t gesture;
    uint64_t held, list; // The node that it went down on, and the list round that.
    double scroll;       // Of the list at that time.
    bool over;           // Something that takes presses.
} pointer;

// The text field that is being typed in.
typedef struct editor {
    uint64_t id; // Zero if there is none.
    uint32_t caret, limit;
    bool capitals; // On the keyboard that is drawn for pads and fingers.
    char text[MAX_TYPED + 1];
} editor;

// The section "ui" of the player's settings.
typedef struct preferences {
    double scale;
} preferences;

// The "ui" component.
typedef struct ui_component {
    tn_name screen;
    int64_t layer, player;
    bool visible;
} ui_component;

struct ui {
    const tn_host *host;
    tn_render render;
    tn_input input;
    tn_settings settings;
    tn_component component, pause_component;
    preferences preferences;
    theme stock_theme;
    tn_name game_theme;
    TN_ARRAY(stock_screen *) stock;
    TN_ARRAY(const tn_asset *) special; // The packages' screens that have `replaces` or `opened_by`.

    showing opened[MAX_OPENED];
    uint32_t opened_count;
    TN_ARRAY(sheet *) sheets; // From the back.
    memo memos[MAX_MEMOS];
    uint32_t memo_count;
    tn_arena frame;               // Holds the trees.
    TN_ARRAY(tn_value *) retired; // Locals' old values, which last as long as the trees.
    double seconds;

    TN_ARRAY(tn_input_event) waiting; // For the next frame.
    tn_vec2 mouse;
    uint32_t finger;
    uint32_t device; // The last that was used.
    pointer pointer;
    editor editor;
    uint32_t link; // In the label that has the focus.
    bool asked;    // A request is waiting, so the world is not yet as the player will see it.
};

// paths.c

extern const tn_field locals_field;

// Who is asking, which decides what a path's first word means.
typedef struct asker {
    ui *ui;
    sheet *sheet;
    const scope *scope;
    const tn_value *value; // For an action: the widget's new value.
} asker;

bool is_own_root(span word); // Whether a path that begins so names no entity.
datum follow(asker a, span path, tn_name package);
datum follow_phrase(asker a, phrase p);
datum step_into(ui *u, const datum *from, const char *word, tn_name package);
tn_value value_of(ui *u, const datum *d); // A list, a map or a record is as good as its count.
uint32_t count_items(const datum *d);
scope scope_of_item(ui *u, const datum *d, uint32_t index);
const char *join_trail(ui *u, const trail *t);

// phrases.c

const char *text_of(ui *u, tn_value value, uint32_t format);
const char *expand(asker a, phrase template, bool markup);
tn_value evaluate(asker a, const tn_value *argument); // "{PATH}" alone keeps its type.
bool holds(asker a, phrase condition);
bool is_truthy(tn_value value);

// sheets.c

const screen *find_screen(const ui *u, tn_name name, const stock_screen **stock);
tn_name name_screen(const ui *u, const char *written, tn_name package, tn_error *error);
wardrobe wardrobe_for(const ui *u, const screen *s);
bool open_screen(ui *u, showing wanted, tn_error *error);
void close_screen(ui *u, tn_name name);
void gather_sheets(ui *u);
tn_scene scene_for(const ui *u, int64_t player); // Player 0's for ANY_PLAYER, or one who has not joined.
void free_sheets(ui *u);
sheet *modal_sheet(const ui *u); // The one that has the devices, or NULL.

// build.c

void build(ui *u); // Gathers the sheets, and makes and lays out their trees.
node *find_node(const ui *u, uint64_t id);
const tn_value *find_option(const node *n, const tn_value *value); // Of a choice, or NULL.

// layout.c

void lay_out(ui *u, sheet *s);
double pixels(const node *n, double points);
box inner_box(const node *n);
box control_box(const node *n); // The part of a slider, a toggle, a choice or a field beside its caption.
box track_box(const node *n);   // Of a slider.
box gutter_box(const node *n);  // Of a list's scroll bar.
bool contains(box b, tn_vec2 point);

// draw.c

tn_label text_label(const ui *u, const node *n);
tn_vec2 measure_text(const ui *u, const node *n, const char *text, double wrap);
tn_vec2 image_size(const ui *u, tn_name id); // Zero if there is no such image.
void draw_sheets(ui *u);

// actions.c

void perform(ui *u, sheet *s, const scope *within, const action *a, const tn_value *value);
void change(ui *u, const node *n, tn_value value);
void play(const ui *u, const sheet *s, bool pressed);
void hold_pause(ui *u);

// operate.c

typedef enum intent {
    INTENT_UP,
    INTENT_DOWN,
    INTENT_LEFT,
    INTENT_RIGHT,
    INTENT_NEXT,
    INTENT_PREVIOUS,
    INTENT_PAGE_UP,
    INTENT_PAGE_DOWN,
    INTENT_TAB_BEFORE,
    INTENT_TAB_AFTER,
    INTENT_CONFIRM,
    INTENT_BACK,
} intent;

// These, and the pointer's, want the trees as `build` leaves them.
void obey(ui *u, intent wanted);
void activate(ui *u, node *n);
void adjust(ui *u, const node *n, int32_t steps);
void slide_to(ui *u, const node *n, double value);
void scroll_to(node *list, double scroll);
void reveal(node *n);
bool finish_typing(const sheet *s);

// pointer.c

void move_pointer(ui *u, tn_vec2 to);
void press_pointer(ui *u);
void release_pointer(ui *u);
void turn_wheel(ui *u, double notches);

// editor.c

typedef enum edit { EDIT_LEFT, EDIT_RIGHT, EDIT_HOME, EDIT_END, EDIT_ERASE, EDIT_DELETE } edit;

void begin_editing(ui *u, const node *n);
void end_editing(ui *u, bool keep);
void type_text(editor *e, const char *text);
void edit_text(editor *e, edit what);
void enter_text(ui *u, const node *n, const char *text);
tn_ui_screen keyboard_screen(ui *u);

// devices.c

void poll_devices(ui *u);
void forget_waiting(ui *u);

// check.c

void check_packages(ui *u);

// functions.c

extern const tn_function ui_functions[];
extern const tn_schema ui_events[];
void hear_call(void *self, const tn_schema *schema, const void *event);
