#include "zoetrope/anim/import/obj.hpp"

#include <iterator>
#include <string>

#include <fmt/format.h>

namespace zoetrope::anim {

io::Bytes write_obj(std::span<const glm::vec3> positions, std::span<const std::uint32_t> triangle_indices) {
  std::string text;
  const auto out = std::back_inserter(text);
  for (const glm::vec3& p : positions) fmt::format_to(out, "v {} {} {}\n", p.x, p.y, p.z);
  for (std::size_t i = 0; i + 2 < triangle_indices.size(); i += 3) {
    fmt::format_to(out, "f {} {} {}\n", triangle_indices[i] + 1, triangle_indices[i + 1] + 1,
                   triangle_indices[i + 2] + 1);
  }
  return io::to_bytes(text);
}

}  // namespace zoetrope::anim
