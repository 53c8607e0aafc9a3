#include "zoetrope/gl/mesh.hpp"

#include <array>

#include "zoetrope/gl/api.hpp"

namespace zoetrope::gl {
namespace {

constexpr std::array<float, 8> quad_corners = {0, 0, 1, 0, 0, 1, 1, 1};

void point(const Attribute& attribute, std::size_t stride, std::size_t first) {
  constexpr std::array<GLenum, 10> types = {
      GL_FLOAT,         GL_UNSIGNED_BYTE,  GL_BYTE,         GL_UNSIGNED_SHORT, GL_SHORT,
      GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT, GL_SHORT,          GL_INT};
  const GLenum type = types[static_cast<std::size_t>(attribute.scalar)];
  const auto* offset = reinterpret_cast<const void*>(first * stride + attribute.offset);
  if (attribute.scalar >= Scalar::u8) {
    glVertexAttribIPointer(attribute.location, attribute.components, type, static_cast<GLsizei>(stride),
                           offset);
  } else {
    glVertexAttribPointer(attribute.location, attribute.components, type, attribute.scalar != Scalar::f32,
                          static_cast<GLsizei>(stride), offset);
  }
}

}  // namespace

Mesh::Mesh(Device& device, const MeshOptions& options) : object_(device, Object::Kind::vertex_array) {
  glBindVertexArray(object_.name());
  for (const Stream& stream : options.streams) {
    glBindBuffer(GL_ARRAY_BUFFER, stream.buffer.name());
    for (const Attribute& attribute : stream.attributes) {
      glEnableVertexAttribArray(attribute.location);
      glVertexAttribDivisor(attribute.location, stream.per_instance ? 1 : 0);
      point(attribute, stream.stride, 0);
      if (stream.per_instance) instance_inputs_.push_back({stream.buffer.name(), stream.stride, attribute});
    }
  }
  if (options.indices != nullptr) {
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, options.indices->name());
    index_bytes_ = options.index_type == IndexType::u16 ? 2 : 4;
  }
  glBindVertexArray(0);
}

void Mesh::bind(int first_instance) const {
  glBindVertexArray(object_.name());
  if (first_instance == first_instance_) return;
  first_instance_ = first_instance;
  unsigned bound = 0;
  for (const InstanceInput& input : instance_inputs_) {
    if (std::exchange(bound, input.buffer) != input.buffer) glBindBuffer(GL_ARRAY_BUFFER, bound);
    point(input.attribute, input.stride, first_instance);
  }
}

Quad::Quad(Device& device)
    : corners_(device, {.contents = io::bytes_of(quad_corners)}),
      mesh_(device, {.streams = {{corners_, 2 * sizeof(float), {{0, Scalar::f32, 2}}}}}) {}

}  // namespace zoetrope::gl
