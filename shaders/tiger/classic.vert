// Each vertex multiplies its way up the chain of parents. u_parts holds local matrices, and the corner of each
// that is always 0 carries the parent's index, or -1.
#include "tiger/part.glsl"

void main() {
  mat4 chain = mat4(1.0);
  int part = int(a_part);
  while (part >= 0) {
    mat4 local = u_parts[part];
    part = int(local[0].w);
    local[0].w = 0.0;
    chain = local * chain;
  }
  place(chain);
}
