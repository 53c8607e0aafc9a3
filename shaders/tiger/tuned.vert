// The CPU has composed the hierarchy, one product for each part, so a vertex only looks its matrix up.
#include "tiger/part.glsl"

void main() { place(u_parts[a_part]); }
