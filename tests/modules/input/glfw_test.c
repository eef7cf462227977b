// The GLFW backend in a real window, with keys and buttons pressed from outside.
#include "playing.h"
#include "support/display.h"

#define GLFW_INCLUDE_NONE
#define GLFW_EXPOSE_NATIVE_X11
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>
#include <X11/Xutil.h>
#include <epoxy/gl.h>
#include <math.h>

// A test machine has no pads, so this stands in for the library's function, for the module too.
static const GLFWgamepadstate *third_pad;

int glfwGetGamepadState(int jid, GLFWgamepadstate *state) {
    if (jid != GLFW_JOYSTICK_3 || !third_pad) return GLFW_FALSE;
    *state = *third_pad;
    return GLFW_TRUE;
}

typedef struct desk {
    pid_t server;
    game *game;
    Display *display;
    Window window;
} desk;

static desk open_desk(void) {
    desk d = {start_display(), game_with_actions(), NULL, 0};
    game_write(d.game, "game/mod.json",
               "{'id': 'demo', 'name': 'Café 100%%', 'version': '1.0.0',"
               " 'game': {'start': 'scenes/main', 'window': {'size': [320, 200]}}}");
    game_start(d.game, "--use input=glfw");
    d.display = glfwGetX11Display();
    d.window = glfwGetX11Window(glfwGetCurrentContext());
    XMoveWindow(d.display, d.window, 0, 0);
    XSetInputFocus(d.display, d.window, RevertToNone, CurrentTime);
    XSync(d.display, False);
    tick(d.game);
    return d;
}

static void close_desk(desk d) {
    game_free(d.game);
    stop_display(d.server);
}

// By the server's reply, it has sent all that was done before.
static void take_in(desk d) {
    XSync(d.display, False);
    tick(d.game);
}

static void work(desk d, const char *words) {
    xdotool(words);
    take_in(d);
}

static tn_window window_of(desk d) {
    return (tn_window){game_connect(d.game, TN_WINDOW_ID, sizeof(tn_window_api))};
}

START_TEST(keys_and_the_mouse_drive_actions) {
    const desk d = open_desk();
    work(d, "keydown s keydown Right");
    assert_action(d.game, 0, "move", M_SQRT1_2, M_SQRT1_2);
    work(d, "keyup s keyup Right key Return");
    assert_action(d.game, 0, "move", 0, 0);
    assert_action(d.game, 0, "confirm", 1, 0);

    work(d, "mousemove 50 120 mousedown 1");
    assert_action(d.game, 0, "confirm", 0, 0);
    assert_action(d.game, 0, "fire", 1, 0);
    assert_action(d.game, 0, "aim", 50, 120);
    work(d, "mouseup 1 click 3 click 4 click 10");
    assert_action(d.game, 0, "fire", 0, 0);

    work(d, "keydown Control_L");
    assert_action(d.game, 0, "fire", 1, 0);
    XSetInputFocus(d.display, None, RevertToNone, CurrentTime);
    take_in(d);
    assert_action(d.game, 0, "fire", 0, 0);
    close_desk(d);
}

START_TEST(a_pad_is_read_until_it_is_unplugged) {
    const desk d = open_desk();
    GLFWgamepadstate state = {
        .buttons = {[GLFW_GAMEPAD_BUTTON_DPAD_DOWN] = GLFW_PRESS},
        .axes = {[GLFW_GAMEPAD_AXIS_LEFT_Y] = -0.6f, [GLFW_GAMEPAD_AXIS_LEFT_TRIGGER] = 0.5f},
    };
    third_pad = &state;
    tick(d.game);
    assert_action(d.game, 0, "down", 1, 0);
    assert_action(d.game, 0, "move", 0, -0.5);
    assert_action(d.game, 0, "throttle", -0.5, 0);
    assert_action(d.game, 0, "fire", 0, 0);
    third_pad = NULL;
    tick(d.game);
    assert_action(d.game, 0, "down", 0, 0);
    assert_action(d.game, 0, "move", 0, 0);
    close_desk(d);
}

static unsigned long pixel_at(desk d, int x, int y) {
    XImage *image = XGetImage(d.display, d.window, x, y, 1, 1, AllPlanes, ZPixmap);
    const unsigned long pixel = XGetPixel(image, 0, 0) & 0xffffff;
    XDestroyImage(image);
    return pixel;
}

START_TEST(pixels_are_shown_upright_whatever_state_opengl_is_in) {
    const desk d = open_desk();
    const tn_window window = window_of(d);
    ck_assert_uint_eq(tn_window_pixel_size(window).width, 320);
    ck_assert(tn_window_bind_gl(window));
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 1, 1);

    const tn_color pixels[] = {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {1, 2, 3, 255}};
    tn_window_show_pixels(window, &(tn_bitmap){1, 1, pixels});
    tn_window_show_pixels(window, &(tn_bitmap){2, 2, pixels});
    ck_assert_uint_eq(pixel_at(d, 0, 0), 0xff0000);
    ck_assert_uint_eq(pixel_at(d, 319, 0), 0x00ff00);
    ck_assert_uint_eq(pixel_at(d, 0, 199), 0x0000ff);
    ck_assert_uint_eq(pixel_at(d, 319, 199), 0x010203);

    GLint texture = -1;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &texture);
    ck_assert(texture == 0 && glIsEnabled(GL_SCISSOR_TEST) && glGetError() == GL_NO_ERROR);

    XResizeWindow(d.display, d.window, 400, 100);
    take_in(d);
    ck_assert_uint_eq(tn_window_pixel_size(window).width, 400);
    ck_assert_uint_eq(tn_window_pixel_size(window).height, 100);
    close_desk(d);
}

START_TEST(with_no_display_it_suggests_headless) {
    unsetenv("DISPLAY");
    game *g = game_with_actions();
    game_start(g, "--seed 1");
    assert_contains(game_refuse(g, "use input glfw"), "--headless");
    tick(g);
    game_free(g);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, keys_and_the_mouse_drive_actions);
    tcase_add_test(tests, a_pad_is_read_until_it_is_unplugged);
    tcase_add_test(tests, pixels_are_shown_upright_whatever_state_opengl_is_in);
    tcase_add_test(tests, with_no_display_it_suggests_headless);
}
