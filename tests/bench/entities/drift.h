// The benchmark's one system, which both the module and the plain arrays run.
#pragma once

#include <tenon/transform.h>

static inline void drift(tn_vec2 *restrict positions, const tn_vec2 *restrict velocities, uint32_t count,
                         double dt) {
    for (uint32_t i = 0; i < count; i++)
        positions[i] = tn_vec2_add(positions[i], tn_vec2_scale(velocities[i], dt));
}
