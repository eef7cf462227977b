// The components "screen", which takes an entity out of the world and pins it to the window, and "clip". They
// are only data: each module that draws reads them through look.h.
#include <tenon/look.h>

static const char *const anchors[] = {
    "top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom", "bottom-right", NULL,
};

static const tn_field screen_fields[] = {
    {TN_FIELD(tn_screen, anchor, TN_ENUM), .choices = anchors,
     .doc = "The point of the window that the position counts from."},
    {TN_FIELD(tn_screen, player, TN_INT), .flags = TN_MIN | TN_MAX, .min = TN_EVERY_PLAYER,
     .max = TN_MAX_PLAYERS - 1, .doc = "Whose part of a split screen shows it. -1 is everyone's."},
    {0},
};

static const tn_field clip_fields[] = {
    {TN_FIELD(tn_clipping, within, TN_ENTITY), .doc = "What the box moves with. With none, this entity."},
    {TN_FIELD(tn_clipping, position, TN_VEC2), .doc = "Of the box's top left, in units from that entity."},
    {TN_FIELD(tn_clipping, size, TN_VEC2), .flags = TN_REQUIRED | TN_MIN, .doc = "Of the box, in units."},
    {0},
};

static const tn_schema components[] = {
    {
        .name = "screen",
        .doc = "Draws the entity on the window, in front of the world.",
        TN_STRUCT(tn_screen, screen_fields),
        .defaults = &(const tn_screen){.player = TN_EVERY_PLAYER},
        .implies = (const char *const[]){"transform", NULL},
    },
    {
        .name = "clip",
        .doc = "Draws only what lies inside an upright box.",
        TN_STRUCT(tn_clipping, clip_fields),
        .implies = (const char *const[]){"transform", NULL},
    },
    {0},
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "screen",
    .doc = "Pins sprites, shapes and text to the window, and clips them.",
    .components = components,
};
