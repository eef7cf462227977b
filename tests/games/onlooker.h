// The built `tenon` program as a child process with an X server of its own, seen as a player sees it.
#pragma once

#include <X11/Xlib.h>
#include <tenon/image.h>

#include "support/game.h"

typedef struct onlooker {
    game *folder; // Only its files are used. The program's standard error is in "log".
    pid_t server, program;
    Display *display;
    uint32_t waits;
} onlooker;

// As `tenon run game --mods mods --dump dump.json`, in real time.
void start_program(onlooker *o);

// Waits for the program to end, and returns its exit status.
int exit_status(onlooker *o);

// Does what a window manager does for a click on the cross.
void close_window(const onlooker *o);

void end_looking(onlooker *o);

// Fails the test, showing the log, if the program ends first or the condition never comes.
#define await(o, condition) \
    for ((o)->waits = 0; !(condition);) wait_a_moment(o, #condition)
void wait_a_moment(onlooker *o, const char *reason);

// A part of the screen, whose top left is the window's.
typedef struct region {
    int x, y, width, height;
} region;

typedef struct picture {
    region from;
    tn_color *pixels; // On the heap.
} picture;

picture take_picture(const onlooker *o, region from);

// The share of the pixels, from 0 to 1, in which a channel is now further than `by` from the picture's.
double share_changed(const onlooker *o, picture before, int by);

double share_coloured(const onlooker *o, region where, bool (*fits)(tn_color));
