#include "zoetrope/vat/draw/gpu_bake.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "zoetrope/anim/pose.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::vat {
namespace {

using gl::Scalar;

/// Time reaches the GPU as a count of these that wraps, so differences are exact however late it is.
constexpr double ticks_per_second = 4096;

std::uint32_t ticks_of(double time_s) {
  return static_cast<std::uint32_t>(std::llround(time_s * ticks_per_second));
}

glm::i16vec4 pack_facing(glm::quat q) { return glm::round(glm::vec4(q.x, q.y, q.z, q.w) * 32767.0F); }

/// The Clip of shaders/crowd/clips.glsl, laid out by std140.
struct PackedClip {
  glm::vec3 offset_min;
  float steps;
  glm::vec3 offset_unit;
  float normal_steps;
  std::int32_t first_position;
  std::int32_t first_normal;
  std::int32_t narrow;
  std::int32_t flags;
  Sphere sphere;
};
static_assert(sizeof(PackedClip) * io::limits::model_clips.most == gl::Limits{}.uniform_block_bytes);

enum : std::int32_t { loops = 1, splits = 2, holds = 4 };

Sphere sphere_of(const Bake& bake, const BakedClip& clip) {
  // The box's own sphere is much too wide for an impostor, so vertices are measured, in a spread of the rows.
  constexpr std::uint64_t most_work = 2'000'000;
  const int stride = static_cast<int>(1 + std::uint64_t{1} * clip.rows() * bake.vertices.size() *
                                              bake.clips.size() / most_work);
  Sphere sphere{clip.bounds.centre()};
  for (int row = 0; row < clip.rows(); row += stride) {
    for (const BakedVertex& vertex : bake.vertices) {
      sphere.radius =
          std::max(sphere.radius, glm::distance(bake.position(clip, {row}, vertex), sphere.centre));
    }
  }
  sphere.radius = std::max(sphere.radius, 1e-20F);
  return sphere;
}

/// Lays every clip's texels end to end, a page at a time, so that no second copy of the bake is made.
template <class Texel>
gl::Texture upload(gl::Device& device, const Bake& bake, std::vector<Texel> BakedClip::*texels,
                   gl::Format format) {
  std::uint64_t count = 0;
  for (const BakedClip& clip : bake.clips) count += (clip.*texels).size();
  const TexelGrid grid(count);
  gl::Texture texture(
      device, {.width = TexelGrid::width, .height = grid.height(), .layers = grid.layers, .format = format});

  const std::size_t page_texels = std::size_t{TexelGrid::width} * grid.height();
  std::vector<Texel> page;
  int layer = 0;
  const auto flush = [&] {
    page.resize(page_texels, Texel(0));
    texture.write({0, 0, TexelGrid::width, grid.height()}, io::bytes_of(page), layer++);
    page.clear();
  };
  for (const BakedClip& clip : bake.clips) {
    for (std::span<const Texel> rest = clip.*texels; !rest.empty();) {
      const std::size_t taken = std::min(rest.size(), page_texels - page.size());
      page.insert(page.end(), rest.begin(), rest.begin() + static_cast<std::ptrdiff_t>(taken));
      rest = rest.subspan(taken);
      if (page.size() == page_texels) flush();
    }
  }
  if (layer < grid.layers) flush();
  return texture;
}

}  // namespace

PackedCharacter::PackedCharacter(const Character& character, const Bake& bake)
    : start(character.from, character.scale),
      run(2.0F * (character.via - character.from), character.move_s > 0 ? 1 / character.move_s : 0),
      bend(character.from - 2.0F * character.via + character.to,
           character.fade_s > 0 ? 1 / character.fade_s : 0),
      facing_from(pack_facing(character.facing_from)),
      facing_to(pack_facing(glm::dot(character.facing_from, character.facing_to) < 0 ? -character.facing_to
                                                                                     : character.facing_to)),
      tint(glm::clamp(glm::vec4(character.tint, 0) * 127.0F + 0.5F, 0.0F, 255.0F)),
      timing(ticks_of(character.since_s), ticks_of(character.since_s + character.fade_delay_s),
             character.playing.clip | character.previous.clip << 16) {
  const auto pack = [&](const Playback& source) {
    const BakedClip& clip = bake.clips.at(source.clip);
    const float time_s =
        clip.loops ? anim::time_in_clip(source.time_s, clip.duration_s, true) : source.time_s;
    return clip.duration_s > 0 ? glm::vec2(time_s, source.speed) / clip.duration_s : glm::vec2(0);
  };
  playback = {pack(character.playing), pack(character.previous)};
}

