// A bake's texels lie end to end, in layers 2048 wide and a power of two high. See vat::TexelGrid.
ivec3 texel_at(int index, int height_shift) {
  int line = index >> 11;
  return ivec3(index & 2047, line & ((1 << height_shift) - 1), line >> height_shift);
}
