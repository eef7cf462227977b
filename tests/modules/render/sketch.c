#include "sketch.h"

static void draw(void *self, tn_scene scene, double dt) {
    (void)scene, (void)dt;
    const sketch *s = self;
    if (s->draw) s->draw(s->render);
}

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "sketch",
    .self_size = sizeof(sketch),
    .offers = (const tn_offer[]){{SKETCH_ID, &(const uint32_t){sizeof(uint32_t)}}, {0}},
    .needs = (const tn_need[]){TN_NEED_RENDER(sketch, render), {0}},
    .systems = (const tn_system[]){{"sketch", TN_PHASE_DRAW, .run = draw}, {0}},
};
