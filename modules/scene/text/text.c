// The "text" component: a label at the entity's position.
#include <tenon/look.h>
#include <tenon/markup.h>

typedef struct text {
    tn_look look;
    char *text;
    tn_name font;
    double size, wrap;
    uint32_t align, valign; // In halves of the width and of the height.
    tn_color color, outline, shadow;
    bool bold, italic, markup;
} text;

typedef struct writer {
    const tn_host *host;
    tn_render render;
} writer;

static void draw_texts(void *self, const tn_batch *batch, double dt) {
    (void)dt;
    const writer *w = self;
    const tn_poser poser = tn_poser_for(w->host, w->render, batch);
    const text *texts = batch->columns[1];
    for (uint32_t i = 0; i < poser.count; i++) {
        const text *t = &texts[i];
        if (!t->look.visible) continue;
        tn_label label = {
            .text = t->text,
            .font = t->font,
            .size = t->size,
            .wrap = t->wrap,
            .color = tn_color_row(&poser, i, t->color),
            .outline = t->outline,
            .shadow = t->shadow,
            .bold = t->bold,
            .italic = t->italic,
            .markup = t->markup,
        };
        tn_pose_row(&poser, i, &t->look, (tn_vec2){t->align / 2.0, t->valign / 2.0}, &label.pose);
        tn_render_labels(w->render, &label, 1);
    }
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((writer *)self)->host = host;
    return true;
}

static bool escape_markup(void *self, const tn_invocation *call) {
    (void)self;
    *(char **)call->results = tn_escape_markup(call->arena, tn_text(*(char *const *)call->arguments));
    return true;
}

static const tn_field plain_fields[] = {
    {.name = "text", .type = TN_STRING, .flags = TN_REQUIRED, .doc = "Such as a player's name."}, {0}};
static const tn_field markup_fields[] = {{.name = "markup", .type = TN_STRING, .doc = "Shows that text."},
                                         {0}};

static const tn_function functions[] = {
    {.name = "escape_markup",
     .doc = "Makes text safe to put among BBCode tags.",
     .flags = TN_FOR_SCRIPTS | TN_FOR_CONSOLE,
     .arguments = {TN_STRUCT(char *, plain_fields)},
     .results = {TN_STRUCT(char *, markup_fields)},
     .run = escape_markup},
    {0},
};

static const char *const aligns[] = {"left", "center", "right", NULL};
static const char *const valigns[] = {"top", "middle", "bottom", NULL};

static const tn_field text_fields[] = {
    {TN_FIELD(text, text, TN_STRING), .doc = "What is written. \\n starts a line."},
    {TN_FIELD(text, markup, TN_BOOL), .doc = "Whether the text has BBCode tags."},
    {TN_FIELD(text, size, TN_FLOAT), .flags = TN_MIN, .min = 0.01, .doc = "Of an em, in units."},
    {TN_FIELD(text, color, TN_COLOR), .doc = "Its alpha fades the outline and the shadow too."},
    {TN_FIELD(text, font, TN_REF), .kind = "font", .doc = "With none, the system's sans-serif face."},
    {TN_FIELD(text, bold, TN_BOOL), .doc = "Imitated if the font is not."},
    {TN_FIELD(text, italic, TN_BOOL), .doc = "Imitated if the font is not."},
    {TN_FIELD(text, align, TN_ENUM), .choices = aligns, .doc = "The side of the lines at the position."},
    {TN_FIELD(text, valign, TN_ENUM), .choices = valigns, .doc = "The part of the text at the position."},
    {TN_FIELD(text, wrap, TN_FLOAT), .flags = TN_MIN, .doc = "The longest line, in units. 0 is no limit."},
    {TN_FIELD(text, outline, TN_COLOR), .doc = "Of a rim around each letter."},
    {TN_FIELD(text, shadow, TN_COLOR), .doc = "Of a copy just below the text."},
    TN_LOOK_FIELDS,
    {0},
};

static const text default_text = {
    .look = {.visible = true},
    .size = 16,
    .align = 1,
    .valign = 1,
    .color = {255, 255, 255, 255},
};

static const tn_schema components[] = {
    {
        .name = "text",
        .doc = "Writes at the entity's position.",
        TN_STRUCT(text, text_fields),
        .defaults = &default_text,
        .implies = (const char *const[]){"transform", NULL},
    },
    {0},
};

static const tn_system systems[] = {
    // After sprites, so that it covers its own entity's.
    {"draw_texts", TN_PHASE_DRAW, .order = 1, .components = {"transform", "text"}, .each = draw_texts},
    {0},
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "text",
    .doc = "Draws text.",
    .self_size = sizeof(writer),
    .needs = (const tn_need[]){TN_NEED_RENDER(writer, render), {0}},
    .components = components,
    .systems = systems,
    .functions = functions,
    .create = create,
};
