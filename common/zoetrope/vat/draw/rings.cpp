#include "zoetrope/vat/draw/rings.hpp"

#include <cmath>

namespace zoetrope::vat {
namespace {

constexpr int ring_sides = 24;

std::vector<glm::vec3> ring_strip() {
  std::vector<glm::vec3> vertices;
  for (int side = 0; side <= ring_sides; ++side) {
    const float angle_rad = 6.2831853F * static_cast<float>(side % ring_sides) / ring_sides;
    for (const float edge : {0.0F, 1.0F})
      vertices.emplace_back(std::cos(angle_rad), std::sin(angle_rad), edge);
  }
  return vertices;
}

}  // namespace

Rings::Rings(gl::Device& device, const Bake& bake)
    : device_(device),
      stance_(bake),
      programs_(device, {"crowd/ring.vert", "scene/color.frag"}),
      vertices_(device, {.contents = io::bytes_of(ring_strip())}),
      instances_(device, {.dynamic = true}),
      mesh_(device, {.streams = {{vertices_, sizeof(glm::vec3), {{0, gl::Scalar::f32, 3}}},
                                 {instances_,
                                  sizeof(Ring),
                                  {{1, gl::Scalar::f32, 4, offsetof(Ring, place)},
                                   {2, gl::Scalar::f32, 4, offsetof(Ring, facing)},
                                   {3, gl::Scalar::unorm8, 4, offsetof(Ring, color)}},
                                  true}}}) {}

void Rings::resize(std::size_t characters) {
  for (std::size_t gone = characters; gone < colors_.size(); ++gone) set(gone, {});
  colors_.resize(characters, glm::u8vec4(0));
  rings_.reserve(std::min<std::size_t>(colors_.capacity(), 65'536));
}

void Rings::set(std::size_t character, glm::vec4 color) {
  glm::u8vec4& own = colors_[character];
  count_ -= std::size_t{own.a > 0};
  own = color.a > 0 ? glm::u8vec4(glm::clamp(glm::vec3(color), 0.0F, 1.0F) * 255.0F + 0.5F, 255)
                    : glm::u8vec4(0);
  count_ += std::size_t{own.a > 0};
}

void Rings::draw(const scene::Frame& frame, std::span<const PackedCharacter> characters) {
  if (frame.pass != scene::Pass::color) return;
  const gl::Program& program = programs_.link(frame);
  if (count_ == 0) return;  // After the link, so that no later frame stalls on it.
  const Clock now(frame.time_s);
  rings_.clear();
  for (std::size_t index = 0; rings_.size() < count_; ++index) {
    if (colors_[index].a == 0) continue;
    const PackedCharacter& one = characters[index];
    const float along = one.along(now);
    const glm::quat facing = one.facing(along);
    rings_.push_back(
        {{one.position(along) + facing * stance_.feet * one.scale(), stance_.radius * std::abs(one.scale())},
         {facing.x, facing.y, facing.z, facing.w},
         colors_[index]});
  }
  instances_.replace(io::bytes_of(rings_));
  frame.set_uniforms(program);
  program.set("u_focal_px", frame.view.pixels_per_unit(1));
  device_.draw({.program = program,
                .mesh = mesh_,
                .state = scene::opaque_state(frame),
                .primitive = gl::Primitive::triangle_strip,
                .count = 2 * ring_sides + 2,
                .instances = static_cast<int>(count_)});
}

}  // namespace zoetrope::vat
