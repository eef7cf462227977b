// The fixture's game for the UI suites: an entity "shop" with a component of every sort of field, a script
// that notes its messages in the field `log`, and the screen ui/main.
#pragma once

#include "support/widgets.h"

void write_manifest(uint32_t width, uint32_t height);

// `members` goes between the screen's braces.
void write_screen(const char *members);

// Writes all of it, with a window of 1280 by 720 and the stock menus, and starts it with fake devices.
void open_shop(const char *members, const char *flags);

// A modal screen with one widget of each sort that can be worked.
extern const char counter[];
