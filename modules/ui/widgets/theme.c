#include "theme.h"

enum { PAINT_FIELDS = 6, MAX_PAINT = 48 }; // The paints come first among a style's fields.

const char *const alignments[] = {"start", "center", "end", "stretch", NULL};
const char *const sides[] = {"start", "center", "end", NULL};

static const tn_field style_fields[] = {STYLE_FIELDS, {0}};
static const tn_schema style_schema = {.name = "style", TN_STRUCT(style, style_fields)};

#define STATE_FIELD(word, which) \
    .name = (word), .type = TN_RECORD, .offset = offsetof(look, states[which]), .schema = &style_schema

static const tn_field look_fields[] = {
    {STATE_FIELD("selected", STATE_SELECTED), .doc = "While its `selected` holds."},
    {STATE_FIELD("focused", STATE_FOCUSED), .doc = "Under the pointer, or where the keys have got to."},
    {STATE_FIELD("pressed", STATE_PRESSED), .doc = "While it is held down, or typed in."},
    {STATE_FIELD("disabled", STATE_DISABLED), .doc = "While its `enabled` does not hold."},
    STYLE_FIELDS,
    {0},
};

static const tn_schema look_schema = {.name = "look", TN_STRUCT(look, look_fields)};

static const tn_field theme_fields[] = {
    {TN_FIELD(theme, colors, TN_MAP), .element = &(const tn_field){.type = TN_COLOR}, .doc = "The palette."},
    {TN_FIELD(theme, styles, TN_MAP), .element = &(const tn_field){.type = TN_RECORD, .schema = &look_schema},
     .doc = "By a type of widget, or by the name in a widget's `style`."},
    {TN_FIELD(theme, scale, TN_FLOAT), .flags = TN_MIN | TN_MAX, .min = 0.25, .max = 4,
     .doc = "Multiplies every length."},
    {TN_FIELD(theme, volume, TN_FLOAT), .flags = TN_MIN | TN_MAX, .max = 1, .doc = "Of its sounds."},
    {TN_FIELD(theme, move_sound, TN_REF), .kind = "sound", .doc = "Played as the focus or a slider moves."},
    {TN_FIELD(theme, press_sound, TN_REF), .kind = "sound", .doc = "Played as a widget is pressed."},
    {0},
};

static const tn_field *const colors_field = &theme_fields[0];
static const tn_field *const styles_field = &theme_fields[1];

const tn_schema theme_schema = {
    .name = "theme",
    .doc = "How widgets look.",
    TN_STRUCT(theme, theme_fields),
    .defaults = &(const theme){.scale = 1, .volume = 1},
};

typedef struct paint {
    char name[MAX_PAINT]; // Empty for a colour that is written out.
    tn_color color;
    uint32_t percent;
} paint;

static bool parse_paint(const char *text, paint *p) {
    *p = (paint){.percent = 100};
    const size_t length = strcspn(text, "/");
    if (text[length]) {
        const char *digits = text + length + 1;
        const size_t count = strspn(digits, "0123456789");
        if (count == 0 || count > 2 || digits[count]) return false;
        p->percent = (uint32_t)strtoul(digits, NULL, 10);
    }
    if (length == 0 || length >= MAX_PAINT) return false;
    if (text[0] != '#') return memcpy(p->name, text, length);
    if ((length != 7 && length != 9) || strspn(text + 1, "0123456789abcdefABCDEF") != length - 1)
        return false;
    const unsigned long read = strtoul(text + 1, NULL, 16);
    const unsigned long rgba = length == 7 ? read << 8 | UINT8_MAX : read;
    p->color = (tn_color){(uint8_t)(rgba >> 24), (uint8_t)(rgba >> 16), (uint8_t)(rgba >> 8), (uint8_t)rgba};
    return true;
}

static const tn_color *find_color(wardrobe w, const char *name) {
    const tn_color *own = w.own ? tn_map_get(colors_field, &w.own->colors, name) : NULL;
    return own ? own : tn_map_get(colors_field, &w.stock->colors, name);
}

