#include "zoetrope/grass/draw/batches.hpp"

#include <glm/vec4.hpp>

namespace zoetrope::grass {
namespace {

constexpr std::size_t capacity = 4096;

}  // namespace

gl::MeshOptions batch_layout(const gl::Buffer& vertices, const gl::Buffer& batches,
                             const gl::Buffer* indices) {
  static_assert(sizeof(Batch) == 24);
  return {.streams = {{vertices, sizeof(glm::vec4), {{0, gl::Scalar::f32, 4}}},
                      {batches,
                       sizeof(Batch),
                       {{1, gl::Scalar::f32, 2}, {2, gl::Scalar::i32, 4, sizeof(glm::vec2)}},
                       true}},
          .indices = indices};
}

Batches::Batches(gl::Device& device, io::ByteView vertices, io::ByteView indices)
    : device_(&device),
      vertices_(device, {.contents = vertices}),
      indices_(device, {.kind = gl::BufferKind::indices, .contents = indices}),
      instances_(device, {.bytes = capacity * sizeof(Batch), .dynamic = true}),
      mesh_(device, batch_layout(vertices_, instances_, &indices_)) {
  waiting_.reserve(capacity);
}

void Batches::begin(const gl::Program& program, const gl::DrawState& state, int triangles) {
  state_ = state;
  program_ = &program;
  triangles_ = triangles;
}

void Batches::add(const Batch& batch) {
  waiting_.push_back(batch);
  if (waiting_.size() == capacity) end();
}

void Batches::end() {
  if (waiting_.empty()) return;
  instances_.replace(io::bytes_of(waiting_));
  device_->draw({.program = *program_,
                 .mesh = mesh_,
                 .state = state_,
                 .count = 3 * triangles_,
                 .instances = static_cast<int>(waiting_.size())});
  waiting_.clear();
}

}  // namespace zoetrope::grass
