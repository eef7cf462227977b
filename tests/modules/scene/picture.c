#include "picture.h"

void write_squares(game *g, const char *name, uint32_t across, uint32_t down, const uint32_t *colors) {
    tn_color *pixels = tn_alloc(sizeof(tn_color) * across * down * 4);
    for (uint32_t i = 0; i < across * down * 4; i++) {
        const uint32_t color = colors[i / (across * 4) * across + i % (across * 2) / 2];
        pixels[i] = (tn_color){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, 255};
    }
    char path[256];
    snprintf(path, sizeof path, "game/%s", name);
    const tn_slot *png = game_connect(g, TN_PNG_ID, sizeof(tn_png_api));
    const tn_bitmap bitmap = {across * 2, down * 2, pixels};
    tn_error error;
    ck_assert(((const tn_png_api *)png->api)->write(png->self, &bitmap, game_path(g, path), &error));
    free(pixels);
}

game *picture_game(uint32_t width, uint32_t height) {
    game *g = game_create();
    game_set_window(g, width, height);
    game_write(g, "game/scenes/main.json", "{'background': '#000000'}");
    game_start(g, "--seed 1");
    write_squares(g, "white.png", 2, 2, (const uint32_t[]){WHITE, WHITE, WHITE, WHITE});
    write_squares(g, "pair.png", 2, 1, (const uint32_t[]){RED, GREEN});
    write_squares(g, "four.png", 2, 2, (const uint32_t[]){RED, GREEN, BLUE, WHITE});
    return g;
}

void pretend_window(game *g) {
    game_start_windowed(g, "--use input=null --use render=soft --use audio=null");
}

void stage(game *g, const char *format, ...) {
    char *entities;
    va_list values;
    va_start(values, format);
    ck_assert_int_ge(vasprintf(&entities, format, values), 0);
    va_end(values);
    game_write(g, "game/scenes/main.json", "{'background': '#000000', 'entities': {%s}}", entities);
    free(entities);
    game_do(g, "reload");
    ck_assert_str_eq(game_problems(g), "");
}

tn_render render_of(game *g) { return (tn_render){game_connect(g, TN_RENDER_ID, sizeof(tn_render_api))}; }

tn_bitmap look(game *g) {
    const tn_render render = render_of(g);
    tn_render_draw_frame(render);
    return tn_render_read_frame(render);
}

uint32_t pixel_at(tn_bitmap frame, uint32_t x, uint32_t y) {
    const tn_color c = frame.pixels[y * frame.width + x];
    return (uint32_t)(c.r << 16 | c.g << 8 | c.b);
}

static area area_where(tn_bitmap frame, uint32_t color, bool equal) {
    int32_t left = INT32_MAX;
    int32_t top = -1;
    int32_t right = 0;
    int32_t bottom = 0;
    for (int32_t y = 0; y < (int32_t)frame.height; y++) {
        for (int32_t x = 0; x < (int32_t)frame.width; x++) {
            if ((pixel_at(frame, (uint32_t)x, (uint32_t)y) == color) != equal) continue;
            if (top < 0) top = y;
            if (x < left) left = x;
            if (x > right) right = x;
            bottom = y;
        }
    }
    return top < 0 ? (area){0} : (area){left, top, right - left + 1, bottom - top + 1};
}

area area_of(tn_bitmap frame, uint32_t color) { return area_where(frame, color, true); }
area ink_of(tn_bitmap frame) { return area_where(frame, BLACK, false); }

uint64_t checksum(tn_bitmap frame) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < frame.width * frame.height; i++) sum = sum * 1000003 + pixel_at(frame, i, 0);
    return sum;
}
