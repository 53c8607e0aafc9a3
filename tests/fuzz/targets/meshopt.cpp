// Our decoder of meshopt's attributes, version 1. The file's name is the count of elements and their stride.
#include <sstream>

#include "zoetrope/anim/import/compression.hpp"

#include "fuzz/fuzz.hpp"

void zoetrope::fuzz::load(const io::Inputs& inputs) {
  std::size_t count = 0;
  std::size_t stride = 0;
  std::istringstream(inputs.paths[0]) >> count >> stride;
  if (count > 4096 || stride == 0 || stride > 256 || stride % 4 != 0)
    throw io::Error("view", "has a bad shape");
  io::Bytes bytes(count * stride);
  if (!anim::gltf::decode_attributes_v1(first_file(inputs), stride, bytes))
    throw io::Error("view", "is damaged");
  if (stride <= 8) anim::gltf::undo_color_filter(stride, bytes);
}
