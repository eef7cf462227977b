// The shaders, which draw each tn_quad as an instance of four corners.
//
// The top of the frame is row 0 of the framebuffer. Quads are drawn a little too large, and a fragment
// works out whether it is inside, and where, so the picture does not depend on how a driver snaps corners.
// A triangle's corners are on a grid that every driver can hold, and its last is repeated.
#pragma once

#include <tenon/render_backend.h>

static_assert(TN_BLEND_ADD == 1 && TN_BLEND_MULTIPLY == 2 && TN_BLEND_SCREEN == 3 && TN_QUAD_NEAREST == 1 &&
                  TN_QUAD_SILHOUETTE == 2 && TN_QUAD_TRIANGLE == 4 &&
                  sizeof(tn_vertex) == 5 * sizeof(uint32_t),
              "as the shaders have them");

static const char shared_source[] =
    "#version 330 core\n"
    "const uint IMAGE = 0xffffu, BLEND = 0xff0000u, ADD = 0x10000u, MULTIPLY = 0x20000u, SCREEN = 0x30000u;\n"
    "const uint NEAREST = 1u << 24, SILHOUETTE = 2u << 24, TRIANGLE = 4u << 24;\n"
    "uniform float edge_bias;\n";

// What the vertex shader hands on, for `in` or `out`.
#define QUAD_BLOCK                                                                             \
    " quad {\n"                                                                                \
    "    flat uint style;     // The image, the blend and the flags, as in a tn_quad\n"        \
    "    flat vec2 centre;\n"                                                                  \
    "    flat vec4 gradients; // From pixels of the frame to those of the part or the shape\n" \
    "    flat vec4 detail;    // The part's centre and reach, or half size, corner, stroke\n"  \
    "    flat float page;\n"                                                                   \
    "    vec4 color;\n"                                                                        \
    "    vec2 mapped;         // In a triangle: from the centre of its image\n"                \
    "};\n"

static const char vertex_source[] =
    "uniform vec2 frame_size;\n"
    "uniform float max_reach, grid;\n"
    "uniform uint place_count, triangle_count;\n"
    "uniform usamplerBuffer places, triangles;\n"
    "layout(location = 0) in vec2 position;\n"
    "layout(location = 1) in vec4 axes;\n"
    "layout(location = 2) in uvec3 look; // The part, the shape or the triangle; and the style\n"
    "layout(location = 3) in vec4 tint;\n"
    "out" QUAD_BLOCK "\n"
    "vec4 premultiplied(vec4 c) { return vec4(c.rgb * c.a, c.a); }\n"
    "\n"
    "bool find_part() {\n"
    "    int at = (style & IMAGE) < place_count ? 2 * int(style & IMAGE) : 0;\n"
    "    uvec4 place = texelFetch(places, at);\n"
    "    uvec4 part = uvec4(look.x, look.x >> 16, look.y, look.y >> 16) & 0xffffu;\n"
    "    if ((style & TRIANGLE) != 0u) part = uvec4(0u, 0u, place.zw);\n"
    "    detail = vec4(vec2(place.xy + part.xy), -0.5, -0.5) + vec4(part.zwzw) * 0.5;\n"
    "    page = float(texelFetch(places, at + 1).x);\n"
    "    return at != 0 && all(lessThanEqual(part.xy + part.zw, place.zw)) && part.z * part.w != 0u;\n"
    "}\n"
    "\n"
    "vec2 pair_at(int at) {\n"
    "    return uintBitsToFloat(uvec2(texelFetch(triangles, at).x, texelFetch(triangles, at + 1).x));\n"
    "}\n"
    "\n"
    "vec2 triangle_corner() {\n"
    "    int at = 5 * (3 * int(look.x) + min(gl_VertexID, 2));\n"
    "    uvec4 bytes = uvec4(texelFetch(triangles, at + 4).x) >> uvec4(0u, 8u, 16u, 24u) & 0xffu;\n"
    "    color *= premultiplied(vec4(bytes) / 255.0);\n"
    "    mapped = pair_at(at + 2) - detail.zw - 0.5;\n"
    "    return floor(pair_at(at) / grid + 0.5) * grid - edge_bias;\n"
    "}\n"
    "\n"
    "vec2 quad_corner(float area) {\n"
    "    vec2 right = axes.xy, down = axes.zw;\n"
    "    vec2 lengths = vec2(length(right), length(down)), half_size = detail.zw + 0.5;\n"
    "    float margin = 0.125;\n"
    "    if ((style & IMAGE) == 0u) {\n"
    "        float shorter = min(lengths.x, lengths.y);\n"
    "        vec2 shape = uintBitsToFloat(look.xy);\n"
    "        detail = vec4(lengths, shape.x > 0.0 ? min(shape.x, shorter) : 0.0,\n"
    "                      shape.y > 0.0 && shape.y < shorter ? shape.y : 2.0 * shorter);\n"
    "        half_size = lengths;\n"
    "        margin = 1.0;\n"
    "    }\n"
    "    gradients = vec4(down.y, -down.x, -right.y, right.x) * half_size.xxyy / area;\n"
    "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;\n"
    "    corner *= 1.0 + margin * lengths.yx / abs(area);\n"
    "    return position + corner.x * right + corner.y * down;\n"
    "}\n"
    "\n"
    "void main() {\n"
    "    style = look.z;\n"
    "    centre = position;\n"
    "    color = premultiplied(tint);\n"
    "    mapped = vec2(0.0);\n"
    "    float area = axes.x * axes.w - axes.y * axes.z;\n"
    "    bool triangle = (style & TRIANGLE) != 0u;\n"
    "    bool drawn = (find_part() || (style & IMAGE) == 0u) && (!triangle || look.x < triangle_count) &&\n"
    "                 all(lessThanEqual(abs(position), vec2(max_reach))) &&\n"
    "                 all(lessThanEqual(abs(axes), vec4(max_reach))) && abs(area) >= 1e-9;\n"
    "    gl_Position = vec4(-2.0, -2.0, 0.0, 1.0);\n"
    "    if (!drawn) return;\n"
    "    gl_Position.xy = (triangle ? triangle_corner() : quad_corner(area)) * 2.0 / frame_size - 1.0;\n"
    "}\n";

