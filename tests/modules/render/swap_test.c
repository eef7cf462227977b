// Swapping the render backend in the middle of a real game changes neither the picture nor the game.
#include "canvas.h"

#include <support/display.h>
#include <tenon/render.h>

enum { PIXELS = 1280 * 720, LEGS = 3, LEG_TICKS = 200 };

static bool windowed;

static void start_outpost(game *g) {
    game_use_package(g, source_path("samples/outpost"));
    if (windowed) game_start_windowed(g, "--seed 7 --use audio=null");
    else game_start(g, "--seed 7");
}

static void play_leg(game *g, uint32_t leg) {
    static const char *const headings[LEGS] = {"[1, 0.3]", "[-0.6, -1]", "[-0.2, 1]"};
    game_do(g, "action move %s", headings[leg]);
    game_do(g, "action shoot %s", headings[(leg + 1) % LEGS]);
    game_do(g, "step %d", LEG_TICKS);
    game_frame(g);
}

// The caller frees it.
static tn_color *picture_from(game *g, const char *backend) {
    char module[32];
    snprintf(module, sizeof module, "render-%s", backend);
    game_do(g, "use render %s", backend);
    ck_assert(game_has_loaded(g, module));

    const tn_render render = {game_connect(g, TN_RENDER_ID, sizeof(tn_render_api))};
    game_do(g, "screenshot %s", game_path(g, "shot.png")); // Which leaves out the notices that fade.
    const tn_bitmap frame = tn_render_read_frame(render);
    ck_assert_uint_eq(frame.width * frame.height, PIXELS);
    return memcpy(tn_alloc(PIXELS * sizeof(tn_color)), frame.pixels, PIXELS * sizeof(tn_color));
}

START_TEST(outpost_looks_and_ends_the_same_through_swaps) {
    static const char *const backends[] = {"soft", "gl"};
    windowed = _i;
    const pid_t display = windowed ? start_display() : 0;
    game *g = game_create();
    start_outpost(g);
    for (uint32_t leg = 0; leg < LEGS; leg++) play_leg(g, leg);
    const char *unswapped = game_json(g, "hash", "hash");

    // Each leg is played on the backend that the last one swapped to.
    start_outpost(g);
    tn_color *earlier = tn_alloc(PIXELS * sizeof(tn_color));
    for (uint32_t leg = 0; leg < LEGS; leg++) {
        play_leg(g, leg);
        tn_color *before = picture_from(g, backends[leg % 2]);
        tn_color *after = picture_from(g, backends[(leg + 1) % 2]);
        ck_assert_uint_le(count_differing(before, after, PIXELS, 2), PIXELS / 200);
        ck_assert_uint_gt(count_differing(earlier, after, PIXELS, 2), PIXELS / 20); // The game is in it.
        free(before);
        free(earlier);
        earlier = after;
    }
    free(earlier);
    ck_assert_str_eq(game_json(g, "hash", "hash"), unswapped);
    ck_assert_str_eq(game_problems(g), "");
    game_free(g);
    if (windowed) stop_display(display);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, outpost_looks_and_ends_the_same_through_swaps, 0, 2);
}
