#include "zoetrope/patch/batch.hpp"

#include <cmath>
#include <cstddef>
#include <map>

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/io/picture.hpp"
#include "zoetrope/patch/draw/levels.hpp"
#include "zoetrope/patch/draw/shaders.hpp"

namespace zoetrope::patch {
namespace {

/// From the picture's pixels to the viewport's. The position is settled in doubles, so the world may be vast.
glm::mat3 transform_of(const Instance& instance, const scene::Camera2D& camera) {
  const float clockwise_rad = instance.clockwise_rad + static_cast<float>(camera.clockwise_rad);
  const glm::vec2 across =
      glm::vec2(std::cos(clockwise_rad), std::sin(clockwise_rad)) * static_cast<float>(camera.zoom);
  const glm::mat3 turn(glm::vec3(across, 0), glm::vec3(-across.y, across.x, 0),
                       glm::vec3(camera.pixel_of(instance.position), 1));
  return turn * glm::mat3(instance.scale.x, 0, 0, 0, instance.scale.y, 0,
                          -instance.pivot.x * instance.scale.x, -instance.pivot.y * instance.scale.y, 1);
}

}  // namespace

struct Batch::Parts {
  struct Vertex {
    glm::vec2 clip;
    glm::vec2 position;  ///< In the picture's pixels.
    glm::vec<4, std::uint16_t>
        blocks;  ///< Where the frame's block is in the index, at each of the two levels.
    glm::vec4 color;
  };

  /// Compiled when it is first needed.
  const gl::Program& program_for(const Sprite& sprite, float detail);
  /// For a layout other than cells.
  void draw_one(const Sprite& sprite, const Instance& instance, const glm::mat3& to_clip, float detail,
                bool pixelated);
  void add(const Sprite& sprite, const Instance& instance, const glm::mat3& to_clip, int level, int coarse,
           bool trimmed);
  void flush(const Sprite& sprite, int frame, float detail, bool pixelated);

  gl::Device& device;
  gl::Quad quad{device};
  std::map<std::tuple<Layout, bool, bool>, gl::Program> programs{};
  std::vector<Vertex> vertices{};
  gl::Buffer vertex_buffer{};
  gl::Buffer index_buffer{};
  gl::Mesh mesh{};
  std::size_t room = 0;  ///< Quads that the buffers hold.
};

const gl::Program& Batch::Parts::program_for(const Sprite& sprite, float detail) {
  constexpr std::array fragments{"patch/plain.frag", "patch/classic.frag", "patch/tuned.frag"};
  const bool cells = sprite.layout() == Layout::cells;
  const bool borderless = cells && sprite.levels()[0].cell.border == 0;
  const bool between_levels = detail != std::floor(detail);
  const std::tuple key(sprite.layout(), borderless, between_levels);
  if (const auto found = programs.find(key); found != programs.end()) return found->second;

  gl::ProgramOptions options{cells ? "patch/batch.vert" : "patch/quad.vert",
                             fragments[static_cast<std::size_t>(sprite.layout())]};
  if (borderless) options.defines.emplace_back("BORDERLESS");
  if (between_levels) options.defines.emplace_back("BETWEEN_LEVELS");
  return programs.try_emplace(key, device, std::move(options)).first->second;
}

void Batch::Parts::draw_one(const Sprite& sprite, const Instance& instance, const glm::mat3& to_clip,
                            float detail, bool pixelated) {
  const gl::Program& program = program_for(sprite, detail);
  set_levels(program, sprite, detail, instance.frame, pixelated);
  program.set("u_area", glm::vec4(0, 0, sprite.width(), sprite.height()));
  program.set("u_to_clip", to_clip);
  program.set("u_color", instance.color);
  device.draw({.program = program,
               .mesh = quad.mesh(),
               .state = {.blend = gl::Blend::premultiplied},
               .primitive = gl::Primitive::triangle_strip,
               .count = gl::Quad::count});
}

/// Quads are not instances, for which software rasterisers pay dearly.
void Batch::Parts::add(const Sprite& sprite, const Instance& instance, const glm::mat3& to_clip, int level,
                       int coarse, bool trimmed) {
  std::array<io::Rect, 4> bands{io::Rect{0, 0, sprite.width(), sprite.height()}};
  if (trimmed) bands = sprite.levels()[coarse].bands[instance.frame];
  const io::Rect whole = hull(hull(bands[0], bands[1]), hull(bands[2], bands[3]));
  const glm::vec2 half = glm::vec2(whole.width, whole.height) / 2.0F;
  const glm::vec2 middle = to_clip * glm::vec3(glm::vec2(whole.x, whole.y) + half, 1);
  const glm::vec2 reach = glm::abs(glm::vec2(to_clip[0])) * half.x + glm::abs(glm::vec2(to_clip[1])) * half.y;
  if (glm::any(glm::greaterThan(glm::abs(middle) - reach, glm::vec2(1)))) return;

  // On a small sprite, more triangles cost more than the pixels that they spare.
  constexpr int least_banded_texels = 3000;
  if ((whole.width >> level) * (whole.height >> level) < least_banded_texels) bands = {whole};

  const Place& fine_block = sprite.levels()[level].frames[instance.frame].place;
  const Place& coarse_block = sprite.levels()[coarse].frames[instance.frame].place;
  for (std::size_t number = 0; number < bands.size(); ++number) {
    const io::Rect& band = bands[number];
    if (band.empty()) continue;
    // Bands that touch share their corners, or a crack could open between them when they are turned.
    const io::Rect top =
        number > 0 && bands[number - 1].bottom() == band.y ? hull(band, bands[number - 1]) : band;
    const io::Rect bottom = number + 1 < bands.size() && bands[number + 1].y == band.bottom()
                                ? hull(band, bands[number + 1])
                                : band;
    for (const glm::vec2 corner :
         {glm::vec2(top.x, band.y), glm::vec2(top.right(), band.y), glm::vec2(bottom.x, band.bottom()),
          glm::vec2(bottom.right(), band.bottom())}) {
      vertices.push_back({to_clip * glm::vec3(corner, 1),
                          corner,
                          {fine_block.x, fine_block.y, coarse_block.x, coarse_block.y},
                          instance.color});
    }
  }
}

void Batch::Parts::flush(const Sprite& sprite, int frame, float detail, bool pixelated) {
  const std::size_t quads = vertices.size() / 4;
  if (quads == 0) return;
  if (quads > room) {
    room = quads + quads / 2;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t first = 0; first < 4 * room; first += 4)
      indices.insert(indices.end(), {first, first + 1, first + 2, first + 2, first + 1, first + 3});
    index_buffer = {device, {.kind = gl::BufferKind::indices, .contents = io::bytes_of(indices)}};
    vertex_buffer = {device, {.bytes = 4 * room * sizeof(Vertex), .dynamic = true}};
    mesh = {device,
            {.streams = {{vertex_buffer,
                          sizeof(Vertex),
                          {{0, gl::Scalar::f32, 2, offsetof(Vertex, clip)},
                           {1, gl::Scalar::f32, 2, offsetof(Vertex, position)},
                           {2, gl::Scalar::u16, 4, offsetof(Vertex, blocks)},
                           {3, gl::Scalar::f32, 4, offsetof(Vertex, color)}}}},
             .indices = &index_buffer,
             .index_type = gl::IndexType::u32}};
  }
  const gl::Program& program = program_for(sprite, detail);
  set_levels(program, sprite, detail, frame, pixelated);
  vertex_buffer.replace(io::bytes_of(vertices));
  device.draw({.program = program,
               .mesh = mesh,
               .state = {.blend = gl::Blend::premultiplied},
               .count = static_cast<int>(6 * quads)});
  vertices.clear();
}

