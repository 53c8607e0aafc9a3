// Reading the atlas, which is premultiplied, and writing the result.
#include "parallax/fixed.glsl"

uniform sampler2DArray u_atlas;

flat in ivec2 v_phase;
flat in int v_step;

#ifdef MINIFIED
flat in int v_mip_level;
#else
const int v_mip_level = 0;
flat in vec2 v_atlas_texel;
#endif

out vec4 o_colour;

// The point of the layer under the centre of the device pixel that holds `device`.
ivec2 layer_point(vec2 device) { return ivec2(device) * v_step + v_phase; }

#ifdef TINTED
flat in vec4 v_tint;
flat in vec4 v_heat;  // Nothing, unless overdraw is being shown.
void paint(vec4 art) { o_colour = art * v_tint + v_heat; }
#else
void paint(vec4 art) { o_colour = art; }
#endif

// `centre` is a texel's, at full size.
vec4 atlas_texel(vec2 centre, float page, int level) {
#ifdef MINIFIED
  // No texel of a smaller level spans two pictures, so there is no seam.
  return texelFetch(u_atlas, ivec3(ivec2(centre) >> level, page), level);
#else
  // SwiftShader runs texture() once for four pixels, and texelFetch() for each. The sampler is nearest and
  // sees one level, so derivatives do not matter.
  return texture(u_atlas, vec3(centre * v_atlas_texel, page));
#endif
}

// A texel of one picture. Clamping keeps its neighbours in the atlas from bleeding in.
vec4 picture_texel(ivec4 source, int page, int level, ivec2 texel) {
  return atlas_texel(vec2(source.xy + clamp(texel, ivec2(0), source.zw - 1)) + 0.5, float(page), level);
}

// The mean of a picture over a box about `point`, at most a texel of the level wide. Magnified art keeps its hard
// edges, with one device pixel of blend between texels.
vec4 picture_mean(ivec4 source, int page, int level, vec2 point, vec2 box) {
  int side = 1 << level;
  vec2 width = clamp(box / float(side), 1e-3, 1.0);
  vec2 low = point / float(side) - width * 0.5;
  ivec2 first = ivec2(floor(low)) * side;
  vec2 share = clamp((fract(low) + width - 1.0) / width, 0.0, 1.0);
  return mix(mix(picture_texel(source, page, level, first),
                 picture_texel(source, page, level, first + ivec2(side, 0)), share.x),
             mix(picture_texel(source, page, level, first + ivec2(0, side)),
                 picture_texel(source, page, level, first + side), share.x),
             share.y);
}
