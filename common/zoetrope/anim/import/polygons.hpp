// Polygons cut into triangles.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <glm/vec3.hpp>

namespace zoetrope::anim {

/// For the polygons of one file, whose name must outlive it.
class Triangulator {
 public:
  explicit Triangulator(std::string_view file) : file_(file) {}

  /// Appends the triangles of a polygon, which may be concave, as its corners' numbers plus `first`. They
  /// wind as it does. Throws io::Error once the file has taken too much work.
  void cut(std::span<const glm::vec3> corners, std::uint32_t first, std::vector<std::uint32_t>& triangles);

  std::uint64_t work() const { return work_; }

 private:
  std::string_view file_;
  std::uint64_t work_ = 0;
};

}  // namespace zoetrope::anim
