// What both real backends do, in real windows, with keys and buttons pressed from outside.
#include "desk.h"
#include "support/command.h"

#include <X11/Xatom.h>
#include <dirent.h>
#include <time.h>

static const char *const backends[] = {"glfw", "sdl"};
static const unsigned long green = 0x108030;

TN_PRINTF(1) static void work(const char *format, ...) {
    char words[200];
    va_list values;
    va_start(values, format);
    vsnprintf(words, sizeof words, format, values);
    va_end(values);
    xdotool(words);
}

static tn_input input_service(void) { return (tn_input){game_connect(g, TN_INPUT_ID, sizeof(tn_input_api))}; }

typedef struct heard {
    char text[64];
    uint32_t repeats;
    tn_vec2 wheel;
} heard;

// Adds the last frame's events.
static const heard *hear(heard *h) {
    uint32_t count;
    const tn_input_event *events = tn_input_events(input_service(), &count);
    for (const tn_input_event *e = events; e != events + count; e++) {
        if (e->type == TN_INPUT_TEXT) strncat(h->text, e->text, sizeof h->text - strlen(h->text) - 1);
        if (e->type == TN_INPUT_WHEEL) h->wheel = (tn_vec2){h->wheel.x + e->x, h->wheel.y + e->y};
        h->repeats += e->control == TN_KEY_BACKSPACE && e->flags & TN_REPEATED;
    }
    return h;
}

START_TEST(keys_and_the_mouse_drive_actions) {
    open_desk(backends[_i], "soft");
    work("keydown s keydown Right");
    await(is_at(0, "move", M_SQRT1_2, M_SQRT1_2));
    work("keyup s keyup Right key --delay 0 Return");
    await(is_at(0, "move", 0, 0) && is_at(0, "confirm", 1, 0));

    work("mousemove --window %lu 50 120 mousedown 1", game_window());
    await(is_at(0, "fire", 1, 0) && is_at(0, "aim", 50, 120));
    work("mouseup 1 click 3 click 10 click 5 click 5 click 4 click 7");
    heard h = {0};
    await(hear(&h)->wheel.x == 1);
    ck_assert_double_eq(h.wheel.y, 1);
    await(is_at(0, "fire", 0, 0));

    work("keydown Control_L");
    await(is_at(0, "fire", 1, 0));
    XSetInputFocus(display, None, RevertToNone, CurrentTime);
    await(is_at(0, "fire", 0, 0));
}

START_TEST(text_is_typed_and_editing_keys_repeat) {
    open_desk(backends[_i], "soft");
    game_do(g, "menu_takes %d", TN_TAKE_TEXT);
    game_frame(g);
    work("key shift+h i 1 shift+1 Return keydown BackSpace");
    heard h = {0};
    await(hear(&h)->repeats >= 2);
    ck_assert_str_eq(h.text, "Hi1!");
    uint32_t count;
    ck_assert_str_eq(tn_input_bindings(input_service(), &count)[1].keys, "W");
}

START_TEST(the_mouse_is_captured_while_an_action_reads_its_motion) {
    game_write(
        g, "game/input/look.json",
        "{'scopes': {'turret': {}},"
        " 'actions': {'look': {'kind': 'motion', 'controls': ['mouse_motion'], 'scopes': ['turret']}}}");
    open_desk(backends[_i], "soft");
    work("mousemove --window %lu 100 100", game_window());
    await(is_at(0, "aim", 100, 100));
    game_do(g, "push_scope turret");
    for (int i = 0; i < 5; i++) wait_a_moment(1, "");

    tn_vec2 sum = {0};
    for (int i = 1; i <= 3; i++) { // Further than the screen is wide.
        work("mousemove_relative -- 600 -7");
        await((sum.y += action_of(g, 0, "look").value.y, sum.x += action_of(g, 0, "look").value.x) >=
              600 * i);
        tick(g);
    }
    ck_assert(sum.x == 1800 && sum.y == -21);

    game_do(g, "pop_scope");
    tick(g);
    work("mousemove --window %lu 30 40", game_window());
    await(is_at(0, "aim", 30, 40));
}