gl::Stream PackedCharacter::stream(const gl::Buffer& buffer, bool per_instance) {
  // Location 0 is here because impostors have no other attributes, and some browsers are slow without it.
  return {buffer,
          sizeof(PackedCharacter),
          {{0, Scalar::f32, 4, offsetof(PackedCharacter, start)},
           {7, Scalar::f32, 4, offsetof(PackedCharacter, run)},
           {8, Scalar::f32, 4, offsetof(PackedCharacter, bend)},
           {9, Scalar::snorm16, 4, offsetof(PackedCharacter, facing_from)},
           {10, Scalar::snorm16, 4, offsetof(PackedCharacter, facing_to)},
           {11, Scalar::f32, 4, offsetof(PackedCharacter, playback)},
           {12, Scalar::unorm8, 4, offsetof(PackedCharacter, tint)},
           {13, Scalar::u32, 3, offsetof(PackedCharacter, timing)}},
          per_instance};
}

GpuBake::GpuBake(gl::Device& device, const Bake& bake)
    : device_(device),
      bake_(bake),
      surfaces_(device, "crowd/tuned.vert", bake.images),
      vertices_(device, {.contents = io::bytes_of(bake.vertices)}),
      indices_(device, bake.indices, bake.vertices.size()),
      positions_(upload(device, bake, &BakedClip::positions, gl::Format::rg32ui)),
      normals_(upload(device, bake, &BakedClip::normals, gl::Format::rg8)) {
  io::limits::model_clips.check(bake.clips.size(), bake.name);
  std::vector<PackedClip> clips;
  std::int32_t first_position = 0;
  std::int32_t first_normal = 0;
  for (const BakedClip& clip : bake.clips) {
    spheres_.push_back(sphere_of(bake, clip));
    const std::int32_t flags = (clip.loops ? loops : 0) | (clip.stepping == Stepping::split ? splits : 0) |
                               (clip.stepping == Stepping::hold ? holds : 0);
    clips.push_back({clip.offset_min, static_cast<float>(clip.steps), clip.offset_size / 65535.0F,
                     static_cast<float>(clip.normal_steps), first_position, first_normal, int{clip.narrow()},
                     flags, spheres_.back()});
    first_position += static_cast<std::int32_t>(clip.positions.size());
    first_normal += static_cast<std::int32_t>(clip.normals.size());
  }
  clips_ = gl::Buffer(device, {.kind = gl::BufferKind::uniforms,
                               .contents = io::bytes_of(clips),
                               .bytes = sizeof(PackedClip) * io::limits::model_clips.most});
}

gl::Mesh GpuBake::mesh_with(const gl::Buffer& characters) const {
  const gl::Stream vertices{vertices_,
                            sizeof(BakedVertex),
                            {{6, Scalar::f32, 3, offsetof(BakedVertex, position)},
                             {1, Scalar::f32, 3, offsetof(BakedVertex, normal)},
                             {2, Scalar::f32, 2, offsetof(BakedVertex, uv)},
                             {3, Scalar::unorm16, 4, offsetof(BakedVertex, color)},
                             {4, Scalar::i32, 2, offsetof(BakedVertex, position_track)},
                             {5, Scalar::f32, 1, offsetof(BakedVertex, error)}}};
  return {device_, {{vertices, PackedCharacter::stream(characters, true)}, &indices_.buffer, indices_.type}};
}

void GpuBake::set_uniforms(const gl::Program& program, double time_s) const {
  program.set("u_now_ticks", ticks_of(time_s));
  program.set("u_now_rest_s",
              static_cast<float>(time_s - std::round(time_s * ticks_per_second) / ticks_per_second));
  program.set("Clips", clips_);
  program.set("u_positions", positions_);
  program.set("u_normals", normals_);
  program.set("u_height_shifts", glm::ivec2(std::countr_zero<unsigned>(positions_.height()),
                                            std::countr_zero<unsigned>(normals_.height())));
  program.set("u_track_counts", glm::ivec2(bake_.position_tracks, bake_.normal_tracks));
}

}  // namespace zoetrope::vat
