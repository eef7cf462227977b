// What is particular to the SDL backend, with SDL's own virtual joysticks and pushed events.
#include "desk.h"

#include <SDL.h>

static uint16_t low_motor;

static int take_rumble(void *unused, uint16_t low, uint16_t high) {
    (void)unused, (void)high;
    low_motor = low;
    return 0;
}

static SDL_Joystick *attach(SDL_JoystickType type, const char *name) {
    const SDL_VirtualJoystickDesc description = {
        .version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
        .type = (uint16_t)type,
        .naxes = 6,
        .nbuttons = 15,
        .nhats = type != SDL_JOYSTICK_TYPE_GAMECONTROLLER,
        .name = name,
        .Rumble = take_rumble,
    };
    SDL_Joystick *joystick = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description));
    ck_assert_msg(joystick, "%s", SDL_GetError());
    tick(g);
    return joystick;
}

static SDL_Joystick *attach_pad(const char *name) { return attach(SDL_JOYSTICK_TYPE_GAMECONTROLLER, name); }

static void detach(SDL_Joystick *joystick) {
    int index = 0;
    while (SDL_JoystickGetDeviceInstanceID(index) != SDL_JoystickInstanceID(joystick)) index++;
    SDL_JoystickClose(joystick);
    ck_assert_int_eq(SDL_JoystickDetachVirtual(index), 0);
    tick(g);
}

static void press(SDL_Joystick *joystick, int button) {
    SDL_JoystickSetVirtualButton(joystick, button, SDL_PRESSED);
    tick(g);
}

START_TEST(a_pad_drives_actions_and_rumbles) {
    open_desk("sdl", "soft");
    SDL_Joystick *pad = attach_pad("Red");
    assert_action(g, 0, "fire", 0, 0);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, INT16_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, INT16_MAX);
    press(pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    assert_action(g, 0, "move", 0, -1);
    assert_action(g, 0, "throttle", -1, 0);
    assert_action(g, 0, "down", 1, 0);
    assert_action(g, 0, "confirm", 0, 0);
    ck_assert_str_eq(game_json(g, "broken", "conform input"), "{}");

    game_do(g, "rumble 1 0.05 1");
    ck_assert_uint_eq(low_motor, 0);
    await(has_focus());
    tick(g);
    game_do(g, "setting input.rumble 0.5");
    game_do(g, "rumble 1 0.05");
    ck_assert_uint_eq(low_motor, UINT16_MAX / 2);
    await(low_motor == 0);
}

START_TEST(a_button_that_is_down_as_its_pad_is_unplugged_is_released_and_the_player_restored) {
    open_desk("sdl", "soft");
    tn_send_player(game_host(g), 1, tn_player_scene(game_host(g), 0));
    SDL_Joystick *red = attach_pad("Red");
    SDL_Joystick *blue = attach_pad("Blue");
    press(blue, SDL_CONTROLLER_BUTTON_X);
    ck_assert(is_at(0, "fire", 0, 0) && is_at(1, "fire", 1, 0));
    detach(blue);
    ck_assert(is_at(1, "fire", 0, 0));
    detach(red);
    press(attach_pad("Blue"), SDL_CONTROLLER_BUTTON_X);
    ck_assert(is_at(0, "fire", 0, 0) && is_at(1, "fire", 1, 0));
}

START_TEST(a_wheel_is_read_raw) {
    write_driving(g);
    open_desk("sdl", "soft");
    SDL_Joystick *wheel = attach(SDL_JOYSTICK_TYPE_WHEEL, "Wheel");
    assert_action(g, 0, "gas", 0, 0);
    SDL_JoystickSetVirtualAxis(wheel, 0, -16384);
    SDL_JoystickSetVirtualAxis(wheel, 1, 16384);
    SDL_JoystickSetVirtualHat(wheel, 0, SDL_HAT_LEFTDOWN);
    press(wheel, 0);
    ck_assert(is_at(0, "steer", -0.5, 0) && is_at(0, "gas", 0.25, 0));
    ck_assert(is_at(0, "confirm", 1, 0) && is_at(0, "down", 1, 0) && is_at(0, "up", 0, 0));
}

START_TEST(a_gyro_gives_the_mean_of_a_frames_readings) {
    game_write(g, "game/input/look.json",
               "{'actions': {'look': {'kind': 'motion', 'controls': ['pad_gyro']}}}");
    open_desk("sdl", "soft");
    const SDL_JoystickID id = SDL_JoystickInstanceID(attach_pad("Red"));
    for (int i = 1; i <= 2; i++) { // 90 degrees a second to the right, and 180 up.
        SDL_PushEvent(
            &(SDL_Event){.csensor = {SDL_CONTROLLERSENSORUPDATE, .which = id, .sensor = SDL_SENSOR_GYRO,
                                     .data = {(float)M_PI, (float)(-M_PI / 3 * i)}}});
    }
    tick(g);
    ck_assert(is_at(0, "look", 90.0 / 60 * 10, -180.0 / 60 * 10));
}

static void touch(uint32_t type, float x, float y) {
    SDL_PushEvent(&(SDL_Event){.tfinger = {type, .touchId = 7, .fingerId = 41, .x = x / 320, .y = y / 200}});
    tick(g);
}

START_TEST(a_finger_holds_a_stick_that_is_drawn_in_the_window) {
    game_write(g, "game/input/touch.json",
               "{'actions': {'walk': {'kind': 'stick', 'controls': ['touch_left_stick']}}}");
    open_desk("sdl", "soft");
    touch(SDL_FINGERDOWN, 60, 100);
    touch(SDL_FINGERMOTION, 60, 150);
    assert_action(g, 0, "walk", 0, 1);
    await(pixel_at(60, 150) >> 16 > 0xb0);
    touch(SDL_FINGERUP, 60, 150);
    assert_action(g, 0, "walk", 0, 0);
    await(pixel_at(60, 150) == 0x108030);
}

START_TEST(the_clipboard_is_pasted) {
    open_desk("sdl", "soft");
    game_do(g, "menu_takes %d", TN_TAKE_TEXT);
    game_frame(g);
    SDL_SetClipboardText("señor\t猫");
    xdotool("key ctrl+v");
    const tn_input input = {game_connect(g, TN_INPUT_ID, sizeof(tn_input_api))};
    const char *text = NULL;
    for (int waits = 0; !text; waits++) {
        wait_a_moment(waits, "text");
        uint32_t count;
        const tn_input_event *events = tn_input_events(input, &count);
        while (count && !text) text = events[--count].text;
    }
    ck_assert_str_eq(text, "señor 猫");
}

void add_tests(TCase *tests) {
    use_desk(tests);
    tcase_add_test(tests, a_pad_drives_actions_and_rumbles);
    tcase_add_test(tests, a_button_that_is_down_as_its_pad_is_unplugged_is_released_and_the_player_restored);
    tcase_add_test(tests, a_wheel_is_read_raw);
    tcase_add_test(tests, a_gyro_gives_the_mean_of_a_frames_readings);
    tcase_add_test(tests, a_finger_holds_a_stick_that_is_drawn_in_the_window);
    tcase_add_test(tests, the_clipboard_is_pasted);
}
