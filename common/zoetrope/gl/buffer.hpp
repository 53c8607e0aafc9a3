// GPU memory for vertices, indices or a uniform block.
#pragma once

#include <cstddef>

#include "zoetrope/gl/object.hpp"
#include "zoetrope/io/bytes.hpp"

namespace zoetrope::gl {

/// WebGL lets an index buffer hold nothing but indices, so a buffer is one kind for life.
enum class BufferKind { vertices, indices, uniforms };

struct BufferOptions {
  BufferKind kind = BufferKind::vertices;
  io::ByteView contents;
  std::size_t bytes = 0;  ///< The size, where that is more than the contents'.
  bool dynamic = false;   ///< Written often.
};

class Buffer {
 public:
  Buffer() = default;
  Buffer(Device& device, const BufferOptions& options);

  /// Overwrites part of the buffer, which must be large enough.
  void write(std::size_t offset, io::ByteView bytes);

  /// Replaces all of it, growing if need be. The old storage is orphaned, so this does not wait for draws
  /// that still read it. Meshes that read the buffer stay valid.
  void replace(io::ByteView bytes);

  /// Loses the contents. Meshes that read the buffer stay valid.
  void resize(std::size_t bytes);

  std::size_t bytes() const { return static_cast<std::size_t>(object_.bytes()); }
  unsigned name() const { return object_.name(); }

 private:
  unsigned bind() const;

  Object object_;
  BufferKind kind_ = BufferKind::vertices;
  bool dynamic_ = false;
};

}  // namespace zoetrope::gl
