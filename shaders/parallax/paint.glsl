// Reading the atlas, which is premultiplied, and writing the result.
#include "parallax/fixed.glsl"

uniform sampler2DArray u_atlas;

flat in ivec2 v_phase;
flat in int v_step;
flat in vec4 v_tint;
flat in vec4 v_heat;  // Nothing, unless overdraw is being shown.

out vec4 o_colour;

// The point of the layer under the centre of the device pixel that holds `device`.
ivec2 layer_point(vec2 device) { return ivec2(device) * v_step + v_phase; }

void paint(vec4 art) { o_colour = art * v_tint + v_heat; }

// A texel of one picture. Clamping keeps its neighbours in the atlas from bleeding in.
vec4 picture_texel(ivec4 source, int page, ivec2 texel) {
  return texelFetch(u_atlas, ivec3(source.xy + clamp(texel, ivec2(0), source.zw - 1), page), 0);
}

// The mean of a picture over a box about `point`, at most a texel wide. Magnified art keeps its hard edges, with
// one device pixel of blend between texels.
vec4 picture_mean(ivec4 source, int page, vec2 point, vec2 width) {
  vec2 low = point - width * 0.5;
  ivec2 first = ivec2(floor(low));
  vec2 share = clamp((fract(low) + width - 1.0) / width, 0.0, 1.0);
  return mix(mix(picture_texel(source, page, first), picture_texel(source, page, first + ivec2(1, 0)), share.x),
             mix(picture_texel(source, page, first + ivec2(0, 1)), picture_texel(source, page, first + 1), share.x),
             share.y);
}
