// Cloth as points that keep their distances, which the wind pushes along their normals.
#include <cmath>

#include "siege.hpp"

namespace zoetrope::siege {
namespace {

constexpr int columns = 25;
constexpr int rows = 13;
constexpr int cloth_points = columns * rows;
constexpr float pole_m = 4.2F;

/// It tapers a little, and ends in two tails.
glm::vec3 place_at_rest(int column, int row) {
  const float along = static_cast<float>(column) / (columns - 1);
  const float up = 2 * static_cast<float>(row) / (rows - 1) - 1;
  return {0.04F + 2.3F * along * (1 - 0.24F * along * (1 - std::abs(up))),
          pole_m - 0.72F + 0.6F * up * (1 - 0.22F * along), 0};
}

Sketch sketch_banner() {
  Sketch sketch;
  sketch.line("mtllib banner.mtl");
  for (int i = 0; i < cloth_points; ++i) sketch.point(place_at_rest(i % columns, i / columns));
  for (const bool trim : {false, true}) {
    sketch.line(trim ? "usemtl Trim" : "usemtl Field");
    for (int i = 0; i < cloth_points - columns; ++i) {
      const int column = i % columns;
      const int row = i / columns;
      const bool is_trim = row == 0 || row == rows - 2 || column == 2 || column == 4;
      if (column < columns - 1 && is_trim == trim)
        sketch.face({i + 1, i + 2, i + columns + 2, i + columns + 1});
    }
  }
  sketch.lathe({0, pole_m, 0}, {{0, -0.04F}, {0.09F, 0.08F}, {0, 0.36F}}, 6, glm::vec3(1));
  sketch.line("usemtl Pole");
  sketch.lathe({}, {{0.055F, 0}, {0.035F, pole_m}}, 8, glm::vec3(1));
  return sketch;
}

void blow(std::vector<glm::vec3>& now, std::vector<glm::vec3>& before, std::span<const glm::vec3> rest,
          float time_s, float step_s) {
  const std::vector<glm::vec3> last = now;
  for (int i = 0; i < cloth_points; ++i) {
    if (i % columns == 0) continue;
    const glm::vec3 up =
        last[i + (i < cloth_points - columns ? columns : 0)] - last[i - (i >= columns ? columns : 0)];
    const glm::vec3 normal = glm::normalize(glm::cross(last[i] - last[i - 1], up));
    const float wave = 9 * time_s - 3.6F * rest[i].x + 1.3F * rest[i].y;
    const glm::vec3 wind(9 + std::sin(1.7F * time_s), 0.6F,
                         3.2F * std::sin(wave) + 1.3F * std::sin(0.43F * wave + 1));
    const glm::vec3 air = wind - (last[i] - before[i]) / step_s;
    const glm::vec3 acceleration = glm::vec3(0, -9.81F, 0) + 30 * glm::dot(air, normal) * normal + 3.2F * air;
    now[i] += last[i] - before[i] + acceleration * step_s * step_s;
  }
  before = last;
  for (int i = 0; i < cloth_points; ++i) {
    for (const glm::ivec2 link : {glm::ivec2(1, 0), {0, 1}, {1, 1}, {1, -1}, {2, 0}}) {
      const int other = i + link.x + link.y * columns;
      if (i % columns + link.x >= columns || other < 0 || other >= cloth_points || other % columns == 0)
        continue;
      const glm::vec3 gap = now[other] - now[i];
      const glm::vec3 excess = gap * (1 - glm::distance(rest[i], rest[other]) / glm::length(gap));
      const float share = i % columns == 0 ? 0 : 0.5F;
      now[i] += excess * share;
      now[other] -= excess * (1 - share);
    }
  }
}

}  // namespace

void save_banner(io::MemoryFiles& files) {
  constexpr int substeps = 16;
  constexpr int settling = 24;
  constexpr int kept = 110;
  const Sketch sketch = sketch_banner();
  std::vector<glm::vec3> now = sketch.points();
  std::vector<glm::vec3> before = now;
  std::vector<glm::vec3> frames;
  for (int step = 0; step < (settling + kept) * substeps; ++step) {
    blow(now, before, sketch.points(), static_cast<float>(step) * frame_s / substeps, frame_s / substeps);
    if (step >= settling * substeps && step % substeps == 0)
      frames.insert(frames.end(), now.begin(), now.end());
  }
  sketch.save(files, "banner", frames);
  files.add("banner.mtl", io::to_bytes("newmtl Field\nKd 0.6 0.03 0.03\nnewmtl Trim\nKd 0.95 0.66 "
                                       "0.14\nnewmtl Pole\nKd 0.16 0.09 0.04\n"));
}

}  // namespace zoetrope::siege
