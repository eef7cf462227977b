// Styles, and the themes that hold them. Lengths are in points: pixels of a window of 1280 by 720.
#pragma once

#include <tenon/module.h>

typedef enum alignment { ALIGN_START, ALIGN_CENTER, ALIGN_END, ALIGN_STRETCH } alignment;

// A paint is "#rrggbb", "#rrggbbaa" or a name in the theme's palette, with "/40" for 40% of its alpha.
typedef struct style {
    tn_name color, outline, accent, track; // Paints that children inherit, as they do `font`, `size`, `bold`.
    tn_name background, border;
    tn_name font, skin;
    double size, slice, corner, stroke, shadow;
    double width, height, min_height, grow, gap;
    tn_vec2 padding;
    uint32_t align, justify, text_align;
    bool bold;
    uint32_t given; // A bit for each of style_fields that the file sets.
} style;

extern const char *const alignments[], *const sides[];

#define LENGTH(member) TN_FIELD(style, member, TN_FLOAT), .flags = TN_MIN | TN_MAX, .max = 10000

// The fields of a struct whose first member is a style.
// clang-format off
#define STYLE_FIELDS                                                                                        \
    {TN_FIELD(style, color, TN_NAME), .doc = "Of text, and the tint of an image."},                         \
    {TN_FIELD(style, outline, TN_NAME), .doc = "Of a rim round each letter."},                              \
    {TN_FIELD(style, accent, TN_NAME), .doc = "Of what fills a bar, and the like."},                        \
    {TN_FIELD(style, track, TN_NAME), .doc = "Of the empty part of a bar, and the like."},                  \
    {TN_FIELD(style, background, TN_NAME), .doc = "Fills the widget, or tints its skin."},                  \
    {TN_FIELD(style, border, TN_NAME), .doc = "Of the line round it."},                                     \
    {TN_FIELD(style, font, TN_REF), .kind = "font", .doc = "With none, the system's sans-serif face."},     \
    {TN_FIELD(style, skin, TN_REF), .kind = "image", .doc = "Stretched behind the widget."},                \
    {LENGTH(slice), .doc = "Pixels at each edge of the skin that do not stretch."},                         \
    {TN_FIELD(style, size, TN_FLOAT), .flags = TN_MIN | TN_MAX, .min = 1, .max = 200, .doc = "Of an em."},  \
    {TN_FIELD(style, bold, TN_BOOL), .doc = "Of the system's faces."},                                      \
    {TN_FIELD(style, text_align, TN_ENUM), .choices = sides, .doc = "Where its text lies."},                \
    {LENGTH(corner), .doc = "The radius of its corners."},                                                  \
    {LENGTH(stroke), .doc = "The width of its border."},                                                    \
    {LENGTH(shadow), .doc = "How far its shadow spreads."},                                                 \
    {LENGTH(width), .doc = "Less where there is no room. 0 fits the content."},                             \
    {LENGTH(height), .doc = "Less where there is no room. 0 fits the content."},                            \
    {LENGTH(min_height), .doc = "For a widget whose height fits its content."},                             \
    {LENGTH(grow), .doc = "Its share of its parent's spare room."},                                         \
    {LENGTH(gap), .doc = "Between its children."},                                                          \
    {TN_FIELD(style, padding, TN_VEC2), .flags = TN_MIN | TN_MAX, .max = 10000, .doc = "Inside its edge."}, \
    {TN_FIELD(style, align, TN_ENUM), .choices = alignments, .doc = "Its children, across their line."},    \
    {TN_FIELD(style, justify, TN_ENUM), .choices = sides, .doc = "Its children, along their line."}
// clang-format on

// Where several hold, the later wins.
typedef enum state { STATE_SELECTED, STATE_FOCUSED, STATE_PRESSED, STATE_DISABLED, STATE_COUNT } state;

typedef struct look {
    style plain;
    style states[STATE_COUNT];
} look;

typedef struct theme {
    tn_map colors, styles;
    double scale, volume;
    tn_name move_sound, press_sound;
} theme;

extern const tn_schema theme_schema;

// What a screen is drawn with: a package's theme, which may be NULL, over the stock one.
typedef struct wardrobe {
    const theme *stock, *own;
} wardrobe;

// Checks the paints of a style that was decoded from `source`, and notes which fields that gives.
bool finish_style(style *s, const tn_value *source, tn_error *error);
bool finish_theme(theme *t, const tn_value *source, tn_error *error);

// Warns of the names in a style's `source`, or in a whole theme's, that the palette lacks.
void check_paints(const tn_host *host, wardrobe w, const tn_value *source);
void check_theme(const tn_host *host, wardrobe w, const tn_value *source);

bool has_look(wardrobe w, const char *name);
style inherited_from(const style *parent);

// Lays the fields that `over` gives on `s`.
void cover_style(style *s, const style *over);

// The same with a named look: its plain style, and then those of `states`, which has a bit for each.
void wear_look(style *s, wardrobe w, const char *name);
void wear_states(style *s, wardrobe w, const char *name, uint32_t states);

// Clear for NULL, and for a name that the palette lacks.
tn_color paint_color(wardrobe w, const char *paint);
