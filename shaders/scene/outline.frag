// Writes one depth wherever a picture is opaque, for scene::GroundShadow.
in vec2 v_uv;

uniform sampler2D u_outline;
uniform float u_depth;

void main() { gl_FragDepth = textureLod(u_outline, v_uv, 0.0).a > 0.5 ? u_depth : 1.0; }
