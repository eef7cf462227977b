// The overlay module, and its toasts: notices that come in at the left of the window and fade. Games keep
// the corners for their HUD, and the bottom for hints and dialog.
#include "overlay.h"

#include <tenon/overlay.h>

enum { MARGIN = 16, TOP = 112, GAP = 8, PADDING_X = 18, PADDING_Y = 10, MAX_WIDTH = 380 };

static const double entry_seconds = 0.2;
static const double fade_seconds = 0.6;

// Long enough to read.
static double lifetime(const toast *t) { return 3 + (double)strlen(t->text) / 30; }

static void remove_toast(overlay *o, uint32_t index) {
    o->toast_count--;
    memmove(&o->toasts[index], &o->toasts[index + 1], (o->toast_count - index) * sizeof(toast));
}

static void hear_notice(void *self, const tn_schema *schema, const void *event) {
    (void)schema;
    overlay *o = self;
    toast fresh = {.age = 0};
    abridge(fresh.text, tn_text(((const tn_text_event *)event)->text));
    if (!fresh.text[0]) return;
    for (uint32_t i = 0; i < o->toast_count; i++) {
        if (strcmp(o->toasts[i].text, fresh.text) != 0) continue;
        o->toasts[i].age = fmin(o->toasts[i].age, entry_seconds); // Said again, it stays longer.
        return;
    }
    if (o->toast_count == MAX_TOASTS) remove_toast(o, 0);
    o->toasts[o->toast_count++] = fresh;
}

static void age_toasts(void *self, tn_scene scene, double dt) {
    (void)scene;
    overlay *o = self;
    for (uint32_t i = o->toast_count; i-- > 0;) {
        o->toasts[i].age += dt;
        if (o->toasts[i].age >= lifetime(&o->toasts[i])) remove_toast(o, i);
    }
}

static double ease_out(double progress) { return 1 - pow(1 - fmin(progress, 1), 3); }

static void draw_notices(void *self) {
    const overlay *o = self;
    page p = open_page(o->render);
    const double wrap = fmax(fmin(MAX_WIDTH, p.size.x - 2 * MARGIN) - 2 * PADDING_X, 1);
    double top = fmax(fmin(TOP, p.size.y / 4), o->problems_bottom + MARGIN);
    for (uint32_t i = o->toast_count; i-- > 0;) {
        const toast *t = &o->toasts[i];
        const tn_label label = {.text = t->text, .size = 15, .wrap = wrap, .color = TN_WHITE};
        const tn_vec2 size = tn_vec2_add(measure_text(&p, label), (tn_vec2){2 * PADDING_X, 2 * PADDING_Y});

        // A new toast makes room for itself as it slides in, which pushes the older ones down.
        const double entered = ease_out(t->age / entry_seconds);
        p.opacity = entered * fmin((lifetime(t) - t->age) / fade_seconds, 1);
        const tn_vec2 corner = {round(MARGIN * entered), top};
        top += (size.y + GAP) * entered;
        draw_card(&p, corner, size, 12);
        draw_text(&p, tn_vec2_add(corner, (tn_vec2){PADDING_X, PADDING_Y}), label);
    }
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((overlay *)self)->host = host;
    return true;
}

static const tn_overlay_api api = {
    .size = sizeof api, .draw_problems = draw_problems, .draw_notices = draw_notices};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "overlay",
    .doc = "Shows problems and notices over the game.",
    .flags = TN_MODULE_WINDOWED,
    .self_size = sizeof(overlay),
    .offers = (const tn_offer[]){{TN_OVERLAY_ID, &api}, {0}},
    .needs = (const tn_need[]){TN_NEED_RENDER(overlay, render), {0}},
    .systems = (const tn_system[]){{"age_toasts", TN_PHASE_PRESENT, .order = -1, .run = age_toasts}, {0}},
    .listeners = (const tn_listener[]){{"notice", hear_notice}, {0}},
    .create = create,
};
