// A game in a real window, on an X server of its own with a window manager, seen and worked from outside.
#pragma once

#include "playing.h"
#include "support/display.h"

#include <X11/Xlib.h>
#include <tenon/input.h>

extern game *g;
extern Display *display;

// Gives each test the server, and a `g` that has not started, whose window is 320 by 200 and green.
void use_desk(TCase *tests);

// Starts the game, and waits for its window to have the focus.
void open_desk(const char *input, const char *render);

// Runs frames and ticks until the condition holds.
#define await(condition) \
    for (int waits_ = 0; !(condition); waits_++) wait_a_moment(waits_, #condition)
void wait_a_moment(int waits, const char *reason);

// The game's, or None while it is not on the screen.
Window game_window(void);
bool has_focus(void);

// Of its inside, as the server has it, and as the game does.
tn_window_place place_now(void);
bool has_size(uint32_t width, uint32_t height);

// On the screen, from the window's top left, as 0xrrggbb.
unsigned long pixel_at(int x, int y);

static inline bool is_at(uint32_t player, const char *action, double x, double y) {
    const tn_vec2 value = action_of(g, player, action).value;
    return fabs(value.x - x) < 1e-3 && fabs(value.y - y) < 1e-3;
}