START_TEST(the_window_follows_the_settings_and_the_player) {
    open_desk(backends[_i], "soft");
    ck_assert(has_size(320, 200));
    game_do(g, "setting window.size [500, 300]");
    await(has_size(500, 300) && pixel_at(499, 299) == green);
    work("windowsize %lu 400 100 windowmove %lu 210 130", game_window(), game_window());
    await(has_size(400, 100) && place_now().x >= 210 && place_now().x < 240);
    game_do(g, "setting window.vsync false");
    tick(g);
    const tn_window_place before = place_now();
    ck_assert_uint_eq(before.width, 400);

    work("key alt+Return");
    await((ck_assert(is_at(0, "confirm", 0, 0)), has_size(1280, 720) && pixel_at(1279, 719) == green));
    ck_assert_str_eq(game_json(g, "value", "setting window.full_screen"), "true");
    game_do(g, "use input %s", backends[!_i]);
    await(has_size(1280, 720) && pixel_at(1279, 719) == green);
    game_do(g, "setting window.full_screen false");
    await(has_size(400, 100) && place_now().x == before.x && place_now().y == before.y);

    game_do(g, "setting window.full_screen true");
    open_desk(backends[_i], "soft");
    await(has_size(1280, 720));
    game_do(g, "reset_setting window.full_screen");
    await(has_size(500, 300));
}

START_TEST(a_dense_display_gets_a_larger_window) {
    const char resources[] = "Xft.dpi: 192\n";
    XChangeProperty(display, DefaultRootWindow(display), XA_RESOURCE_MANAGER, XA_STRING, 8, PropModeReplace,
                    (const unsigned char *)resources, sizeof resources - 1);
    XSync(display, False);
    open_desk(backends[_i], "soft");
    ck_assert(has_size(640, 400));
    game_do(g, "use input %s", backends[!_i]);
    await(has_size(640, 400));
    game_do(g, "setting window.size [400, 480]"); // Twice that would not fit.
    await(place_now().width == 600);
}

static uint32_t entries_in(const char *folder) {
    DIR *list = opendir(folder);
    uint32_t count = 0;
    while (readdir(list)) count++;
    closedir(list);
    return count;
}

static void swap_and_look(const char *line, tn_window_place place, uint32_t shade) {
    game_do(g, "%s", line);
    game_write(g, "game/scenes/main.json", "{'background': '#1080%02x'}", shade);
    game_do(g, "reload");
    await(has_focus() && pixel_at(5, 5) == (0x108000 | shade));
    const tn_window_place now = place_now();
    ck_assert_msg(memcmp(&now, &place, sizeof now) == 0, "after `%s` the window is at %d, %d and not %d, %d",
                  line, now.x, now.y, place.x, place.y);
    work("keydown d");
    await(is_at(0, "move", 1, 0));
    work("keyup d");
    await(is_at(0, "move", 0, 0));
}

// Each renderer is swapped in each window, and each window under each renderer.
START_TEST(every_swap_keeps_the_place_the_picture_and_the_keys) {
    static const char *const lines[] = {
        "use input sdl", "use render gl",  "use render soft", "use render gl", "use input glfw",
        "use input sdl", "use input glfw", "use render soft", "use render gl", "use render soft"};
    open_desk("glfw", "soft");
    work("windowmove %lu 300 170 windowsize %lu 333 222", game_window(), game_window());
    await(has_size(333, 222) && place_now().x >= 300 && place_now().x < 330);
    tick(g);
    const tn_window_place place = place_now();
    uint32_t descriptors = 0;
    uint32_t threads = 0;
    for (int round = 0; round <= seeds(1); round++) {
        for (uint32_t i = 0; i < TN_COUNT(lines); i++) swap_and_look(lines[i], place, i);
        if (round)
            ck_assert(entries_in("/proc/self/fd") <= descriptors && entries_in("/proc/self/task") <= threads);
        descriptors = entries_in("/proc/self/fd");
        threads = entries_in("/proc/self/task");
    }
}

START_TEST(pixels_are_shown_upright_at_any_size) {
    open_desk(backends[_i], "soft");
    const tn_window window = {game_connect(g, TN_WINDOW_ID, sizeof(tn_window_api))};
    static const tn_color pixels[] = {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {1, 2, 3, 255}};
    for (int waits = 0; pixel_at(0, 0) != 0xff0000 && waits < 200; waits++)
        tn_window_show_pixels(window, &(tn_bitmap){2, 2, pixels});
    ck_assert_uint_eq(pixel_at(319, 0), 0x00ff00);
    ck_assert_uint_eq(pixel_at(0, 199), 0x0000ff);
    ck_assert_uint_eq(pixel_at(319, 199), 0x010203);
}

START_TEST(software_in_an_sdl_window_loads_no_opengl) {
    open_desk("sdl", "soft");
    await(pixel_at(5, 5) == green);
    ck_assert(!has_mapped(getpid(), "libGL") && !has_mapped(getpid(), "libEGL") &&
              !has_mapped(getpid(), "_dri.so"));
}

