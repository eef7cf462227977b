// Triangles. Each is sorted and clipped as a quad, the upright box around it.
#include "front.h"

void add_triangle(front *f, space *s, const basis *b, const tn_triangle *t, tn_image picture, tn_color tint) {
    const tn_vertex *c = t->corners;
    if (f->triangles.count == TN_MAX_TRIANGLES) return;
    if (!isfinite(c[0].x + c[0].y + c[1].x + c[1].y + c[2].x + c[2].y)) return;
    const tn_vec2 least = {fminf(fminf(c[0].x, c[1].x), c[2].x), fminf(fminf(c[0].y, c[1].y), c[2].y)};
    const tn_vec2 most = {fmaxf(fmaxf(c[0].x, c[1].x), c[2].x), fmaxf(fmaxf(c[0].y, c[1].y), c[2].y)};
    basis framed = *b;
    framed.anchor = s->origin;
    const outline around = {
        tn_vec2_mix(least, most, 0.5), {(most.x - least.x) / 2, 0}, {0, (most.y - least.y) / 2}};
    tn_quad *quad = space_add(s, &framed, &around);
    if (!quad) return;
    show_part(quad, picture, (tn_part){0}, tint);
    quad->flags |= TN_QUAD_TRIANGLE;
    quad->triangle = f->triangles.count;
    TN_APPEND(&f->triangles, *t);
}

static void draw_mesh(front *f, const tn_mesh *mesh) {
    const image *picture = images_find(&f->images, mesh->image);
    if (mesh->image && !picture->all.width) return;
    space *s = space_of(f, &mesh->pose);
    const basis b = basis_of(s, &mesh->pose);
    for (uint32_t i = 0; i < mesh->count / 3; i++) {
        tn_triangle t;
        memcpy(&t, mesh->corners + (size_t)3 * i, sizeof t);
        for (tn_vertex *v = t.corners; v != t.corners + 3; v++) {
            const tn_vec2 pixel =
                in_frame(s, &b, along(&b, tn_vec2_add(mesh->pose.offset, (tn_vec2){v->x, v->y})));
            v->x = (float)pixel.x;
            v->y = (float)pixel.y;
        }
        add_triangle(f, s, &b, &t, picture->handle, mesh->tint);
    }
}

void draw_meshes(void *self, const tn_mesh *meshes, uint32_t count) {
    front *f = self;
    for (uint32_t i = 0; f->drawing && i < count; i++) {
        if (meshes[i].tint.a) draw_mesh(f, &meshes[i]);
    }
}
