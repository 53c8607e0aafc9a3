// The one owner of a GL name. Every GL class holds its names in these, which makes it move-only.
#pragma once

#include <cstdint>
#include <utility>

namespace zoetrope::gl {

class Device;

class Object {
 public:
  enum class Kind { buffer, texture, vertex_array, program, framebuffer, renderbuffer, query };

  Object() = default;
  Object(Device& device, Kind kind);
  ~Object();
  Object(Object&& other) noexcept { swap(other); }
  Object& operator=(Object&& other) noexcept {
    Object(std::move(other)).swap(*this);
    return *this;
  }

  /// 0 if this owns nothing.
  unsigned name() const { return name_; }
  Device& device() const { return *device_; }

  /// The storage behind the name, as the device's counters include it.
  std::uint64_t bytes() const { return bytes_; }
  void set_bytes(std::uint64_t bytes);

 private:
  void swap(Object& other) noexcept;

  Device* device_ = nullptr;
  Kind kind_ = Kind::buffer;
  unsigned name_ = 0;
  std::uint64_t bytes_ = 0;
};

}  // namespace zoetrope::gl