tn_color paint_color(wardrobe w, const char *paint_text) {
    paint p;
    if (!paint_text || !parse_paint(paint_text, &p)) return (tn_color){0};
    const tn_color *named = *p.name ? find_color(w, p.name) : NULL;
    tn_color color = named ? *named : p.color;
    color.a = (uint8_t)(color.a * p.percent / 100);
    return color;
}

bool finish_style(style *s, const tn_value *source, tn_error *error) {
    for (uint32_t i = 0; style_fields[i].name; i++) {
        const tn_value *member = tn_member(source, style_fields[i].name);
        if (!member) continue;
        s->given |= 1U << i;
        if (i >= PAINT_FIELDS || !*member->string || parse_paint(member->string, &(paint){0})) continue;
        return tn_fail_at(
            error, TN_ERROR_DATA, member->place,
            "%s must be \"#rrggbb\", \"#rrggbbaa\" or a name in the palette, as in \"accent\" or "
            "\"accent/40\"; not \"%.60s\"",
            member->key, member->string);
    }
    return true;
}

bool finish_theme(theme *t, const tn_value *source, tn_error *error) {
    const tn_value *styles = tn_member(source, "styles");
    for (uint32_t i = 0; styles && i < styles->count; i++) {
        const tn_value *written = &styles->items[i];
        look *l = tn_map_get(styles_field, &t->styles, written->key);
        if (!finish_style(&l->plain, written, error)) return false;
        for (uint32_t j = 0; j < STATE_COUNT; j++) {
            if (!finish_style(&l->states[j], tn_member(written, look_fields[j].name), error)) return false;
        }
    }
    return true;
}

void check_paints(const tn_host *host, wardrobe w, const tn_value *source) {
    for (uint32_t i = 0; i < PAINT_FIELDS; i++) {
        const tn_value *member = tn_member(source, style_fields[i].name);
        paint p;
        if (member && parse_paint(member->string, &p) && *p.name && !find_color(w, p.name))
            tn_warn_at(host, member->place, "%s: the theme has no colour \"%s\"", member->key, p.name);
    }
}

void check_theme(const tn_host *host, wardrobe w, const tn_value *source) {
    const tn_value *styles = tn_member(source, "styles");
    for (uint32_t i = 0; styles && i < styles->count; i++) {
        check_paints(host, w, &styles->items[i]);
        for (uint32_t j = 0; j < STATE_COUNT; j++)
            check_paints(host, w, tn_member(&styles->items[i], look_fields[j].name));
    }
}

static const look *find_look(const theme *t, const char *name) {
    return t && name ? tn_map_get(styles_field, &t->styles, name) : NULL;
}

bool has_look(wardrobe w, const char *name) { return find_look(w.stock, name) || find_look(w.own, name); }

style inherited_from(const style *parent) {
    return (style){
        .color = parent->color,
        .outline = parent->outline,
        .accent = parent->accent,
        .track = parent->track,
        .font = parent->font,
        .size = parent->size,
        .bold = parent->bold,
        .align = ALIGN_STRETCH,
    };
}

void cover_style(style *s, const style *over) {
    for (uint32_t bits = over->given; bits; bits &= bits - 1) {
        const tn_field *field = &style_fields[__builtin_ctz(bits)];
        memcpy(tn_field_in(field, s), tn_field_in(field, over), tn_field_size(field));
    }
}

void wear_look(style *s, wardrobe w, const char *name) {
    const look *const layers[] = {find_look(w.stock, name), find_look(w.own, name)};
    for (uint32_t i = 0; i < TN_COUNT(layers); i++) {
        if (layers[i]) cover_style(s, &layers[i]->plain);
    }
}

void wear_states(style *s, wardrobe w, const char *name, uint32_t states) {
    const look *const layers[] = {find_look(w.stock, name), find_look(w.own, name)};
    for (; states; states &= states - 1) {
        for (uint32_t i = 0; i < TN_COUNT(layers); i++) {
            if (layers[i]) cover_style(s, &layers[i]->states[__builtin_ctz(states)]);
        }
    }
}
