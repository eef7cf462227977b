// The "shape" component. To the render service, boxes, circles and lines are rounded boxes, and the rest
// paths.
#include "shapes.h"

enum { BOX, CIRCLE, LINE, ELLIPSE, POLYGON, PATH };

typedef struct shape {
    tn_look look;
    tn_vec2 size, to, pivot;
    double corner, radius, stroke, fraction;
    TN_ARRAY(tn_vec2) points;
    tn_color color, background;
    uint32_t kind;
} shape;

// Lays a box along the line. The pose's scale moves both ends, and its lesser part sets the width.
static void lay_line(const shape *s, tn_rounded_box *box) {
    tn_transform *at = &box->pose.at;
    const tn_vec2 start = {s->look.offset.x * at->scale.x, s->look.offset.y * at->scale.y};
    const tn_vec2 span = {s->to.x * at->scale.x, s->to.y * at->scale.y};
    const double heading = atan2(span.y, span.x) / TN_RADIANS_PER_DEGREE;
    const double width = (s->stroke > 0 ? s->stroke : 1) * fmin(fabs(at->scale.x), fabs(at->scale.y));
    at->rotation += heading;
    at->scale = (tn_vec2){1, 1};
    box->pose.offset = tn_vec2_rotate(start, -heading);
    box->pose.pivot = (tn_vec2){0, 0.5};
    box->size = (tn_vec2){tn_vec2_length(span), width};
    box->stroke = 0;
}

// Keeps the left end where it is. A stub too short for its corners gets thinner, to stay inside them.
static void shorten(tn_rounded_box *box, double fraction) {
    const double corner = fmin(box->corner, fmin(box->size.x, box->size.y) / 2);
    box->pose.offset.x -= box->pose.pivot.x * box->size.x;
    box->pose.offset.y -= (box->pose.pivot.y - 0.5) * box->size.y;
    box->pose.pivot = (tn_vec2){0, 0.5};
    box->size.x *= fraction;
    box->size.y -= fmax(2 * corner - box->size.x, 0);
}

// `box` has the shape's pose and colour.
static void draw_boxes(const painter *p, const shape *s, tn_rounded_box box, tn_color background) {
    if (s->kind == LINE) lay_line(s, &box);
    tn_rounded_box back_and_face[] = {box, box};
    back_and_face[0].color = background;
    back_and_face[0].stroke = 0;
    if (s->fraction < 1) shorten(&back_and_face[1], s->fraction);
    tn_render_boxes(p->render, back_and_face, 2);
}

// Clockwise from the top, in steps that stray a tenth of a pixel from the curve. Returns how many they are.
static uint32_t trace_arc(const tn_rounded_box *around, double fraction, double pixels_per_unit,
                          tn_vec2 *points) {
    const tn_vec2 size = around->size;
    const tn_vec2 middle = {(0.5 - around->pose.pivot.x) * size.x, (0.5 - around->pose.pivot.y) * size.y};
    const tn_vec2 radii = {(size.x - around->stroke) / 2, (size.y - around->stroke) / 2};
    const double steps =
        ceil(fmin(fmax(7 * sqrt(fmax(radii.x, radii.y) * pixels_per_unit), 8), TN_MAX_PATH_POINTS - 2));
    uint32_t count = 0;
    for (; count <= (uint32_t)steps; count++) {
        const tn_vec2 turned = tn_vec2_rotate((tn_vec2){0, -1}, 360 * fraction * count / steps);
        points[count] = (tn_vec2){middle.x + turned.x * radii.x, middle.y + turned.y * radii.y};
    }
    if (fraction < 1 && around->stroke == 0) points[count++] = middle;
    return count;
}

static void draw_arc(const tn_poser *poser, tn_rounded_box around, double fraction) {
    if (!around.color.a || fraction <= 0) return;
    if (2 * around.stroke >= fmin(around.size.x, around.size.y)) around.stroke = 0;
    const double zoom = poser->screens ? poser->view.screen_zoom : poser->view.zoom;
    const double scale = fmax(fabs(around.pose.at.scale.x), fabs(around.pose.at.scale.y));
    tn_vec2 points[TN_MAX_PATH_POINTS];
    const uint32_t count = trace_arc(&around, fraction, zoom * scale, points);
    const tn_path path = {around.pose, points, count, around.color, around.stroke, .open = fraction < 1};
    tn_render_paths(poser->render, &path, 1);
}

static void draw_points(const painter *p, const shape *s, const tn_rounded_box *box, tn_color background) {
    const tn_path back = {box->pose, s->points.items, s->points.count, .color = background};
    tn_path back_and_face[] = {back, back};
    back_and_face[1].color = box->color;
    back_and_face[1].open = s->kind == PATH;
    back_and_face[1].stroke = s->kind == PATH && s->stroke == 0 ? 1 : s->stroke;
    tn_render_paths(p->render, back_and_face, 2);
    if (s->points.count > TN_MAX_PATH_POINTS) {
        tn_warn_at(p->host, (tn_place){0}, "a shape has more than %d points, and the rest are not drawn",
                   TN_MAX_PATH_POINTS);
    }
}

