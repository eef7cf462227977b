// An X server of a test's own, and hands to work it from outside.
#pragma once

#include <sys/types.h>

// Starts Xvfb and points DISPLAY at it. It ends with this process, if not before.
// From then on, this process is not checked for leaks.
pid_t start_display(void);
void stop_display(pid_t server);

// Starts the window manager JWM with that file of settings. stop_display ends it too.
pid_t start_manager(const char *settings);

// Runs xdotool with these words, and waits for it.
void xdotool(const char *words);
