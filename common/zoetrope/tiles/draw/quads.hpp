// Vertex memory for quads of four vertices: top left, top right, bottom left, bottom right.
//
// They are not instances, for which software rasterisers pay dearly. Indices are 16 bits and shared, so a
// long list is several buffers.
#pragma once

#include <vector>

#include "zoetrope/gl/device.hpp"
#include "zoetrope/gl/mesh.hpp"

namespace zoetrope::tiles {

class Quads {
 public:
  static constexpr std::size_t per_buffer = 8192;

  struct Layout {
    std::size_t stride = 0;
    std::vector<gl::Attribute> attributes;
    bool dynamic = true;
  };

  static gl::Buffer make_indices(gl::Device& device);

  Quads() = default;
  /// `indices`, from make_indices, must outlive it.
  Quads(gl::Device& device, const gl::Buffer& indices, const Layout& layout, std::size_t capacity);

  void replace(io::ByteView vertices);
  void draw(const gl::Program& program, const gl::DrawState& state, std::size_t first,
            std::size_t count) const;

  std::size_t capacity() const { return capacity_; }

 private:
  struct Part {
    gl::Buffer vertices;
    gl::Mesh mesh;
  };

  gl::Device* device_ = nullptr;
  std::size_t quad_bytes_ = 0;
  std::size_t capacity_ = 0;
  std::vector<Part> parts_;
};

}  // namespace zoetrope::tiles
