// The layout of vat::Impostors' atlas. A texel is the root of the colour, and in alpha the normal or nothing.
const int IMPOSTOR_SIDE = 32;
const int HEADINGS = 20;
const int ELEVATIONS = 8;
const int MOMENTS = 12;
const int IMPOSTOR_COLUMNS = 2 * HEADINGS;
const float VIEW_STEP = 6.2831853 / float(HEADINGS);
const float LOWEST_ELEVATION = -2.5 * VIEW_STEP;

const float IMPOSTOR_UNLIT = 1.0;

// The normal's x and y as the impostor's camera sees it, in 15 values each. Alpha 0 stays free for empty texels.
float pack_impostor_normal(vec3 normal) {
  vec2 code = round(normal.xy * 7.0) + 7.0;
  return (1.0 + code.x + 15.0 * code.y) / 255.0;
}

vec3 unpack_impostor_normal(float alpha) {
  float code = alpha * 255.0 - 1.0;
  float y = floor((code + 0.5) / 15.0);
  vec2 across = vec2(code - 15.0 * y, y) / 7.0 - 1.0;
  return vec3(across, sqrt(max(1.0 - dot(across, across), 0.0)));
}
