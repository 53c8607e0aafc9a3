#include <algorithm>
#include <array>

#include "zoetrope/gl/api.hpp"
#include "zoetrope/gl/device.hpp"
#include "zoetrope/gl/mesh.hpp"

namespace zoetrope::gl {

Buffer::Buffer(Device& device, const BufferOptions& options)
    : object_(device, Object::Kind::buffer), kind_(options.kind), dynamic_(options.dynamic) {
  resize(std::max(options.bytes, options.contents.size()));
  write(0, options.contents);
}

unsigned Buffer::bind() const {
  constexpr std::array<GLenum, 3> targets = {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_UNIFORM_BUFFER};
  const GLenum target = targets[static_cast<std::size_t>(kind_)];
  if (kind_ == BufferKind::indices)
    glBindVertexArray(0);  // The index binding belongs to the bound vertex array.
  glBindBuffer(target, name());
  return target;
}

void Buffer::resize(std::size_t bytes) {
  glBufferData(bind(), static_cast<GLsizeiptr>(bytes), nullptr, dynamic_ ? GL_DYNAMIC_DRAW : GL_STATIC_DRAW);
  object_.set_bytes(bytes);
}

void Buffer::write(std::size_t offset, io::ByteView bytes) {
  if (bytes.empty()) return;
  glBufferSubData(bind(), static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(bytes.size()), bytes.data());
  object_.device().counters_.uploaded_bytes += bytes.size();
}

void Buffer::replace(io::ByteView bytes) {
  resize(std::max(bytes.size(), this->bytes()));
  write(0, bytes);
}

}  // namespace zoetrope::gl
