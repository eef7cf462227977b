// The "shape" component: a box, a circle or a line. To the render service, all three are rounded boxes.
#include <tenon/look.h>

enum { BOX, CIRCLE, LINE };

typedef struct shape {
    tn_look look;
    tn_vec2 size, to, pivot;
    double corner, radius, stroke, fraction;
    tn_color color, background;
    uint32_t kind;
} shape;

typedef struct painter {
    const tn_host *host;
    tn_render render;
} painter;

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

static void draw_shapes(void *self, const tn_batch *batch, double dt) {
    (void)dt;
    const painter *p = self;
    const tn_poser poser = tn_poser_for(p->host, p->render, batch);
    const shape *shapes = batch->columns[1];
    for (uint32_t i = 0; i < batch->count; i++) {
        const shape *s = &shapes[i];
        if (!s->look.visible) continue;
        tn_rounded_box box = {.size = s->size, .corner = s->corner, .stroke = s->stroke, .color = s->color};
        tn_pose_row(&poser, i, &s->look, s->pivot, &box.pose);
        if (s->kind == LINE) lay_line(s, &box);
        if (s->kind == CIRCLE) {
            box.size = (tn_vec2){s->radius * 2, s->radius * 2};
            box.corner = s->radius;
        }

        tn_rounded_box back_and_face[] = {box, box};
        back_and_face[0].color = s->background;
        back_and_face[0].stroke = 0;
        if (s->kind != CIRCLE && s->fraction < 1) shorten(&back_and_face[1], s->fraction);
        tn_render_boxes(p->render, back_and_face, 2);
    }
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((painter *)self)->host = host;
    return true;
}

static const char *const kinds[] = {[BOX] = "box", [CIRCLE] = "circle", [LINE] = "line", NULL};

static const tn_field shape_fields[] = {
    {TN_FIELD(shape, kind, TN_ENUM), .choices = kinds, .doc = "What is drawn."},
    {TN_FIELD(shape, color, TN_COLOR), .doc = "Of the fill, or with a stroke of the outline."},
    {TN_FIELD(shape, size, TN_VEC2), .flags = TN_MIN, .doc = "Of a box, in units."},
    {TN_FIELD(shape, corner, TN_FLOAT), .flags = TN_MIN, .doc = "The radius of a box's corners, in units."},
    {TN_FIELD(shape, radius, TN_FLOAT), .flags = TN_MIN, .doc = "Of a circle, in units."},
    {TN_FIELD(shape, to, TN_VEC2), .doc = "Where a line ends, in units from its start."},
    {TN_FIELD(shape, stroke, TN_FLOAT), .flags = TN_MIN,
     .doc = "The width of an outline or a line, in units. 0 fills the shape, or makes a line 1 wide."},
    {TN_FIELD(shape, pivot, TN_VEC2), .doc = "The point at the position, from [0, 0] to [1, 1]."},
    {TN_FIELD(shape, fraction, TN_FLOAT), .flags = TN_MIN | TN_MAX, .max = 1,
     .doc = "How much of a box or a line is drawn, from its start."},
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
        .doc = "Draws a box, a circle or a line.",
        TN_STRUCT(shape, shape_fields),
        .defaults = &default_shape,
        .implies = (const char *const[]){"transform", NULL},
    },
    {0},
};

static const tn_system systems[] = {
    // Before sprites, so that its own entity's covers it.
    {"draw_shapes", TN_PHASE_DRAW, .order = -1, .components = {"transform", "shape"}, .each = draw_shapes},
    {0},
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "shapes",
    .doc = "Draws boxes, circles and lines.",
    .self_size = sizeof(painter),
    .needs = (const tn_need[]){TN_NEED_RENDER(painter, render), {0}},
    .components = components,
    .systems = systems,
    .create = create,
};
