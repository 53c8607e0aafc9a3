// Copies one mip level of a texture.
uniform sampler2D u_texture;
uniform float u_level;

in vec2 v_uv;

out vec4 o_color;

void main() { o_color = textureLod(u_texture, v_uv, u_level); }
