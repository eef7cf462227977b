// The stock view of a conversation: a box at the foot of the screen.
#pragma once

#include <tenon/dialog.h>
#include <tenon/render.h>

// `cursor` counts the page's choices from 0. `seconds` animates the prompt.
void draw_box(tn_render render, const tn_dialog_page *page, uint32_t cursor, double seconds);
