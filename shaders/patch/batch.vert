// Many sprites' quads, already placed. Each brings its own frame and tint.
layout(location = 0) in vec2 a_clip;
layout(location = 1) in vec2 a_position;  // in the picture's pixels
layout(location = 2) in uvec4 a_blocks;   // where its frame starts in the index, at the fine level and the coarse
layout(location = 3) in vec4 a_color;     // premultiplied

out vec2 v_position;
out vec4 v_color;
flat out vec4 v_blocks;

void main() {
  v_position = a_position;
  v_color = a_color;
  v_blocks = vec4(a_blocks);
  gl_Position = vec4(a_clip, 0.0, 1.0);
}
