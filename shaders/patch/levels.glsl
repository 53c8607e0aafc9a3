// What a Batch's vertex shaders are given: quads that are already placed, and the two mip levels that the draw reads.
layout(location = 0) in vec2 a_clip;
layout(location = 1) in vec2 a_position;      // in the picture's pixels
layout(location = 2) in vec4 a_color;         // premultiplied
layout(location = 3) in uvec4 a_fine_place;   // x, y and page of its frame, its overlay or its block of the index
layout(location = 4) in uvec4 a_fine_overlay; // left, top, right and bottom
layout(location = 5) in uvec4 a_coarse_place;
layout(location = 6) in uvec4 a_coarse_overlay;

// The first two columns of a level, as level.glsl reads them.
uniform vec4 u_fine[2];
uniform vec4 u_coarse[2];
uniform float u_coarse_share;
uniform bool u_pixelated;
