// Labels. Text is typeset at the size at which it will be seen, and each glyph becomes a quad.
#include "front.h"

enum { DEFAULT_SIZE = 16, MAX_WRAP = 1 << 24 };

// How a label is typeset.
typedef struct setting {
    tn_type_style style;
    double density; // Typeset pixels in one of the label's own units.
} setting;

// Returns false if the label has nothing to show, or there is no font module to show it.
static bool choose_setting(front *f, const tn_label *label, setting *chosen) {
    const double units = label->size == 0 ? DEFAULT_SIZE : label->size;
    const double pixels_per_unit = fabs(label->pose.at.scale.y) * space_of(f, &label->pose)->zoom;
    const double pixels = units * pixels_per_unit;
    if (!label->text || !label->text[0] || !isfinite(pixels) || pixels < 0.5) return false;

    // Text that is larger than the font module makes is stretched.
    chosen->density = pixels > TN_MAX_FONT_SIZE ? TN_MAX_FONT_SIZE / units : pixels_per_unit;
    chosen->style = (tn_type_style){
        .font = label->font,
        .size = (uint16_t)whole(units * chosen->density),
        .wrap = label->wrap > 0 ? (uint32_t)fmin(ceil(label->wrap * chosen->density), MAX_WRAP) : 0,
        .bold = label->bold,
        .italic = label->italic,
        .markup = label->markup,
    };
    return reach(f, &f->font, TN_FONT_ID, sizeof(tn_font_api));
}

static const tn_font_api *font_of(const front *f) { return f->font.slot->api; }

static tn_typeset_text typeset(const front *f, const tn_label *label, const tn_type_style *style) {
    return font_of(f)->typeset(f->font.slot->self, label->text, style);
}

// The label's pose, were its own unit the typeset pixel.
static tn_pose typeset_pose(const tn_label *label, const setting *chosen) {
    tn_pose pose = label->pose;
    pose.at.scale = tn_vec2_scale(pose.at.scale, 1 / chosen->density);
    pose.offset = tn_vec2_scale(pose.offset, chosen->density);
    return pose;
}

static bool is_shown(const tn_label *label, const tn_typeset_text *text, const tn_glyph *glyph) {
    return (uint64_t)glyph->byte + label->hidden < text->length;
}

static double left_of(const tn_label *label, const tn_glyph *glyph) {
    return glyph->x + whole(glyph->slack * label->pose.pivot.x);
}

// A label that fades takes all its colours with it.
static tn_color faded(tn_color color, uint8_t alpha) {
    color.a = (uint8_t)(color.a * alpha / 255);
    return color;
}

static tn_color face_color(const tn_label *label, const tn_glyph *glyph) {
    const uint8_t alpha = label->color.a;
    if (glyph->kind == TN_GLYPH_PICTURE) return faded(TN_WHITE, alpha);
    if (glyph->link && glyph->link == label->lit_link) return faded(label->lit_color, alpha);
    if (glyph->colored) return faded(glyph->color, alpha);
    return glyph->link && label->link_color.a ? faded(label->link_color, alpha) : label->color;
}

// One coat of a label: its shadow, its outline or its face.
typedef struct coat {
    tn_color color;
    uint8_t swelling;
    double drop; // In typeset pixels.
    bool is_face;
} coat;

static void draw_coat(front *f, const tn_label *label, setting chosen, coat paint) {
    if (!paint.color.a) return;
    chosen.style.swelling = paint.swelling;
    const tn_typeset_text text = typeset(f, label, &chosen.style);
    space *s = space_of(f, &label->pose);
    const tn_pose pose = typeset_pose(label, &chosen);
    basis b = basis_of(s, &pose);
    const tn_vec2 corner = corner_of(&pose, (tn_vec2){text.width, text.height});
    const bool crisp = is_own_size(&b);

    for (uint32_t i = 0; i < text.count; i++) {
        const tn_glyph *glyph = &text.glyphs[i];
        if (!is_shown(label, &text, glyph) || (glyph->kind == TN_GLYPH_PICTURE && !paint.is_face)) continue;
        const tn_vec2 within = {left_of(label, glyph), glyph->y + paint.drop};
        outline o = outline_of(&b, tn_vec2_add(corner, within), (tn_vec2){glyph->width, glyph->height});
        if (crisp) snap(&b, &o);
        const tn_color color = paint.is_face ? face_color(label, glyph) : paint.color;
        tn_quad *quad = space_add(s, &b, &o);
        if (quad) show_part(quad, page_handle(glyph->page), glyph->part, color);
    }
}

void draw_labels(void *self, const tn_label *labels, uint32_t count) {
    front *f = self;
    if (!f->drawing) return;
    for (uint32_t i = 0; i < count; i++) {
        const tn_label *label = &labels[i];
        setting chosen;
        if (!choose_setting(f, label, &chosen)) continue;
        const uint8_t weight = (uint8_t)(1 + chosen.style.size / 20);
        const uint8_t swelling = label->outline.a ? weight : 0;
        draw_coat(f, label, chosen, (coat){faded(label->shadow, label->color.a), swelling, .drop = weight});
        draw_coat(f, label, chosen, (coat){faded(label->outline, label->color.a), .swelling = swelling});
        draw_coat(f, label, chosen, (coat){label->color, .is_face = true});
    }
}

tn_vec2 measure_label(void *self, const tn_label *label) {
    front *f = self;
    setting chosen;
    if (!choose_setting(f, label, &chosen)) return (tn_vec2){0, 0};
    const tn_typeset_text text = typeset(f, label, &chosen.style);
    return tn_vec2_scale((tn_vec2){text.width, text.height}, 1 / chosen.density);
}

uint32_t find_link(void *self, const tn_label *label, tn_vec2 point) {
    front *f = self;
    setting chosen;
    if (!label->markup || !choose_setting(f, label, &chosen)) return 0;
    const tn_typeset_text text = typeset(f, label, &chosen.style);
    const tn_pose pose = typeset_pose(label, &chosen);
    const tn_vec2 unturned = tn_vec2_rotate(tn_vec2_sub(point, pose.at.position), -pose.at.rotation);
    const tn_vec2 at = tn_vec2_sub((tn_vec2){unturned.x / pose.at.scale.x, unturned.y / pose.at.scale.y},
                                   corner_of(&pose, (tn_vec2){text.width, text.height}));
    for (uint32_t i = 0; i < text.count; i++) {
        const tn_glyph *glyph = &text.glyphs[i];
        if (!glyph->link || glyph->kind != TN_GLYPH_RULE || !is_shown(label, &text, glyph)) continue;
        const tn_vec2 within = {at.x - left_of(label, glyph),
                                at.y - (glyph->y - glyph->y % text.line_height)};
        if (within.x >= 0 && within.x < glyph->width && within.y >= 0 && within.y < text.line_height) {
            return glyph->link;
        }
    }
    return 0;
}

void labels_begin_frame(front *f) {
    if (f->font.slot) font_of(f)->begin_frame(f->font.slot->self);
}

void labels_end_frame(front *f) {
    if (!f->font.slot) return;
    if (f->font_epoch != f->font.slot->epoch) {
        f->font_epoch = f->font.slot->epoch;
        memset(f->images.page_revisions, 0, sizeof f->images.page_revisions);
    }
    uint32_t count;
    const tn_font_page *pages = font_of(f)->pages(f->font.slot->self, &count);
    images_send_pages(&f->images, pages, count);
}
