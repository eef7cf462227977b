// A game with one action of each kind, for the input suites.
#pragma once

#include "support/hands.h"
#include "support/suite.h"

#include <tenon/input_backend.h>

static inline game *game_with_actions(void) {
    game *g = game_create();
    game_write(g, "game/input/controls.json",
               "{'actions': {"
               " 'move': {'kind': 'stick', 'controls': ['pad_left_stick'],"
               "          'up': ['w'], 'down': ['s'], 'left': ['a'], 'right': ['D', 'right']},"
               " 'throttle': {'kind': 'axis', 'controls': ['pad_right_y'], 'dead_zone': 0.5,"
               "              'left': ['q', 'pad_left_trigger'], 'right': ['r']},"
               " 'aim': {'kind': 'pointer'},"
               " 'fire': {'controls': ['mouse_left', 'left_control', 'pad_x', 'pad_right_trigger']}}}");
    return g;
}

static inline void write_driving(game *g) {
    game_write(g, "game/input/driving.json",
               "{'actions': {'steer': {'kind': 'axis', 'controls': ['joy_axis_1'], 'dead_zone': 0},"
               " 'gas': {'kind': 'axis', 'controls': ['joy_pedal_2_reversed'], 'dead_zone': 0}}}");
}

static inline tn_action action_of(game *g, uint32_t player, const char *name) {
    return tn_action_of(game_host(g), player, tn_intern(game_host(g), name));
}

static inline void tick(game *g) {
    game_frame(g);
    game_do(g, "step 1");
}

#define assert_action(g, player, name, expected_x, expected_y)   \
    do {                                                         \
        const tn_vec2 value_ = action_of(g, player, name).value; \
        ck_assert_double_eq_tol(value_.x, expected_x, 1e-6);     \
        ck_assert_double_eq_tol(value_.y, expected_y, 1e-6);     \
    } while (0)
