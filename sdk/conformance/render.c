// The rules of render_backend.h.
#include "kit.h"
#include "render_easel.h"

#include <float.h>
#include <math.h>

static const tn_color red = {255, 0, 0, 255};
static const tn_color green = {0, 255, 0, 255};
static const tn_color white = {255, 255, 255, 255};

// What a rule works with. It is too large for the stack.
typedef struct studio {
    easel easel;
    picture drawn, expected;
    trial *trial;
} studio;

static studio *open_studio(trial *t) {
    studio *s = TN_ARENA_ARRAY(t->arena, studio, 1);
    s->trial = t;
    easel_open(&s->easel, t->backend, 1);
    easel_draw(&s->easel, NULL, 0, &s->expected);
    return s;
}

static void expect_pixel(studio *s, int x, int y, tn_color wanted) {
    const tn_color is = s->drawn.pixels[y][x];
    expect(s->trial, !count_differing(&is, &wanted, 1, 1),
           "(%d, %d) is #%02x%02x%02x%02x, not #%02x%02x%02x%02x", x, y, is.r, is.g, is.b, is.a, wanted.r,
           wanted.g, wanted.b, wanted.a);
}

static void expect_picture(studio *s, int tolerance, uint32_t may_differ) {
    const uint32_t count = pictures_differ(&s->drawn, &s->expected, tolerance);
    expect(s->trial, count <= may_differ, "%u pixels are off by more than %d", count, tolerance);
}

static void paint(picture *p, tn_rect area, tn_color color) {
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) p->pixels[y][x] = color;
    }
}

static void sprites_are_tinted(trial *t) {
    studio *s = open_studio(t);
    easel_set(&s->easel, 1, (tn_bitmap){2, 2, (const tn_color[]){red, {0, 255, 0, 51}, {9, 9, 9, 0}, white}});
    tn_quad quads[] = {sprite_at(10, 31, 1, 2, 2), sprite_at(20, 31, 1, 2, 2), sprite_at(30, 31, 1, 2, 2)};
    quads[1].tint = quads[2].tint = (tn_color){100, 150, 200, 255};
    quads[2].flags = TN_QUAD_SILHOUETTE;
    easel_draw(&s->easel, quads, TN_COUNT(quads), &s->drawn);
    expect_pixel(s, 10, 31, red);
    expect_pixel(s, 11, 31, (tn_color){32, 115, 96, 255});
    expect_pixel(s, 10, 32, BACKDROP);
    expect_pixel(s, 11, 32, white);
    expect_pixel(s, 12, 32, BACKDROP);
    expect_pixel(s, 20, 31, (tn_color){100, 0, 0, 255});
    expect_pixel(s, 21, 32, quads[1].tint);
    expect_pixel(s, 30, 31, quads[2].tint);
    expect_pixel(s, 30, 32, BACKDROP);
}

static void modes_blend(trial *t) {
    static const tn_color results[] = {
        {133, 73, 68, 255}, {150, 108, 120, 255}, {40, 54, 68, 255}, {133, 99, 120, 255}};
    const tn_color front = {255, 64, 0, 110};
    studio *s = open_studio(t);
    easel_set(&s->easel, 1, (tn_bitmap){1, 1, &front});
    for (uint32_t mode = 0; mode < TN_COUNT(results); mode++) {
        tn_quad quads[] = {sprite_at(5, 5, 1, 1, 1), {20, 5, 4, 0, 0, 4, .tint = front}};
        quads[0].blend = quads[1].blend = (uint8_t)mode;
        easel_draw(&s->easel, quads, TN_COUNT(quads), &s->drawn);
        expect_pixel(s, 5, 5, results[mode]);
        expect_pixel(s, 20, 5, results[mode]);
        expect_pixel(s, 6, 5, BACKDROP);
    }
}