static void draw_shapes(void *self, const tn_batch *batch, double dt) {
    (void)dt;
    const painter *p = self;
    const tn_poser poser = tn_poser_for(p->host, p->render, batch);
    const shape *shapes = batch->columns[1];
    for (uint32_t i = 0; i < poser.count; i++) {
        const shape *s = &shapes[i];
        if (!s->look.visible) continue;
        const tn_color background = tn_color_row(&poser, i, s->background);
        tn_rounded_box box = {.size = s->size,
                              .corner = s->corner,
                              .stroke = s->stroke,
                              .color = tn_color_row(&poser, i, s->color)};
        tn_pose_row(&poser, i, &s->look, s->pivot, &box.pose);
        if (s->kind == CIRCLE) {
            box.size = (tn_vec2){s->radius * 2, s->radius * 2};
            box.corner = s->radius;
        }
        const bool round = s->fraction == 1 && fabs(box.pose.at.scale.x) == fabs(box.pose.at.scale.y);
        if (s->kind == POLYGON || s->kind == PATH) {
            draw_points(p, s, &box, background);
        } else if (s->kind == ELLIPSE || (s->kind == CIRCLE && !round)) {
            draw_arc(&poser, (tn_rounded_box){box.pose, box.size, .color = background}, 1);
            draw_arc(&poser, box, s->fraction);
        } else {
            draw_boxes(p, s, box, background);
        }
    }
}

// What is still wrong is reported again as it is drawn.
static void hear_reload(void *self, const tn_schema *schema, const void *event) {
    (void)schema, (void)event;
    tn_withdraw(((const painter *)self)->host, NULL);
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((painter *)self)->host = host;
    return true;
}

static const char *const kinds[] = {"box", "circle", "line", "ellipse", "polygon", "path", NULL};

static const tn_field shape_fields[] = {
    {TN_FIELD(shape, kind, TN_ENUM), .choices = kinds, .doc = "What is drawn."},
    {TN_FIELD(shape, color, TN_COLOR), .doc = "Of the fill, or with a stroke of the outline."},
    {TN_FIELD(shape, size, TN_VEC2), .flags = TN_MIN, .doc = "Of a box or an ellipse, in units."},
    {TN_FIELD(shape, corner, TN_FLOAT), .flags = TN_MIN, .doc = "The radius of a box's corners, in units."},
    {TN_FIELD(shape, radius, TN_FLOAT), .flags = TN_MIN, .doc = "Of a circle, in units."},
    {TN_FIELD(shape, to, TN_VEC2), .doc = "Where a line ends, in units from its start."},
    {TN_FIELD(shape, points, TN_LIST), .element = &(const tn_field){.type = TN_VEC2},
     .doc = "Of a polygon or a path, in units from the position."},
    {TN_FIELD(shape, stroke, TN_FLOAT), .flags = TN_MIN,
     .doc = "The width of an outline or a line, in units. 0 fills the shape, or makes a line 1 wide."},
    {TN_FIELD(shape, pivot, TN_VEC2), .doc = "The point at the position, from [0, 0] to [1, 1]."},
    {TN_FIELD(shape, fraction, TN_FLOAT), .flags = TN_MIN | TN_MAX, .max = 1,
     .doc = "How much of a box, a line, a circle or an ellipse is drawn, from its start."},
    {TN_FIELD(shape, background, TN_COLOR), .doc = "Fills the whole shape, behind its color."},
    TN_LOOK_FIELDS,
    {0},
};

static const shape default_shape = {
    .look = {.visible = true},
    .size = {32, 32},
    .to = {32, 0},
    .pivot = {0.5, 0.5},
    .radius = 16,
    .fraction = 1,
    .color = {255, 255, 255, 255},
};

static const tn_schema components[] = {
    {
        .name = "shape",
        .doc = "Draws a shape with smooth edges.",
        TN_STRUCT(shape, shape_fields),
        .defaults = &default_shape,
        .implies = (const char *const[]){"transform", NULL},
    },
    {
        .name = "mesh",
        .doc = "Draws triangles, with colours and an image mixed across them.",
        TN_STRUCT(mesh, mesh_fields),
        .defaults = &(const mesh){.look = {.visible = true}, .tint = {255, 255, 255, 255}},
        .implies = (const char *const[]){"transform", NULL},
    },
    {0},
};

static const tn_system systems[] = {
    // Before sprites, so that its own entity's covers it.
    {"draw_shapes", TN_PHASE_DRAW, .order = -1, .components = {"transform", "shape"}, .each = draw_shapes},
    {"draw_meshes", TN_PHASE_DRAW, .order = -2, .components = {"transform", "mesh"}, .each = draw_meshes},
    {0},
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "shapes",
    .doc = "Draws shapes, lines and triangles.",
    .self_size = sizeof(painter),
    .needs = (const tn_need[]){TN_NEED_RENDER(painter, render), {0}},
    .components = components,
    .systems = systems,
    .listeners = (const tn_listener[]){{"reloaded", hear_reload}, {0}},
    .create = create,
};
