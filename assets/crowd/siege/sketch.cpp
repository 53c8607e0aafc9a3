#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "siege.hpp"

namespace zoetrope::siege {

int Sketch::point(glm::vec3 place, glm::vec3 color) {
  line(fmt::format("v {} {} {} {} {} {}", place.x, place.y, place.z, color.r, color.g, color.b));
  points_.push_back(place);
  return static_cast<int>(points_.size());
}

void Sketch::face(std::initializer_list<int> points) { line(fmt::format("f {}", fmt::join(points, " "))); }

void Sketch::stone(glm::vec3 centre, glm::quat turn, glm::vec3 half, glm::vec3 color) {
  constexpr float bevel_m = 0.03F;
  const int first = static_cast<int>(points_.size()) + 1;
  // Each corner has a point on each of its three sides.
  for (int corner = 0; corner < 8; ++corner) {
    const glm::vec3 signs = glm::vec3(corner % 2, corner / 2 % 2, corner >= 4) * 2.0F - 1.0F;
    for (int side = 0; side < 3; ++side)
      point(centre + turn * (signs * (half - bevel_m + bevel_m * glm::mat3(1)[side])),
            color * (1 + 0.04F * signs.y));
  }
  const auto at = [&](int corner, int side) { return first + 3 * corner + side; };
  for (int corner = 0; corner < 8; ++corner) {
    const bool is_mirrored = (corner % 2 + corner / 2 % 2 + corner / 4) % 2 == 0;
    const auto add = [&](int a, int b, int c, int d) {
      is_mirrored ? face({d, c, b, a}) : face({a, b, c, d});
    };
    face({at(corner, 0), at(corner, is_mirrored ? 2 : 1), at(corner, is_mirrored ? 1 : 2)});
    for (int x = 0; x < 3; ++x) {
      const int y = (x + 1) % 3;
      const int z = (x + 2) % 3;
      const int across_y = corner ^ (1 << y);
      const int across_z = corner ^ (1 << z);
      if (across_z > corner) add(at(corner, x), at(across_z, x), at(across_z, y), at(corner, y));
      if (across_z > corner && across_y > corner)
        add(at(corner, x), at(across_y, x), at(across_y ^ (1 << z), x), at(across_z, x));
    }
  }
}

void Sketch::lathe(glm::vec3 foot, std::initializer_list<glm::vec2> outline, int sides, glm::vec3 color) {
  int ring = static_cast<int>(points_.size()) + 1;
  for (const glm::vec2& step : outline) {
    for (int side = 0; side < sides; ++side) {
      const float angle = 6.2831853F * static_cast<float>(side) / static_cast<float>(sides);
      point(foot + glm::vec3(step.x * std::sin(angle), step.y, step.x * std::cos(angle)), color);
    }
    for (int side = 0; side < sides && &step != outline.begin(); ++side) {
      const int next = (side + 1) % sides;
      face({ring - sides + side, ring - sides + next, ring + next, ring + side});
    }
    ring += sides;
  }
}

void Sketch::save(io::MemoryFiles& files, const std::string& name, std::span<const glm::vec3> frames) const {
  files.add(name + ".obj", io::to_bytes(text_));
  if (frames.empty()) return;
  struct Header {
    std::array<char, 12> signature{"POINTCACHE2"};
    std::uint32_t version = 1;
    std::uint32_t points = 0;
    float first_frame = 0;
    float frames_apart = 1;
    std::uint32_t frames = 0;
  };
  const std::array header{Header{.points = static_cast<std::uint32_t>(points_.size()),
                                 .frames = static_cast<std::uint32_t>(frames.size() / points_.size())}};
  io::Bytes cache;
  for (const io::ByteView piece : {io::bytes_of(header), io::bytes_of(frames)})
    cache.insert(cache.end(), piece.begin(), piece.end());
  files.add(name + ".pc2", std::move(cache));
}

}  // namespace zoetrope::siege