static void edges_are_top_left(trial *t) {
    studio *s = open_studio(t);
    easel_set(&s->easel, 1, (tn_bitmap){1, 1, &red});
    const tn_quad quad = sprite_at(5.5f, 7.5f, 1, 1, 1);
    easel_draw(&s->easel, &quad, 1, &s->drawn);
    s->expected.pixels[7][5] = red;
    expect_picture(s, 0, 0);
}

static void sampling_is_as_asked(trial *t) {
    studio *s = open_studio(t);
    easel_set(&s->easel, 1, (tn_bitmap){2, 1, (const tn_color[]){red, green}});
    tn_quad quad = {15, 15, 5, 0, 0, 5, .part = {0, 0, 2, 1}, .image = {1}, .tint = white};
    easel_draw(&s->easel, &quad, 1, &s->drawn);
    expect_pixel(s, 14, 15, (tn_color){153, 102, 0, 255});
    quad.flags = TN_QUAD_NEAREST;
    easel_draw(&s->easel, &quad, 1, &s->drawn);
    paint(&s->expected, (tn_rect){10, 10, 5, 10}, red);
    paint(&s->expected, (tn_rect){15, 10, 5, 10}, green);
    expect_picture(s, 0, 0);
}

static void nothing_bleeds(trial *t) {
    studio *s = open_studio(t);
    easel_set(&s->easel, 1,
              (tn_bitmap){3, 3, (const tn_color[]){red, red, red, red, green, red, red, red, red}});
    paint(&s->expected, (tn_rect){0, 0, WIDTH, HEIGHT}, green);
    for (uint8_t flags = 0; flags <= (uint8_t)TN_QUAD_NEAREST; flags++) {
        const tn_quad quad = {
            100, 70, 120, 30, -30, 120, .part = {1, 1, 1, 1}, .image = {1}, .flags = flags, .tint = white};
        easel_draw_passes(&s->easel, &(tn_pass){{0, 0, WIDTH, HEIGHT}, green, 1, &quad}, 1, &s->drawn);
        expect_picture(s, 0, 0);
    }
}

static void shapes_are_smooth(trial *t) {
    studio *s = open_studio(t);
    const tn_quad quads[] = {
        {20, 20, 10, 0, 0, 5, .tint = red},
        {60, 30, 20, 0, 0, 20, .shape = {.corner = 99, .stroke = 4}, .tint = green},
        {120, 20.5f, 10, 0, 0, 0.1f, .tint = white},
    };
    easel_draw(&s->easel, quads, TN_COUNT(quads), &s->drawn);
    expect_pixel(s, 10, 15, red);
    expect_pixel(s, 29, 24, red);
    expect_pixel(s, 9, 15, BACKDROP);
    expect_pixel(s, 29, 25, BACKDROP);
    expect_pixel(s, 41, 30, green);
    expect_pixel(s, 60, 30, BACKDROP);
    expect_pixel(s, 41, 11, BACKDROP);
    expect_pixel(s, 120, 20, (tn_color){83, 115, 147, 255}); // A line a fifth of a pixel wide.
}

// A fan of translucent triangles over the frame, with corners on pixels' centres and between them.
static void triangles_meet(trial *t) {
    static const float rim[][2] = {{-29.5f, -9.5f}, {30.5f, -9.5f},   {100.5f, -50}, {250.3f, -7.7f},
                                   {300, 60.5f},    {260.5f, 220.5f}, {11.1f, 190},  {-40, 150.01f}};
    const tn_color ink = {0, 0, 0, 128};
    studio *s = open_studio(t);
    tn_quad quads[TN_COUNT(rim)];
    for (uint32_t i = 0; i < TN_COUNT(rim); i++) {
        const float *from = rim[(i + i % 2) % TN_COUNT(rim)];
        const float *to = rim[(i + 1 - i % 2) % TN_COUNT(rim)];
        s->easel.triangles[i] = (tn_triangle){
            {{100.5f, 60.5f, .color = ink}, {from[0], from[1], .color = ink}, {to[0], to[1], .color = ink}}};
        quads[i] = triangle_quad(&s->easel, i);
    }
    easel_draw(&s->easel, quads, TN_COUNT(quads), &s->drawn);
    paint(&s->expected, (tn_rect){0, 0, WIDTH, HEIGHT}, (tn_color){20, 40, 60, 255});
    expect_picture(s, 1, 0);
}

