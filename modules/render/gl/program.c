// Builds the shaders, and hands them quads and triangles.
#include "program.h"

#include "shaders.h"

static bool attach(GLuint shaders, GLenum stage, const char *source, tn_error *error) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, (const char *const[]){shared_source, source}, NULL);
    glCompileShader(shader);
    GLint compiled;
    char log[256] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(shaders, shader);
    glDeleteShader(shader);
    return compiled ||
           tn_fail(error, TN_ERROR_SYSTEM, "the graphics driver cannot compile a shader: %s", log);
}

static bool link_shaders(GLuint shaders, tn_error *error) {
    glLinkProgram(shaders);
    GLint linked;
    char log[256] = "";
    glGetProgramiv(shaders, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(shaders, sizeof log, NULL, log);
    return linked || tn_fail(error, TN_ERROR_SYSTEM, "the graphics driver cannot link the shaders: %s", log);
}

// In the array buffer that is bound.
static void describe_quads(void) {
    static_assert(offsetof(tn_quad, image) == offsetof(tn_quad, part) + 8, "read as one attribute");
    // NOLINTBEGIN(performance-no-int-to-ptr): OpenGL takes offsets as pointers.
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(tn_quad), (void *)offsetof(tn_quad, x));
    glVertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, sizeof(tn_quad), (void *)offsetof(tn_quad, right_x));
    glVertexAttribIPointer(2, 3, GL_UNSIGNED_INT, sizeof(tn_quad), (void *)offsetof(tn_quad, part));
    glVertexAttribPointer(3, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(tn_quad), (void *)offsetof(tn_quad, tint));
    // NOLINTEND(performance-no-int-to-ptr)
    for (GLuint attribute = 0; attribute < 4; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, 1);
    }
}

bool program_create(program *p, tn_error *error) {
    p->shaders = glCreateProgram();
    if (!attach(p->shaders, GL_VERTEX_SHADER, vertex_source, error) ||
        !attach(p->shaders, GL_FRAGMENT_SHADER, fragment_source, error) || !link_shaders(p->shaders, error)) {
        program_free(p);
        return false;
    }
    glUseProgram(p->shaders);
    glUniform1f(glGetUniformLocation(p->shaders, "max_reach"), TN_MAX_QUAD_REACH);
    glUniform1f(glGetUniformLocation(p->shaders, "edge_bias"), TN_QUAD_EDGE_BIAS);
    glUniform1i(glGetUniformLocation(p->shaders, "pages"), PAGES_UNIT - GL_TEXTURE0);
    glUniform1i(glGetUniformLocation(p->shaders, "places"), PLACES_UNIT - GL_TEXTURE0);
    glUniform1f(glGetUniformLocation(p->shaders, "grid"), TN_TRIANGLE_GRID);
    glUniform1i(glGetUniformLocation(p->shaders, "triangles"), TRIANGLES_UNIT - GL_TEXTURE0);
    glGenBuffers(1, &p->triangles);
    glGenTextures(1, &p->triangle_texture);
    p->triangle_count = glGetUniformLocation(p->shaders, "triangle_count");
    p->frame_size = glGetUniformLocation(p->shaders, "frame_size");
    p->place_count = glGetUniformLocation(p->shaders, "place_count");
    glGenVertexArrays(1, &p->vertex_array);
    return true;
}

void program_free(program *p) {
    glUseProgram(0);
    glDeleteProgram(p->shaders);
    glDeleteVertexArrays(1, &p->vertex_array);
    stream_free(&p->quads);
    glDeleteBuffers(1, &p->triangles);
    glDeleteTextures(1, &p->triangle_texture);
    *p = (program){0};
}

void program_use(const program *p, const tn_frame *frame, uint32_t place_count) {
    glUseProgram(p->shaders);
    glBindVertexArray(p->vertex_array);
    glUniform2f(p->frame_size, (float)frame->width, (float)frame->height);
    glUniform1ui(p->place_count, place_count);
    glUniform1ui(p->triangle_count, frame->triangle_count);
    if (!frame->triangle_count) return;
    glActiveTexture(TRIANGLES_UNIT);
    glBindTexture(GL_TEXTURE_BUFFER, p->triangle_texture);
    glBindBuffer(GL_TEXTURE_BUFFER, p->triangles);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(frame->triangle_count * sizeof(tn_triangle)),
                 frame->triangles, GL_STREAM_DRAW);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_R32UI, p->triangles);
}

void program_draw(program *p, const tn_quad *quads, uint32_t count) {
    if (!count) return;
    stream_bind(&p->quads, quads, (GLsizeiptr)(count * sizeof *quads));
    describe_quads();
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
    stream_release(&p->quads);
}
