// The "mesh" component.
#include "shapes.h"

static const tn_field corner_fields[] = {
    {TN_FIELD(corner, position, TN_VEC2), .flags = TN_REQUIRED, .doc = "In units from the entity's."},
    {TN_FIELD(corner, uv, TN_VEC2), .doc = "The point of the image that lies here, in its pixels."},
    {TN_FIELD(corner, color, TN_COLOR), .doc = "Multiplies the image."},
    {0},
};

static const tn_schema corner_schema = {
    .name = "corner",
    TN_STRUCT(corner, corner_fields),
    .defaults = &(const corner){.color = {255, 255, 255, 255}},
};

const tn_field mesh_fields[] = {
    {TN_FIELD(mesh, corners, TN_LIST),
     .element = &(const tn_field){.type = TN_RECORD, .schema = &corner_schema},
     .doc = "What the triangles are made of."},
    {TN_FIELD(mesh, triangles, TN_LIST), .element = &(const tn_field){.type = TN_INT, .flags = TN_MIN},
     .doc = "Three corners for each, counting from 0. With none, each three corners in turn."},
    {TN_FIELD(mesh, image, TN_REF), .kind = "image", .doc = "With none, they are plain colour."},
    {TN_FIELD(mesh, sampling, TN_ENUM), .choices = tn_sampling_names,
     .doc = "Whether the image's pixels are mixed."},
    {TN_FIELD(mesh, tint, TN_COLOR), .doc = "Multiplies every corner's colour."},
    TN_LOOK_FIELDS,
    {0},
};

// Returns false if the mesh lacks one of the triangle's corners.
static bool find_corners(const tn_poser *poser, uint32_t row, const mesh *m, uint32_t first,
                         tn_vertex *found) {
    for (uint32_t i = first; i < first + 3; i++) {
        const int64_t index = m->triangles.count ? m->triangles.items[i] : i;
        if (index >= m->corners.count) return false;
        const corner *c = &m->corners.items[index];
        *found++ = (tn_vertex){(float)c->position.x, (float)c->position.y, (float)c->uv.x, (float)c->uv.y,
                               tn_color_row(poser, row, c->color)};
    }
    return true;
}

void draw_meshes(void *self, const tn_batch *batch, double dt) {
    (void)dt;
    const painter *p = self;
    const tn_poser poser = tn_poser_for(p->host, p->render, batch);
    const mesh *meshes = batch->columns[1];
    for (uint32_t i = 0; i < poser.count; i++) {
        const mesh *m = &meshes[i];
        if (!m->look.visible) continue;
        tn_vertex corners[3];
        tn_mesh triangle = {.corners = corners, .count = 3, .tint = m->tint, .image = m->image};
        tn_pose_row(&poser, i, &m->look, (tn_vec2){0, 0}, &triangle.pose);
        triangle.pose.flags |= tn_sampling_flag(&poser, m->sampling);
        const uint32_t count = m->triangles.count ? m->triangles.count : m->corners.count;
        for (uint32_t first = 0; first + 3 <= count; first += 3) {
            if (find_corners(&poser, i, m, first, corners)) tn_render_meshes(p->render, &triangle, 1);
            else
                tn_warn_at(p->host, (tn_place){0},
                           "a mesh's triangles name a corner that it lacks; they count from 0");
        }
    }
}
