// For what is shaded for each vertex, such as blades, which are a few pixels wide and lie many deep.
centroid in vec3 v_color;  // or multisampling would read colours from beyond a thin blade, and sparkle

out vec4 o_color;

void main() { o_color = vec4(v_color, 1.0); }