START_TEST(with_no_opengl_the_game_falls_back_and_says_so) {
    const outcome run = run_shell(g, "devices\n",
                                  "DISPLAY=%s LSAN_OPTIONS=detect_leaks=0 LIBGL_DRIVERS_PATH=none "
                                  "tenon run game --console --screenshot frame.png",
                                  getenv("DISPLAY"));
    ck_assert_msg(run.status == 0, "%s", run.log);
    assert_contains(run.log, "cannot open a window with OpenGL 3.3");
    assert_contains(run.log, "input goes on with \"sdl\"");
    assert_contains(run.log, "render goes on with \"soft\"");
    assert_contains(game_read(g, "frame.png"), "PNG");
}

static double frames_take(int frames) {
    struct timespec began;
    struct timespec ended;
    game_frame(g);
    clock_gettime(CLOCK_MONOTONIC, &began);
    for (int i = 0; i < frames; i++) game_frame(g);
    clock_gettime(CLOCK_MONOTONIC, &ended);
    return (double)(ended.tv_sec - began.tv_sec) + (double)(ended.tv_nsec - began.tv_nsec) / 1e9;
}

// Only from below, since the machine may be busy.
START_TEST(vsync_and_the_cap_hold_frames_back) {
    open_desk("sdl", "soft");
    ((tn_game *)game_host(g)->game)->frame_seconds = 0.01;
    ck_assert_double_gt(frames_take(12), 11.0 / 61);
    game_do(g, "setting window {'vsync': false, 'frame_cap': 20}");
    const double capped = frames_take(10);
    ck_assert_double_gt(capped, 9.0 / 20);
    game_do(g, "reset_setting window.frame_cap");
    ck_assert_double_lt(frames_take(1), capped);
}

START_TEST(each_backend_conforms) {
    if (_i < 2) open_desk(backends[_i], "soft");
    else game_start(g, "");
    ck_assert_str_eq(game_json(g, "broken", "conform input"), "{}");
}

START_TEST(each_rule_finds_its_fault) {
    static const char *const faults[][2] = {
        {"range", "well formed"},   {"derived", "well formed"}, {"waits", "never waits"},
        {"stale", "reported once"}, {"size", "any size"},       {"context", "for good"},
        {"label", "one character"}, {"rate", "its display"},    {"full", "follows the plan"},
    };
    open_desk("spoiled", "soft");
    ck_assert_str_eq(game_json(g, "broken", "conform input"), "{}");
    for (uint32_t i = 0; i < TN_COUNT(faults); i++) {
        game_do(g, "spoil_input %s", faults[i][0]);
        const tn_value *broken = tn_member(game_do(g, "conform input"), "broken");
        ck_assert_msg(broken->count == 1, "%s breaks %u rules", faults[i][0], broken->count);
        assert_contains(broken->items[0].key, faults[i][1]);
    }
}

START_TEST(with_no_display_it_suggests_headless) {
    unsetenv("DISPLAY");
    game_start_windowed(g, "--use input=null --use render=soft");
    assert_contains(game_refuse(g, "use input %s", backends[_i]), "--headless");
    tick(g);
}

START_TEST(a_headless_run_needs_no_display_whichever_is_named) {
    unsetenv("DISPLAY");
    game_start(g, "--use input=%s", backends[_i]);
    ck_assert_str_eq(game_json(g, "broken", "conform input"), "{}");
    ck_assert(game_has_loaded(g, "input-sdl"));
    ck_assert_ptr_null(strstr(game_refuse(g, "use input glfw"), "--headless"));
    tick(g);
}

void add_tests(TCase *tests) {
    use_desk(tests);
    tcase_add_loop_test(tests, keys_and_the_mouse_drive_actions, 0, 2);
    tcase_add_loop_test(tests, text_is_typed_and_editing_keys_repeat, 0, 2);
    tcase_add_loop_test(tests, the_mouse_is_captured_while_an_action_reads_its_motion, 0, 2);
    tcase_add_loop_test(tests, the_window_follows_the_settings_and_the_player, 0, 2);
    tcase_add_loop_test(tests, a_dense_display_gets_a_larger_window, 0, 2);
    tcase_add_test(tests, every_swap_keeps_the_place_the_picture_and_the_keys);
    tcase_add_loop_test(tests, pixels_are_shown_upright_at_any_size, 0, 2);
    tcase_add_test(tests, software_in_an_sdl_window_loads_no_opengl);
    tcase_add_test(tests, with_no_opengl_the_game_falls_back_and_says_so);
    tcase_add_test(tests, vsync_and_the_cap_hold_frames_back);
    tcase_add_loop_test(tests, each_backend_conforms, 0, 3);
    tcase_add_test(tests, each_rule_finds_its_fault);
    tcase_add_loop_test(tests, with_no_display_it_suggests_headless, 0, 2);
    tcase_add_loop_test(tests, a_headless_run_needs_no_display_whichever_is_named, 0, 2);
}
