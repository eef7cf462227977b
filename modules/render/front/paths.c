// Polygons and lines, as triangles. An edge is made smooth by a fringe, one pixel wide, that fades out.
#include "ears.h"
#include "front.h"

// A corner whose mitre would be longer than this many half widths is cut off.
enum { MITRE_LIMIT = 3 };

typedef struct pen {
    front *front;
    space *space;
    basis basis;
    tn_color color;
    tn_vec2 points[TN_MAX_PATH_POINTS]; // In the frame's pixels. No two in a row are the same.
    uint32_t count;
} pen;

static tn_vertex vertex_at(tn_vec2 point, tn_vec2 outwards, double distance, bool solid) {
    const tn_vec2 at = tn_vec2_add(point, tn_vec2_scale(outwards, distance));
    return (tn_vertex){(float)at.x, (float)at.y, .color = solid ? TN_WHITE : (tn_color){0}};
}

static void add(pen *p, tn_vertex a, tn_vertex b, tn_vertex c) {
    add_triangle(p->front, p->space, &p->basis, &(tn_triangle){{a, b, c}}, (tn_image){0}, p->color);
}

// A cut across a fringe, or across a line and both of its fringes.
typedef struct section {
    tn_vertex corners[4];
    uint32_t count;
} section;

static void join(pen *p, const section *from, const section *to) {
    for (uint32_t i = 1; i < from->count; i++) {
        add(p, from->corners[i - 1], from->corners[i], to->corners[i]);
        add(p, from->corners[i - 1], to->corners[i], to->corners[i - 1]);
    }
}

// Of the edge from a point to the next: to its left, which is outwards on a clockwise path.
static tn_vec2 normal_after(const pen *p, uint32_t i) {
    const tn_vec2 edge = tn_vec2_sub(p->points[(i + 1) % p->count], p->points[i % p->count]);
    return tn_vec2_scale((tn_vec2){edge.y, -edge.x}, 1 / tn_vec2_length(edge));
}

// From a corner to where its edges meet once each has moved out by one. Returns false if it had to be
// shortened.
static bool find_mitre(tn_vec2 before, tn_vec2 after, tn_vec2 *mitre) {
    const tn_vec2 mean = tn_vec2_mix(before, after, 0.5);
    const double squared = tn_vec2_dot(mean, mean);
    const double least = 1.0 / (MITRE_LIMIT * MITRE_LIMIT);
    *mitre = tn_vec2_scale(mean, 1 / fmax(squared, least));
    return squared >= least;
}

static section fringe_at(const pen *p, uint32_t i) {
    tn_vec2 mitre;
    find_mitre(normal_after(p, i + p->count - 1), normal_after(p, i), &mitre);
    const tn_vec2 point = p->points[i % p->count];
    return (section){{vertex_at(point, mitre, -0.5, true), vertex_at(point, mitre, 0.5, false)}, 2};
}

static void turn_clockwise(pen *p) {
    double area = 0;
    for (uint32_t i = 0; i < p->count; i++)
        area += tn_vec2_cross(p->points[i], p->points[(i + 1) % p->count]);
    for (uint32_t i = 0; area < 0 && i < p->count / 2; i++) {
        const tn_vec2 kept = p->points[i];
        p->points[i] = p->points[p->count - 1 - i];
        p->points[p->count - 1 - i] = kept;
    }
}

static void fill(pen *p) {
    turn_clockwise(p);
    tn_vertex inner[TN_MAX_PATH_POINTS];
    section last = fringe_at(p, 0);
    for (uint32_t i = 0; i < p->count; i++) {
        const section next = fringe_at(p, i + 1);
        join(p, &last, &next);
        inner[i] = last.corners[0];
        last = next;
    }
    uint16_t ears[TN_MAX_PATH_POINTS][3];
    cut_ears(p->points, p->count, ears);
    for (uint32_t i = 0; i < p->count - 2; i++)
        add(p, inner[ears[i][0]], inner[ears[i][1]], inner[ears[i][2]]);
}

static section across(tn_vec2 point, tn_vec2 normal, double width, bool solid) {
    const double inner = width / 2 - 0.5;
    return (section){{vertex_at(point, normal, -inner - 1, false), vertex_at(point, normal, -inner, solid),
                      vertex_at(point, normal, inner, solid), vertex_at(point, normal, inner + 1, false)},
                     4};
}

// The sections by which a line reaches a point, and leaves it.
typedef struct joint {
    section in, out;
} joint;

static joint joint_at(const pen *p, uint32_t i, double width, bool open) {
    const tn_vec2 point = p->points[i % p->count];
    const bool starts = open && i == 0;
    const bool ends = open && i == p->count - 1;
    const tn_vec2 before = normal_after(p, starts ? i : i + p->count - 1);
    const tn_vec2 after = ends ? before : normal_after(p, i);
    if (starts || ends) {
        const tn_vec2 onwards = {-after.y / 2, after.x / 2};
        return (joint){across(tn_vec2_sub(point, onwards), after, width, ends),
                       across(tn_vec2_add(point, onwards), after, width, starts)};
    }
    tn_vec2 mitre;
    const bool mitred = find_mitre(before, after, &mitre);
    return (joint){across(point, mitred ? mitre : before, width, true),
                   across(point, mitred ? mitre : after, width, true)};
}

// A line that is thinner than a pixel is drawn fainter instead.
static void stroke(pen *p, double width, bool open) {
    if (width < 1) p->color.a = (uint8_t)whole(p->color.a * width);
    width = fmax(width, 1);
    joint last = joint_at(p, 0, width, open);
    if (open) join(p, &last.in, &last.out);
    for (uint32_t i = 1; i < p->count + !open; i++) {
        const joint next = joint_at(p, i, width, open);
        join(p, &last.out, &next.in);
        if (next.in.corners[0].x != next.out.corners[0].x || next.in.corners[0].y != next.out.corners[0].y)
            join(p, &next.in, &next.out);
        last = next;
    }
}

static bool are_apart(tn_vec2 a, tn_vec2 b) { return tn_vec2_length(tn_vec2_sub(a, b)) > 1e-3; }

static void draw_path(pen *p, const tn_path *path) {
    p->space = space_of(p->front, &path->pose);
    p->basis = basis_of(p->space, &path->pose);
    p->color = path->color;
    p->count = 0;
    for (uint32_t i = 0; i < path->count && i < TN_MAX_PATH_POINTS; i++) {
        const tn_vec2 point =
            in_frame(p->space, &p->basis, along(&p->basis, tn_vec2_add(path->pose.offset, path->points[i])));
        if (!p->count || are_apart(point, p->points[p->count - 1])) p->points[p->count++] = point;
    }
    const double width = path->stroke * thickness_scale(p->space, &path->pose);
    const bool open = path->open && path->stroke > 0;
    while (!open && p->count > 1 && !are_apart(p->points[0], p->points[p->count - 1])) p->count--;
    if (width > 0 && p->count >= 2) stroke(p, width, open || p->count == 2);
    else if (path->stroke <= 0 && p->count >= 3) fill(p);
}

void draw_paths(void *self, const tn_path *paths, uint32_t count) {
    pen p;
    p.front = self;
    for (uint32_t i = 0; p.front->drawing && i < count; i++) {
        if (paths[i].color.a) draw_path(&p, &paths[i]);
    }
}
