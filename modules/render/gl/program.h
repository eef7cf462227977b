// The one shader program, which draws each tn_quad in the array buffer as an instance of four corners.
#pragma once

#include "stream.h"

#include <tenon/render_backend.h>

enum { PAGES_UNIT = GL_TEXTURE0, PLACES_UNIT = GL_TEXTURE1, TRIANGLES_UNIT = GL_TEXTURE2 };

typedef struct program {
    GLuint shaders, vertex_array, triangles, triangle_texture;
    stream quads;
    GLint frame_size, place_count, triangle_count; // Uniforms.
} program;

bool program_create(program *p, tn_error *error);
void program_free(program *p);

// Readies it for a frame, with an atlas that has `place_count` places.
void program_use(const program *p, const tn_frame *frame, uint32_t place_count);

// In one draw call.
void program_draw(program *p, const tn_quad *quads, uint32_t count);
