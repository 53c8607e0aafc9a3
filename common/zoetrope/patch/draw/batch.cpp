#include "zoetrope/patch/batch.hpp"

#include <cmath>
#include <cstddef>

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include "zoetrope/gl/device.hpp"
#include "zoetrope/patch/draw/levels.hpp"

namespace zoetrope::patch {
namespace {

/// From the picture's pixels to the viewport's. The position is settled in doubles, so the world may be vast.
glm::mat3 transform_of(const Instance& instance, const scene::Camera2D& camera) {
  const glm::mat3 turn =
      Placement::pose({}, camera.pixel_of(instance.position), static_cast<float>(camera.zoom),
                      instance.clockwise_rad + static_cast<float>(camera.clockwise_rad));
  return turn * glm::mat3(instance.scale.x, 0, 0, 0, instance.scale.y, 0,
                          -instance.pivot.x * instance.scale.x, -instance.pivot.y * instance.scale.y, 1);
}

}  // namespace

/// Quads are not instances, for which software rasterisers pay dearly.
void Batch::add(const Sprite& sprite, const Instance& instance, const glm::mat3& to_clip, int level,
                int coarse) {
  std::array<Rect, 4> bands = sprite.levels()[coarse].bands[instance.frame];
  const Rect whole = hull(hull(bands[0], bands[1]), hull(bands[2], bands[3]));
  const glm::vec2 half = glm::vec2(whole.width, whole.height) / 2.0F;
  const glm::vec2 middle = to_clip * glm::vec3(glm::vec2(whole.x, whole.y) + half, 1);
  const glm::vec2 reach = glm::abs(glm::vec2(to_clip[0])) * half.x + glm::abs(glm::vec2(to_clip[1])) * half.y;
  if (glm::any(glm::greaterThan(glm::abs(middle) - reach, glm::vec2(1)))) return;

  // On a small sprite, more triangles cost more than the pixels that they spare.
  constexpr int least_banded_texels = 3000;
  if ((whole.width >> level) * (whole.height >> level) < least_banded_texels) bands = {whole};

  const Place& fine_block = sprite.levels()[level].frames[instance.frame].place;
  const Place& coarse_block = sprite.levels()[coarse].frames[instance.frame].place;
  for (const Rect& band : bands) {
    if (band.empty()) continue;
    for (const glm::vec2 corner :
         {glm::vec2(band.x, band.y), glm::vec2(band.right(), band.y), glm::vec2(band.x, band.bottom()),
          glm::vec2(band.right(), band.bottom())}) {
      vertices_.push_back({to_clip * glm::vec3(corner, 1),
                           corner,
                           {fine_block.x, fine_block.y, coarse_block.x, coarse_block.y},
                           instance.color});
    }
  }
}

void Batch::flush(const Sprite& sprite, int frame, float detail, bool pixelated) {
  const std::size_t quads = vertices_.size() / 4;
  if (quads == 0) return;
  if (quads > room_) {
    room_ = quads + quads / 2;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t first = 0; first < 4 * room_; first += 4)
      indices.insert(indices.end(), {first, first + 1, first + 2, first + 2, first + 1, first + 3});
    index_buffer_ = {device_, {.kind = gl::BufferKind::indices, .contents = io::bytes_of(indices)}};
    vertex_buffer_ = {device_, {.bytes = 4 * room_ * sizeof(Vertex), .dynamic = true}};
    mesh_ = {device_,
             {.streams = {{vertex_buffer_,
                           sizeof(Vertex),
                           {{0, gl::Scalar::f32, 2, offsetof(Vertex, clip)},
                            {1, gl::Scalar::f32, 2, offsetof(Vertex, position)},
                            {2, gl::Scalar::u16, 4, offsetof(Vertex, blocks)},
                            {3, gl::Scalar::f32, 4, offsetof(Vertex, color)}}}},
              .indices = &index_buffer_,
              .index_type = gl::IndexType::u32}};
  }
  const bool between_levels = detail != std::floor(detail);
  const bool borderless = sprite.levels()[0].cell.border == 0;
  std::optional<gl::Program>& program = programs_[int{between_levels} + 2 * int{borderless}];
  if (!program) {
    gl::ProgramOptions options{.vertex = "patch/batch.vert", .fragment = "patch/tuned.frag"};
    options.defines.emplace_back("BATCH");
    if (borderless) options.defines.emplace_back("BORDERLESS");
    if (between_levels) options.defines.emplace_back("BETWEEN_LEVELS");
    program.emplace(device_, std::move(options));
  }
  set_levels(*program, sprite, detail, frame, pixelated);
  vertex_buffer_.replace(io::bytes_of(vertices_));
  device_.draw({.program = *program,
                .mesh = mesh_,
                .state = {.blend = gl::Blend::premultiplied},
                .count = static_cast<int>(6 * quads)});
  vertices_.clear();
}

void Batch::draw(const Sprite& sprite, std::span<const Instance> instances, const scene::Camera2D& camera,
                 glm::vec2 viewport_px, bool pixelated) {
  if (instances.empty()) return;
  if (sprite.layout() != Layout::cells) {
    for (const Instance& one : instances)
      single_.draw(sprite, one.frame, {viewport_px, transform_of(one, camera), one.color, pixelated});
    return;
  }
  double scale = 0;
  for (const Instance& one : instances) scale += std::min(std::abs(one.scale.x), std::abs(one.scale.y));
  const float detail = level_of_detail(
      sprite, static_cast<float>(camera.zoom * scale / static_cast<double>(instances.size())));
  const int level = static_cast<int>(detail);
  const int coarse = static_cast<int>(std::ceil(detail));
  const auto pages_of = [&](int frame) {
    return std::pair(sprite.levels()[level].frames.at(frame).place.page,
                     sprite.levels()[coarse].frames[frame].place.page);
  };

  // An index so large that it has several pages needs a call for each change of page.
  const glm::mat3 to_clip = Placement{viewport_px}.to_clip();
  int frame = instances[0].frame;
  for (const Instance& one : instances) {
    if (pages_of(one.frame) != pages_of(frame)) flush(sprite, frame, detail, pixelated);
    frame = one.frame;
    add(sprite, one, to_clip * transform_of(one, camera), level, coarse);
  }
  flush(sprite, frame, detail, pixelated);
}

}  // namespace zoetrope::patch
