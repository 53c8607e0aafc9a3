// Adds the same heat for each pixel that is shaded. Red fills first, then green, then blue.
out vec4 o_color;

void main() { o_color = vec4(0.3, 0.15, 0.07, 0.0); }