Batch::Batch(gl::Device& device) : parts_(new Parts{device}) { device.shaders().add(shader_files()); }
Batch::Batch(Batch&&) noexcept = default;
Batch& Batch::operator=(Batch&&) noexcept = default;
Batch::~Batch() = default;

void Batch::draw(const Sprite& sprite, std::span<const Instance> instances, const scene::Camera2D& camera,
                 glm::vec2 viewport_px, bool pixelated) {
  if (instances.empty()) return;
  double scale = 0;
  for (const Instance& one : instances) scale += std::min(std::abs(one.scale.x), std::abs(one.scale.y));
  const float detail = level_of_detail(
      sprite, static_cast<float>(camera.zoom * scale / static_cast<double>(instances.size())));
  const glm::mat3 to_clip = clip_from_pixels(viewport_px);
  if (sprite.layout() != Layout::cells) {
    for (const Instance& one : instances)
      parts_->draw_one(sprite, one, to_clip * transform_of(one, camera), detail, pixelated);
    return;
  }

  const int level = static_cast<int>(detail);
  const int coarse = static_cast<int>(std::ceil(detail));
  const auto pages_of = [&](int frame) {
    return std::pair(sprite.levels()[level].frames.at(frame).place.page,
                     sprite.levels()[coarse].frames[frame].place.page);
  };

  // Trimming moves corners, which a rasteriser rounds. A lone copy keeps the very pixels of the other
  // layouts.
  const bool trimmed = instances.size() > 1;

  // An index so large that it has several pages needs a call for each change of page.

  int frame = instances[0].frame;
  for (const Instance& one : instances) {
    if (pages_of(one.frame) != pages_of(frame)) parts_->flush(sprite, frame, detail, pixelated);
    frame = one.frame;
    parts_->add(sprite, one, to_clip * transform_of(one, camera), level, coarse, trimmed);
  }
  parts_->flush(sprite, frame, detail, pixelated);
}

}  // namespace zoetrope::patch
