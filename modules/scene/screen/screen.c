// The "screen" component, which takes an entity out of the world and pins it to the window. It is only
// data: each module that draws reads it through look.h.
#include <tenon/look.h>

static const char *const anchors[] = {
    "top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom", "bottom-right", NULL,
};

static const tn_field screen_fields[] = {
    {TN_FIELD(tn_screen, anchor, TN_ENUM), .choices = anchors,
     .doc = "The point of the window that the position counts from."},
    {0},
};

static const tn_schema components[] = {
    {
        .name = "screen",
        .doc = "Draws the entity on the window, in front of the world.",
        TN_STRUCT(tn_screen, screen_fields),
        .implies = (const char *const[]){"transform", NULL},
    },
    {0},
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "screen",
    .doc = "Pins sprites, shapes and text to the window.",
    .components = components,
};
