// Buffers of vertices, indices or uniforms, and vertex arrays that feed them to a shader.
#pragma once

#include <cstddef>
#include <vector>

#include "zoetrope/gl/device.hpp"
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

/// `f32` and the `norm` types reach the shader as floats; the `u` and `i` types as uint and int.
enum class Scalar { f32, unorm8, snorm8, unorm16, snorm16, u8, u16, u32, i16, i32 };

struct Attribute {
  int location = 0;
  Scalar scalar = Scalar::f32;
  int components = 1;
  std::size_t offset = 0;
};

struct Stream {
  const Buffer& buffer;
  std::size_t stride = 0;
  std::vector<Attribute> attributes;
  bool per_instance = false;
};

enum class IndexType { u16, u32 };  ///< With u16, index 65535 restarts the primitive in WebGL: do not use it.

struct MeshOptions {
  /// Let one of them feed location 0 for each vertex: some browsers emulate a draw without it.
  std::vector<Stream> streams;
  const Buffer* indices = nullptr;
  IndexType index_type = IndexType::u16;
};

/// The buffers stay with their owner and must live as long as the mesh is drawn. They may be moved.
class Mesh {
 public:
  Mesh() = default;
  Mesh(Device& device, const MeshOptions& options);

 private:
  friend class Device;

  struct InstanceInput {
    unsigned buffer;
    std::size_t stride;
    Attribute attribute;
  };

  /// ES 3.0 has no base instance, so this points the per-instance inputs at `first_instance`.
  void bind(int first_instance) const;
  std::size_t index_bytes() const { return index_bytes_; }

  Object object_;
  std::size_t index_bytes_ = 0;
  std::vector<InstanceInput> instance_inputs_;
  mutable int first_instance_ = 0;
};

/// The square from (0, 0) to (1, 1) as a vec2 at location 0: draw it as a triangle strip of `count` vertices.
class Quad {
 public:
  static constexpr int count = 4;

  explicit Quad(Device& device);
  const Buffer& corners() const { return corners_; }
  const Mesh& mesh() const { return mesh_; }

 private:
  Buffer corners_;
  Mesh mesh_;
};

}  // namespace zoetrope::gl
