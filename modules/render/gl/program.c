// The shaders, and how a tn_quad reaches them.
//
// The top of the frame is row 0 of the framebuffer. Quads are drawn a little too large, and a fragment
// works out whether it is inside, and where, so the picture does not depend on how a driver snaps corners.
#include "program.h"

// What the vertex shader hands on, for `in` or `out`.
#define QUAD_BLOCK                                                                             \
    " quad {\n"                                                                                \
    "    flat vec2 centre;\n"                                                                  \
    "    flat vec4 gradients; // From pixels of the frame to those of the part or the shape\n" \
    "    flat vec4 detail;    // The part's centre and reach, or half size, corner, stroke\n"  \
    "    flat vec4 color;\n"                                                                   \
    "    flat float page;     // Negative for a shape\n"                                       \
    "};\n"

static const char vertex_source[] =
    "#version 330 core\n"
    "uniform vec2 frame_size;\n"
    "uniform float max_reach;\n"
    "uniform uint place_count;\n"
    "uniform usamplerBuffer places;\n"
    "layout(location = 0) in vec2 position;\n"
    "layout(location = 1) in vec4 axes;\n"
    "layout(location = 2) in uvec3 look; // The part or the shape, and the image\n"
    "layout(location = 3) in vec4 tint;\n"
    "out" QUAD_BLOCK "\n"
    "void main() {\n"
    "    vec2 right = axes.xy, down = axes.zw;\n"
    "    float area = right.x * down.y - right.y * down.x;\n"
    "    bool drawn = all(lessThanEqual(abs(position), vec2(max_reach))) &&\n"
    "                 all(lessThanEqual(abs(axes), vec4(max_reach))) && abs(area) >= 1e-9;\n"
    "    vec2 lengths = vec2(length(right), length(down)), half_size = lengths;\n"
    "    if (look.z == 0u) {\n"
    "        float shorter = min(half_size.x, half_size.y);\n"
    "        vec2 shape = uintBitsToFloat(look.xy);\n"
    "        detail = vec4(half_size, shape.x > 0.0 ? min(shape.x, shorter) : 0.0,\n"
    "                      shape.y > 0.0 && shape.y < shorter ? shape.y : 2.0 * shorter);\n"
    "        page = -1.0;\n"
    "    } else {\n"
    "        uvec4 part = uvec4(look.x, look.x >> 16, look.y, look.y >> 16) & 0xffffu;\n"
    "        int at = look.z < place_count ? 2 * int(look.z) : 0;\n"
    "        uvec4 place = texelFetch(places, at);\n"
    "        drawn = drawn && at != 0 && all(lessThanEqual(part.xy + part.zw, place.zw)) &&\n"
    "                part.z * part.w != 0u;\n"
    "        half_size = vec2(part.zw) * 0.5;\n"
    "        detail = vec4(vec2(place.xy + part.xy) + half_size, half_size - 0.5);\n"
    "        page = float(texelFetch(places, at + 1).x);\n"
    "    }\n"
    "    centre = position;\n"
    "    gradients = vec4(down.y, -down.x, -right.y, right.x) * half_size.xxyy / area;\n"
    "    color = vec4(tint.rgb * tint.a, tint.a);\n"
    "    float margin = look.z == 0u ? 1.0 : 0.125;\n"
    "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;\n"
    "    corner *= 1.0 + margin * lengths.yx / abs(area);\n"
    "    vec2 pixel = position + corner.x * right + corner.y * down;\n"
    "    gl_Position = vec4(drawn ? pixel * 2.0 / frame_size - 1.0 : vec2(-2.0), 0.0, 1.0);\n"
    "}\n";

static const char fragment_source[] =
    "#version 330 core\n"
    "uniform sampler2DArray pages;\n"
    "uniform float edge_bias;\n"
    "in" QUAD_BLOCK "out vec4 result;\n"
    "void main() {\n"
    "    vec2 offset = gl_FragCoord.xy - centre;\n"
    "    vec2 local = vec2(dot(offset, gradients.xy), dot(offset, gradients.zw));\n"
    "    vec2 tested = local + edge_bias * (gradients.xz + gradients.yw);\n"
    "    if (page < 0.0) {\n"
    "        vec2 past = abs(local) - detail.xy + detail.z;\n"
    "        float depth = detail.z + 0.5 - length(max(past, 0.0)) - min(max(past.x, past.y), 0.0);\n"
    "        result = color * (clamp(depth, 0.0, 1.0) - clamp(depth - detail.w, 0.0, 1.0));\n"
    "    } else if (any(greaterThan(abs(tested), detail.zw + 0.5))) {\n"
    "        result = vec4(0.0);\n"
    "    } else {\n"
    "        vec2 texel = detail.xy + clamp(local, -detail.zw, detail.zw);\n"
    "        result = color * textureLod(pages, vec3(texel / vec2(textureSize(pages, 0).xy), page), 0.0);\n"
    "    }\n"
    "}\n";

static bool attach(GLuint shaders, GLenum stage, const char *source, tn_error *error) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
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

static void describe_quads(program *p) {
    static_assert(offsetof(tn_quad, image) == offsetof(tn_quad, part) + 8, "read as one attribute");
    glGenVertexArrays(1, &p->vertex_array);
    glGenBuffers(1, &p->quads);
    glBindVertexArray(p->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, p->quads);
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
    p->frame_size = glGetUniformLocation(p->shaders, "frame_size");
    p->place_count = glGetUniformLocation(p->shaders, "place_count");
    describe_quads(p);
    return true;
}

void program_free(program *p) {
    glUseProgram(0);
    glDeleteProgram(p->shaders);
    glDeleteVertexArrays(1, &p->vertex_array);
    glDeleteBuffers(1, &p->quads);
    *p = (program){0};
}

void program_use(const program *p, const tn_frame *frame, uint32_t place_count) {
    glUseProgram(p->shaders);
    glBindVertexArray(p->vertex_array);
    glUniform2f(p->frame_size, (float)frame->width, (float)frame->height);
    glUniform1ui(p->place_count, place_count);
}

void program_draw(const program *p, const tn_quad *quads, uint32_t count) {
    if (!count) return;
    glBindBuffer(GL_ARRAY_BUFFER, p->quads);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *quads), quads, GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
}
