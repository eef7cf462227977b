// The "text" component: a label at the entity's position.
#include "text.h"

static void draw_texts(void *self, const tn_batch *batch, double dt) {
    (void)dt;
    writer *w = self;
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
            .lit_color = t->hover_color,
        };
        tn_pose_row(&poser, i, &t->look, (tn_vec2){t->align / 2.0, t->valign / 2.0}, &label.pose);
        offer_links(w, batch->entities[i], &label);
        tn_render_labels(w->render, &label, 1);
    }
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    writer *w = self;
    w->host = host;
    w->component = tn_component_named(host, "text");
    return true;
}

static void destroy(void *self) {
    writer *w = self;
    free(w->drawn.items);
    tn_arena_free(&w->scratch);
}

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
    {TN_FIELD(text, hover_color, TN_COLOR), .doc = "Of the link under the pointer."},
    TN_LOOK_FIELDS,
    {0},
};

static const text default_text = {
    .look = {.visible = true},
    .size = 16,
    .align = 1,
    .valign = 1,
    .color = {255, 255, 255, 255},
    .hover_color = {255, 216, 72, 255},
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
    // After menus, which cover texts.
    {"point_at_links", TN_PHASE_POLL, .order = 1, .run = point_at_links},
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
    .events = link_events,
    .functions = markup_functions,
    .create = create,
    .destroy = destroy,
};
