// Wavefront OBJ out, for looking at a pose in another tool.
#pragma once

#include <cstdint>
#include <span>

#include <glm/vec3.hpp>

#include "zoetrope/io/bytes.hpp"

namespace zoetrope::anim {

io::Bytes write_obj(std::span<const glm::vec3> positions, std::span<const std::uint32_t> triangle_indices);

}  // namespace zoetrope::anim