static void random_frames_match(trial *t) {
    studio *s = open_studio(t);
    for (uint64_t seed = 1; seed <= 4; seed++) {
        tn_quad quads[80];
        easel_open(&s->easel, t->backend, seed);
        random_quads(&s->easel, quads, TN_COUNT(quads));
        easel_draw(&s->easel, quads, TN_COUNT(quads), &s->drawn);
        draw_reference(&s->easel, quads, TN_COUNT(quads), &s->expected);
        expect_picture(s, 2, MAY_DIFFER);
    }
}

static void passes_are_clipped(trial *t) {
    studio *s = open_studio(t);
    tn_quad quads[300];
    random_quads(&s->easel, quads, TN_COUNT(quads));
    const tn_rect corner = {0, 100, 20, 39};
    const tn_rect window = {37, 29, 101, 70};
    const tn_pass passes[] = {
        whole_pass(NULL, 0),
        {corner, {255, 0, 0, 1}, 0, NULL},
        {window, {0}, TN_COUNT(quads), quads},
        {{5, 5, 0, 0}, green, TN_COUNT(quads), quads},
    };
    easel_draw(&s->easel, quads, TN_COUNT(quads), &s->drawn);
    paint(&s->expected, corner, red);
    for (int32_t y = window.y; y < window.y + window.height; y++) {
        memcpy(&s->expected.pixels[y][window.x], &s->drawn.pixels[y][window.x],
               (size_t)window.width * sizeof(tn_color));
    }
    easel_draw_passes(&s->easel, passes, TN_COUNT(passes), &s->drawn);
    expect_picture(s, 2, 2);
}

static void draw_into(const studio *s, uint16_t target, tn_pass pass) {
    const tn_frame frame = {(uint32_t)pass.viewport.width, (uint32_t)pass.viewport.height, &pass, 1,
                            .target = {target}};
    easel_api(&s->easel)->draw(s->easel.backend->self, &frame);
}

static void targets_become_images(trial *t) {
    studio *s = open_studio(t);
    const tn_quad marks[] = {{2, 1, 2, 0, 0, 1, .tint = red}, {6, 5, 1, 0, 0, 1, .tint = {0, 255, 0, 51}}};
    draw_into(s, 1, (tn_pass){{0, 0, 40, 30}, white, 0, NULL});
    draw_into(s, 1, (tn_pass){{0, 0, 9, 7}, {0}, TN_COUNT(marks), marks});
    easel_read(&s->easel, &s->drawn);
    expect_picture(s, 0, 0);

    const tn_quad itself = sprite_at(1, 0, 1, 9, 7);
    draw_into(s, 1, (tn_pass){{0, 0, 9, 7}, {0}, 1, &itself});
    const tn_quad shown = sprite_at(20, 10, 1, 9, 7);
    easel_draw(&s->easel, &shown, 1, &s->drawn);
    paint(&s->expected, (tn_rect){21, 10, 4, 2}, red);
    paint(&s->expected, (tn_rect){26, 14, 2, 2}, (tn_color){32, 115, 96, 255});
    expect_picture(s, 1, 0);

    const tn_quad stretched = {100, 70, 90, 10, -10, 60, .part = {0, 0, 9, 7}, .image = {1}, .tint = white};
    for (uint32_t round = 0; round < 2; round++) {
        draw_into(s, 1, (tn_pass){{0, 0, 9, 7}, .background = round ? green : red});
        easel_draw(&s->easel, &stretched, 1, &s->drawn);
        expect_pixel(s, 100, 70, round ? green : red);
    }
}

