// Buffers for quads that change every frame.
//
// Asked to replace a large buffer, a driver finds fresh memory for it, which costs more than the copy. So
// large arrays go to buffers that are kept, and that are written again once the driver is done with them.
#pragma once

#include <epoxy/gl.h>
#include <tenon/base.h>

enum { KEPT_BUFFERS = 8 }; // For the large passes of the frames that a driver may have queued.

typedef struct kept_buffer {
    GLuint name;
    GLsizeiptr room;
    GLsync done; // NULL if it is not in use.
} kept_buffer;

// It starts as zeroes.
typedef struct stream {
    GLuint replaced;
    kept_buffer kept[KEPT_BUFFERS];
    kept_buffer *bound; // Or NULL.
} stream;

// Binds a copy of the bytes as the array buffer. Call stream_release once they have been drawn.
void stream_bind(stream *s, const void *bytes, GLsizeiptr size);
void stream_release(stream *s);

void stream_free(stream *s);
