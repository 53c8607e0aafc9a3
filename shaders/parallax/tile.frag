// The texel comes from the pixel's own position rather than from interpolated coordinates, so it never strays
// into the next tile of the atlas, at any zoom.
#include "parallax/paint.glsl"

in vec2 v_device;
flat in ivec2 v_centre;
flat in vec4 v_to_texel;
flat in ivec4 v_source;
flat in int v_page;

void main() {
  // To a 256th of a pixel, which a float holds exactly, and then half of that, so as never to lie on an edge.
  vec2 from_centre = (vec2((layer_point(v_device) >> 8) - v_centre * 128) + 0.5) / 256.0;
  vec2 size = vec2(v_source.zw);
  vec2 point = mat2(v_to_texel) * from_centre + size * 0.5;
  vec4 art = picture_texel(v_source, v_page, v_mip_level, ivec2(point));

#ifdef SMOOTH
  // Only colour is filtered. Two soft edges that meet would let the background through as a seam.
  vec2 width = abs(v_to_texel.xy + v_to_texel.zw) * float(v_step) / float(one_pixel);
  vec4 mean = picture_mean(v_source, v_page, v_mip_level, point, width);
  art.rgb = mean.rgb * art.a / max(mean.a, 1e-4);
#endif

  bool is_inside = all(lessThanEqual(abs(point - size * 0.5), size * 0.5));  // A turned tile leaves corners bare.
  paint(is_inside ? art : vec4(0.0));
}