static void bad_quads_are_skipped(trial *t) {
    studio *s = open_studio(t);
    easel_set(&s->easel, 1, (tn_bitmap){1, 1, &red});
    easel_drop(&s->easel, 2);
    easel_drop(&s->easel, UINT16_MAX);
    const tn_quad quads[] = {
        sprite_at(9, 9, 2, 1, 1),
        sprite_at(9, 9, UINT16_MAX, 1, 1),
        sprite_at(9, 9, 1, 2, 1),
        sprite_at(-1, 9, 1, 1, 1),
        sprite_at(9, HEIGHT, 1, 1, 1),
        {9, 9, 5, 0, 0, 5, .part = {0, UINT16_MAX, 1, 1}, .image = {1}, .tint = white},
        {9, 9, 5, 0, 0, 5, .part = {0, 0, 0, 1}, .image = {1}, .tint = white},
        {9, 9, 5, 5, 5, 5, .part = {0, 0, 1, 1}, .image = {1}, .tint = white},
        {9, 9, 5, 0, 0, 0, .tint = white},
        {NAN, 9, 5, 0, 0, 5, .tint = white},
        {9, 9, INFINITY, 0, 0, 5, .tint = white},
        {9, 9, 5, 0, 0, 2.0f * TN_MAX_QUAD_REACH, .tint = white},
        {99, 70, 99, 0, 0, 70, .triangle = TRIANGLE_COUNT, .flags = TN_QUAD_TRIANGLE, .tint = white},
        {99, 70, 99, 0, 0, 70, .triangle = 0, .image = {2}, .flags = TN_QUAD_TRIANGLE, .tint = white},
    };
    easel_draw(&s->easel, quads, TN_COUNT(quads), &s->drawn);
    expect_picture(s, 0, 0);
}

static void make_extreme(uint64_t *seed, float *const *numbers, uint32_t count) {
    static const float extremes[] = {0,    FLT_TRUE_MIN,      1e-20f,  1e-6f,    1e-3f,
                                     1e5f, TN_MAX_QUAD_REACH, FLT_MAX, INFINITY, NAN};
    do {
        const float extreme = extremes[(uint32_t)(chance(seed) * TN_COUNT(extremes))];
        float *number = numbers[(uint32_t)(chance(seed) * count)];
        *number = chance(seed) < 0.5 ? extreme : -extreme;
    } while (chance(seed) < 0.5);
}

static void extremes_do_no_harm(trial *t) {
    studio *s = open_studio(t);
    easel *e = &s->easel;
    tn_quad quads[800];
    random_quads(e, quads, TN_COUNT(quads));
    for (tn_quad *q = quads; q != quads + TN_COUNT(quads); q++) {
        float *numbers[] = {&q->x,      &q->y,      &q->right_x,      &q->right_y,
                            &q->down_x, &q->down_y, &q->shape.corner, &q->shape.stroke};
        make_extreme(&e->seed, numbers, TN_COUNT(numbers));
    }
    for (uint32_t i = 0; i < TRIANGLE_COUNT; i++) {
        tn_vertex *v = e->triangles[i].corners;
        make_extreme(&e->seed, (float *const[]){&v[0].x, &v[0].u, &v[1].y, &v[1].v, &v[2].x}, 5);
    }
    const tn_rect inner = {1, 1, WIDTH - 2, HEIGHT - 2};
    const tn_pass passes[] = {whole_pass(NULL, 0), {inner, {0}, TN_COUNT(quads), quads}};
    easel_draw_passes(e, passes, TN_COUNT(passes), &s->drawn);
    paint(&s->drawn, inner, BACKDROP);
    expect_picture(s, 0, 0);

    easel_set(e, 1, (tn_bitmap){1, 1, &red});
    const tn_quad vast = {0, 0, 1e6f, 2e5f, -2e5f, 1e6f, .part = {0, 0, 1, 1}, .image = {1}, .tint = white};
    easel_draw(e, &vast, 1, &s->drawn);
    expect_pixel(s, 100, 100, red);
}

