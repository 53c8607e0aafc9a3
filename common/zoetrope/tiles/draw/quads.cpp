#include "zoetrope/tiles/draw/quads.hpp"

#include <algorithm>

namespace zoetrope::tiles {
namespace {

/// Calls `visit(part, first, count)` for each buffer's share of a run of quads.
template <class Visit>
void for_each_share(std::size_t first, std::size_t count, Visit visit) {
  while (count > 0) {
    const std::size_t share = std::min(count, Quads::per_buffer - first % Quads::per_buffer);
    visit(first / Quads::per_buffer, first % Quads::per_buffer, share);
    first += share;
    count -= share;
  }
}

}  // namespace

gl::Buffer Quads::make_indices(gl::Device& device) {
  std::vector<std::uint16_t> indices;
  indices.reserve(per_buffer * 6);
  for (std::size_t quad = 0; quad < per_buffer; ++quad) {
    for (const int corner : {0, 1, 2, 2, 1, 3})
      indices.push_back(static_cast<std::uint16_t>(quad * 4 + corner));
  }
  return {device, {.kind = gl::BufferKind::indices, .contents = io::bytes_of(indices)}};
}

Quads::Quads(gl::Device& device, const gl::Buffer& indices, const Layout& layout, std::size_t capacity)
    : device_(&device), quad_bytes_(layout.stride * 4), capacity_(capacity) {
  for_each_share(0, capacity, [&](std::size_t, std::size_t, std::size_t count) {
    gl::Buffer vertices(device, {.bytes = count * quad_bytes_, .dynamic = layout.dynamic});
    gl::Mesh mesh(device, {.streams = {{vertices, layout.stride, layout.attributes}}, .indices = &indices});
    parts_.push_back({std::move(vertices), std::move(mesh)});
  });
}

void Quads::replace(io::ByteView vertices) {
  for_each_share(0, vertices.size() / quad_bytes_, [&](std::size_t part, std::size_t, std::size_t count) {
    parts_[part].vertices.replace(vertices.first(count * quad_bytes_));
    vertices = vertices.subspan(count * quad_bytes_);
  });
}

void Quads::draw(const gl::Program& program, const gl::DrawState& state, std::size_t first,
                 std::size_t count) const {
  for_each_share(first, count, [&](std::size_t part, std::size_t start, std::size_t share) {
    device_->draw({.program = program,
                   .mesh = parts_[part].mesh,
                   .state = state,
                   .first = static_cast<int>(start * 6),
                   .count = static_cast<int>(share * 6)});
  });
}

}  // namespace zoetrope::tiles
