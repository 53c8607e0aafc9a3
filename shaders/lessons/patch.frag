// The fragment shader
// Inside the patch's rectangle it reads the patch, and elsewhere the base. The test stops
// half a pixel short of the edge, so the filter never reaches a neighbour in the atlas.
in vec2 v_pixel;

uniform sampler2D u_atlas;
uniform vec2 u_picture_size;
uniform vec4 u_patch;  // Left, top, right, bottom
uniform vec2 u_patch_in_atlas;

out vec4 o_color;

vec4 read(vec2 pixel) {
  return textureLod(u_atlas, pixel / vec2(textureSize(u_atlas, 0)), 0.0);
}

void main() {
  vec2 pixel = clamp(v_pixel, vec2(0.5), u_picture_size - 0.5);
  bool in_patch = all(greaterThanEqual(pixel, u_patch.xy + 0.5)) &&
                  all(lessThanEqual(pixel, u_patch.zw - 0.5));
  vec2 source = in_patch ? pixel - u_patch.xy + u_patch_in_atlas : pixel;
  vec4 color = read(source);
  o_color = color;
}
