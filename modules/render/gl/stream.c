#include "stream.h"

#include <string.h>

enum { LARGE = 256 << 10 }; // Bytes.

static void bind_buffer(GLuint *name) {
    if (!*name) glGenBuffers(1, name);
    glBindBuffer(GL_ARRAY_BUFFER, *name);
}

static kept_buffer *find_idle(stream *s) {
    for (kept_buffer *b = s->kept; b != s->kept + KEPT_BUFFERS; b++) {
        if (b->done && glClientWaitSync(b->done, 0, 0) == GL_TIMEOUT_EXPIRED) continue;
        glDeleteSync(b->done);
        b->done = NULL;
        return b;
    }
    return NULL;
}

static bool refill(kept_buffer *b, const void *bytes, GLsizeiptr size) {
    bind_buffer(&b->name);
    if (size > b->room) {
        b->room = size + size / 4;
        glBufferData(GL_ARRAY_BUFFER, b->room, NULL, GL_STREAM_DRAW);
    }
    void *mapped = glMapBufferRange(GL_ARRAY_BUFFER, 0, size, GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
    if (!mapped) return false;
    memcpy(mapped, bytes, (size_t)size);
    return glUnmapBuffer(GL_ARRAY_BUFFER);
}

void stream_bind(stream *s, const void *bytes, GLsizeiptr size) {
    s->bound = size >= LARGE ? find_idle(s) : NULL;
    if (s->bound && refill(s->bound, bytes, size)) return;
    bind_buffer(&s->replaced);
    glBufferData(GL_ARRAY_BUFFER, size, bytes, GL_STREAM_DRAW);
}

void stream_release(stream *s) {
    if (s->bound) s->bound->done = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    s->bound = NULL;
}

void stream_free(stream *s) {
    glDeleteBuffers(1, &s->replaced);
    for (const kept_buffer *b = s->kept; b != s->kept + KEPT_BUFFERS; b++) {
        glDeleteBuffers(1, &b->name);
        glDeleteSync(b->done);
    }
    *s = (stream){0};
}
