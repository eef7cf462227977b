#include "wrong_backend.h"

const char *const rules_broken[FAULTS] = {
    [NO_SILHOUETTES] = "its silhouette",
    [NO_BLEND_MODES] = "each blend mode",
    [NUDGED] = "top or left edge",
    [ALWAYS_LINEAR] = "linear or nearest",
    [BLEEDS] = "nothing bleeds",
    [SQUARE_CORNERS] = "round and smooth",
    [CRACKS] = "no gap",
    [FRONT_TO_BACK] = "match the reference",
    [NO_CLIPPING] = "stays in its viewport",
    [TARGETS_IN_THE_FRAME] = "a target becomes an image",
    [KEEPS_IMAGES] = "are skipped",
    [TAKES_ANY_SIZE] = "and no longer",
};

static const tn_render_backend_api *real;
static fault chosen;

static bool set_image(void *self, tn_image image, const tn_bitmap *bitmap, tn_error *error) {
    return real->set_image(self, image, bitmap, error) || chosen == TAKES_ANY_SIZE;
}

static void drop_image(void *self, tn_image image) {
    if (chosen != KEEPS_IMAGES) real->drop_image(self, image);
}

static tn_quad spoil_quad(tn_quad q) {
    const bool triangle = q.flags & TN_QUAD_TRIANGLE;
    if (chosen == NO_SILHOUETTES) q.flags &= (uint8_t)~TN_QUAD_SILHOUETTE;
    if (chosen == ALWAYS_LINEAR) q.flags &= (uint8_t)~TN_QUAD_NEAREST;
    if (chosen == NO_BLEND_MODES) q.blend = TN_BLEND_NORMAL;
    if (chosen == NUDGED) q.x += 0.01f;
    if (chosen == BLEEDS && q.image.index && !triangle) q.part.width++;
    if (chosen == SQUARE_CORNERS && !q.image.index && !triangle) q.shape.corner = 0;
    return q;
}

static tn_pass spoil_pass(tn_pass pass, const tn_frame *frame, tn_arena *arena) {
    tn_quad *quads = TN_ARENA_ARRAY(arena, tn_quad, pass.quad_count);
    for (uint32_t i = 0; i < pass.quad_count; i++) {
        quads[chosen == FRONT_TO_BACK ? pass.quad_count - 1 - i : i] = spoil_quad(pass.quads[i]);
    }
    pass.quads = quads;
    if (chosen == NO_CLIPPING) pass.viewport = (tn_rect){0, 0, (int32_t)frame->width, (int32_t)frame->height};
    return pass;
}

static void draw(void *self, const tn_frame *frame) {
    tn_arena arena = {0};
    tn_pass *passes = TN_ARENA_ARRAY(&arena, tn_pass, frame->pass_count);
    tn_triangle *triangles = TN_ARENA_ARRAY(&arena, tn_triangle, frame->triangle_count);
    for (uint32_t i = 0; i < frame->pass_count; i++) passes[i] = spoil_pass(frame->passes[i], frame, &arena);
    for (uint32_t i = 0; i < frame->triangle_count; i++) {
        triangles[i] = frame->triangles[i];
        if (chosen == CRACKS && i == 0) triangles[i].corners[0].x += TN_TRIANGLE_GRID;
    }
    tn_frame spoilt = *frame;
    spoilt.passes = passes;
    spoilt.triangles = triangles;
    real->draw(self, &spoilt);
    spoilt.target.index = 0;
    if (chosen == TARGETS_IN_THE_FRAME) real->draw(self, &spoilt);
    tn_arena_free(&arena);
}

void spoil_backend(const tn_slot *slot, fault which) {
    static tn_render_backend_api wrong;
    chosen = which;
    real = slot->api;
    wrong = *real;
    wrong.set_image = set_image;
    wrong.drop_image = drop_image;
    wrong.draw = draw;
    ((tn_slot *)slot)->api = &wrong;
}
