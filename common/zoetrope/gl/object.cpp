#include "zoetrope/gl/api.hpp"
#include "zoetrope/gl/device.hpp"

namespace zoetrope::gl {

Object::Object(Device& device, Kind kind) : device_(&device), kind_(kind) {
  switch (kind) {
    case Kind::buffer: glGenBuffers(1, &name_); break;
    case Kind::texture: glGenTextures(1, &name_); break;
    case Kind::vertex_array: glGenVertexArrays(1, &name_); break;
    case Kind::program: name_ = glCreateProgram(); break;
    case Kind::framebuffer: glGenFramebuffers(1, &name_); break;
    case Kind::renderbuffer: glGenRenderbuffers(1, &name_); break;
    case Kind::query: glGenQueries(1, &name_); break;
  }
  ++device.counters_.objects;
  if (kind == Kind::program) ++device.counters_.programs_linked;
}

Object::~Object() {
  if (device_ == nullptr) return;
  set_bytes(0);
  --device_->counters_.objects;
  switch (kind_) {
    case Kind::buffer: glDeleteBuffers(1, &name_); break;
    case Kind::texture: glDeleteTextures(1, &name_); break;
    case Kind::vertex_array: glDeleteVertexArrays(1, &name_); break;
    case Kind::program: glDeleteProgram(name_); break;
    case Kind::framebuffer: glDeleteFramebuffers(1, &name_); break;
    case Kind::renderbuffer: glDeleteRenderbuffers(1, &name_); break;
    case Kind::query: glDeleteQueries(1, &name_); break;
  }
}

void Object::set_bytes(std::uint64_t bytes) {
  device_->counters_.gpu_bytes += bytes - bytes_;
  bytes_ = bytes;
}

void Object::swap(Object& other) noexcept {
  std::swap(device_, other.device_);
  std::swap(kind_, other.kind_);
  std::swap(name_, other.name_);
  std::swap(bytes_, other.bytes_);
}

}  // namespace zoetrope::gl