static void images_reach_the_limit(trial *t) {
    studio *s = open_studio(t);
    easel *e = &s->easel;
    tn_color *line = TN_ARENA_ARRAY(t->arena, tn_color, TN_MAX_IMAGE_SIDE + 1);
    line[TN_MAX_IMAGE_SIDE - 1] = green;
    for (uint32_t wide = 0; wide < 2; wide++) {
        tn_quad quads[] = {sprite_at(0, 0, 2, e->images[2].width, e->images[2].height),
                           sprite_at(100.5f, 100, 1, 1, 1)};
        *(wide ? &quads[1].part.x : &quads[1].part.y) = TN_MAX_IMAGE_SIDE - 1;
        easel_draw(e, quads, 1, &s->expected);
        s->expected.pixels[100][100] = green;
        easel_set(e, 1,
                  wide ? (tn_bitmap){TN_MAX_IMAGE_SIDE, 1, line} : (tn_bitmap){1, TN_MAX_IMAGE_SIDE, line});
        tn_error error = {0};
        const bool taken = easel_api(e)->set_image(t->backend->self, (tn_image){1},
                                                   &(tn_bitmap){TN_MAX_IMAGE_SIDE + 1, 1, line}, &error);
        expect(t, !taken && error.code == TN_ERROR_LIMIT, "an image that is too wide is not refused as such");
        easel_draw(e, quads, 2, &s->drawn);
        expect_picture(s, 0, 0);
        easel_drop(e, 1);
    }
}

static void frames_change_size(trial *t) {
    static const uint32_t sizes[][2] = {{1, 1}, {640, 33}, {0, 0}, {3, 700}};
    const tn_render_backend_api *api = t->backend->api;
    for (uint32_t i = 0; i < TN_COUNT(sizes); i++) {
        const uint32_t width = sizes[i][0];
        const uint32_t height = sizes[i][1];
        const tn_quad cover = {0, 0, 1000, 0, 0, 1000, .tint = red};
        const tn_pass pass = {{0, 0, (int32_t)width, (int32_t)height}, BACKDROP, 1, &cover};
        api->draw(t->backend->self, &(tn_frame){width, height, &pass, .pass_count = 1});
        api->show(t->backend->self);
        const tn_bitmap frame = api->read(t->backend->self);
        if (!expect(t, frame.width == width && frame.height == height, "%ux%u reads as %ux%u", width, height,
                    frame.width, frame.height))
            return;
        expect(t, !width || !count_differing(&frame.pixels[width * height - 1], &red, 1, 0),
               "the last pixel of %ux%u is wrong", width, height);
    }
}

static const rule rules[] = {
    {"a sprite is its image, or its silhouette, times its tint", sprites_are_tinted},
    {"each blend mode follows its formula", modes_blend},
    {"a centre on the top or left edge is inside", edges_are_top_left},
    {"sampling is linear or nearest, as asked", sampling_is_as_asked},
    {"nothing bleeds in from outside the part", nothing_bleeds},
    {"shapes are filled or outlined, round and smooth", shapes_are_smooth},
    {"triangles meet with no gap and no overlap", triangles_meet},
    {"random frames match the reference", random_frames_match},
    {"a pass stays in its viewport", passes_are_clipped},
    {"a target becomes an image, and leaves the frame alone", targets_become_images},
    {"quads that cannot be drawn are skipped", bad_quads_are_skipped},
    {"extreme numbers do no harm", extremes_do_no_harm},
    {"images may be as long as the limit and no longer", images_reach_the_limit},
    {"the frame may change size", frames_change_size},
    {0},
};

const suite render_suite = {"render", TN_RENDER_BACKEND_ID, sizeof(tn_render_backend_api), .rules = rules};
