// The overlay's look: dark cards with a faint rim, over all that the game draws.
#include "overlay.h"

page open_page(tn_render render) {
    // Never smaller than a pixel to the unit, so that it stays legible in a small window.
    const tn_view view = tn_render_view(render);
    const double pixels = fmax(1, fmin(view.size.x / 1280, view.size.y / 720));
    return (page){render, tn_vec2_scale(view.size, 1 / pixels), pixels / view.screen_zoom, .opacity = 1};
}

static tn_pose pose_on(const page *p, tn_vec2 corner) {
    tn_pose pose = tn_screen_pose(tn_vec2_scale(corner, p->scale), INT32_MAX);
    pose.at.scale = (tn_vec2){p->scale, p->scale};
    pose.tie = UINT32_MAX;
    return pose;
}

void draw_box(const page *p, tn_vec2 corner, tn_rounded_box box) {
    box.pose = pose_on(p, corner);
    box.color.a = (uint8_t)(box.color.a * p->opacity);
    tn_render_boxes(p->render, &box, 1);
}

void draw_card(const page *p, tn_vec2 corner, tn_vec2 size, double radius) {
    for (int spread = 2; spread <= 6; spread += 2) {
        const tn_vec2 shadow = tn_vec2_add(size, (tn_vec2){spread * 2, spread * 2});
        draw_box(p, tn_vec2_sub(corner, (tn_vec2){spread, spread - 3}),
                 (tn_rounded_box){.size = shadow, .corner = radius + spread, .color = {0, 0, 0, 20}});
    }
    draw_box(p, corner, (tn_rounded_box){.size = size, .corner = radius, .color = {22, 24, 31, 240}});
    draw_box(p, corner,
             (tn_rounded_box){.size = size, .corner = radius, .stroke = 1, .color = {255, 255, 255, 36}});
}

void draw_text(const page *p, tn_vec2 corner, tn_label label) {
    label.pose = pose_on(p, corner);
    label.color.a = (uint8_t)(label.color.a * p->opacity);
    tn_render_labels(p->render, &label, 1);
}

tn_vec2 measure_text(const page *p, tn_label label) {
    label.pose = pose_on(p, (tn_vec2){0, 0});
    return tn_render_measure(p->render, &label);
}

void abridge(char line[MAX_LINE_BYTES], const char *text) {
    static const char ellipsis[] = "…";
    if (snprintf(line, MAX_LINE_BYTES, "%s", text) < MAX_LINE_BYTES) return;
    size_t end = MAX_LINE_BYTES - sizeof ellipsis;
    while (end > 0 && (line[end] & 0xc0) == 0x80) end--; // To the start of a character.
    memcpy(line + end, ellipsis, sizeof ellipsis);
}