static const char fragment_source[] =
    "uniform sampler2DArray pages;\n"
    "in" QUAD_BLOCK "\n"
    "layout(location = 0, index = 0) out vec4 added;\n"
    "layout(location = 0, index = 1) out vec4 kept;\n"
    "\n"
    "vec4 shade() {\n"
    "    bool triangle = (style & TRIANGLE) != 0u;\n"
    "    vec2 offset = gl_FragCoord.xy - centre;\n"
    "    vec2 local = triangle ? mapped : vec2(dot(offset, gradients.xy), dot(offset, gradients.zw));\n"
    "    vec2 tested = triangle ? mapped : local + edge_bias * (gradients.xz + gradients.yw);\n"
    "    if ((style & IMAGE) == 0u) {\n"
    "        if (triangle) return vec4(1.0);\n"
    "        vec2 past = abs(local) - detail.xy + detail.z;\n"
    "        float depth = detail.z + 0.5 - length(max(past, 0.0)) - min(max(past.x, past.y), 0.0);\n"
    "        return vec4(clamp(depth, 0.0, 1.0) - clamp(depth - detail.w, 0.0, 1.0));\n"
    "    }\n"
    "    if (!triangle && any(greaterThan(abs(tested), detail.zw + 0.5))) return vec4(0.0);\n"
    "    if ((style & NEAREST) != 0u) local = floor(tested + detail.zw + 0.5) - detail.zw;\n"
    "    vec2 texel = detail.xy + clamp(local, -detail.zw, detail.zw);\n"
    "    vec4 seen = textureLod(pages, vec3(texel / vec2(textureSize(pages, 0).xy), page), 0.0);\n"
    "    return (style & (SILHOUETTE | TRIANGLE)) == SILHOUETTE ? seen.aaaa : seen;\n"
    "}\n"
    "\n"
    "void main() {\n"
    "    vec4 front = clamp(color - edge_bias * (dFdx(color) + dFdy(color)), 0.0, 1.0) * shade();\n"
    "    uint blend = style & BLEND;\n"
    "    if (blend == ADD) front.a = 0.0;\n"
    "    added = blend == MULTIPLY ? vec4(0.0) : front;\n"
    "    kept = 1.0 - (blend == SCREEN ? front : front.aaaa - (front - added));\n"
    "}\n";
