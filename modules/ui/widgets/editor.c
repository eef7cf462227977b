// Typing in a text field. The text is the editor's own until it is entered, and only then is it requested.
#include "ui.h"

extern const char keyboard_json[];

static bool continues(char byte) { return (byte & 0xc0) == 0x80; }

void type_text(editor *e, const char *text) {
    uint32_t characters = 0;
    size_t length = strlen(e->text);
    for (size_t i = 0; i < length; i++) characters += !continues(e->text[i]);
    for (uint32_t size; *text && characters < e->limit; text += size) {
        for (size = 1; continues(text[size]);) size++;
        if ((uint8_t)*text < ' ' || length + size > MAX_TYPED) continue;
        memmove(e->text + e->caret + size, e->text + e->caret, length - e->caret + 1);
        memcpy(e->text + e->caret, text, size);
        e->caret += size;
        length += size;
        characters++;
    }
}

void edit_text(editor *e, edit what) {
    uint32_t before = e->caret;
    uint32_t after = e->caret;
    while (before > 0 && continues(e->text[--before])) continue;
    while (e->text[after] && continues(e->text[++after])) continue;
    if (what == EDIT_ERASE || what == EDIT_DELETE) {
        const char *rest = e->text + (what == EDIT_ERASE ? e->caret : after);
        if (what == EDIT_ERASE) e->caret = before;
        memmove(e->text + e->caret, rest, strlen(rest) + 1);
    } else {
        const uint32_t carets[] = {before, after, 0, (uint32_t)strlen(e->text)};
        e->caret = carets[what];
    }
}

static void load(editor *e, const node *n, const char *text) {
    *e = (editor){.limit = (uint32_t)n->widget->limit, .capitals = !*text};
    type_text(e, text);
}

void begin_editing(ui *u, const node *n) {
    load(&u->editor, n, text_of(u, n->value, FORMAT_PLAIN));
    u->editor.id = n->id;
    tn_error error;
    const showing keyboard = {tn_intern(u->host, "keyboard"), .player = n->sheet->showing.player};
    if (u->device != DEVICE_KEYS && !open_screen(u, keyboard, &error)) tn_report(u->host, TN_WARNING, &error);
}

// A field that shows a number takes one.
static void submit(ui *u, const node *n) {
    const char *text = tn_arena_text(&u->frame, u->editor.text, strlen(u->editor.text));
    tn_error unused;
    const tn_value *number = tn_parse_json(u->host, text, strlen(text), (tn_place){0}, &u->frame, &unused);
    if (!tn_is_number(&n->value)) change(u, n, tn_string(text));
    else if (tn_is_number(number)) change(u, n, *number);
    else tn_log(u->host, TN_NOTICE, "\"%.40s\" is not a number", text);
}

void end_editing(ui *u, bool keep) {
    const node *n = find_node(u, u->editor.id);
    u->editor.id = 0;
    close_screen(u, tn_intern(u->host, "keyboard"));
    if (n && keep) submit(u, n);
}

void enter_text(ui *u, const node *n, const char *text) {
    end_editing(u, false);
    load(&u->editor, n, text);
    submit(u, n);
}

static bool read_keyboard(void *self, tn_arena *arena, tn_value *data) {
    static const char *const layouts[] = {"1234567890qwertyuiopasdfghjkl'zxcvbnm,.-",
                                          "1234567890QWERTYUIOPASDFGHJKL\"ZXCVBNM!?_"};
    const editor *e = &((const ui *)self)->editor;
    tn_value keys = tn_array();
    for (const char *key = layouts[e->capitals]; *key; key++)
        tn_push(arena, &keys, tn_string(tn_arena_text(arena, key, 1)));
    tn_put(arena, data, "keys", keys);
    tn_put(arena, data, "text", tn_string(e->text));
    tn_put(arena, data, "capitals", tn_bool(e->capitals));
    return e->id;
}

static void hear_keyboard(void *self, const char *verb, const tn_value *with) {
    ui *u = self;
    if (strcmp(verb, "type") == 0 && with->count && with->items->type == TN_VALUE_STRING) {
        type_text(&u->editor, with->items->string);
        u->editor.capitals = false;
    }
    if (strcmp(verb, "shift") == 0) u->editor.capitals ^= true;
    if (strcmp(verb, "erase") == 0) edit_text(&u->editor, EDIT_ERASE);
    if (strcmp(verb, "enter") == 0) end_editing(u, true);
    if (strcmp(verb, "cancel") == 0) end_editing(u, false);
}

tn_ui_screen keyboard_screen(ui *u) {
    return (tn_ui_screen){"keyboard", keyboard_json, u, read_keyboard, .hear = hear_keyboard};
}
