#include "zoetrope/patch/batch.hpp"

#include <cmath>
#include <cstddef>
#include <map>
#include <stdexcept>

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/patch/draw/levels.hpp"
#include "zoetrope/patch/draw/shaders.hpp"
#include "zoetrope/patch/draw/trimming.hpp"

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

/// On a smaller sprite, more triangles cost more than the pixels that they spare.
constexpr int least_banded_texels = 3000;

}  // namespace

struct Batch::Parts {
  struct Vertex {
    glm::vec2 clip;
    glm::vec2 position;  ///< In the picture's pixels.
    /// Where the frame is in its page, or its block in the index, at each of the two levels.
    glm::vec<4, std::uint16_t> places;
    glm::vec4 color;
  };

  /// One call of Batch::draw.
  struct Call {
    const Sprite& sprite;
    Layout layout;  ///< That the shader reads.
    float detail;
    bool pixelated;
    BatchOptions options;

    int fine() const { return static_cast<int>(detail); }
    int coarse() const { return static_cast<int>(std::ceil(detail)); }
    Place place_of(int frame, int level) const {
      const GpuLevel& own = sprite.levels()[level];
      return layout == sprite.layout() ? own.frames[frame].place : own.unpacked_place(frame);
    }
    bool is_banded() const {
      return options.trim && (sprite.width() >> fine()) * (sprite.height() >> fine()) >= least_banded_texels;
    }
  };

  /// A copy that shows.
  struct Copy {
    const Instance* instance;
    glm::mat3 to_px;
    Bands shown{};  ///< If the call is banded.
  };

  const gl::Program& program_for(const Sprite& sprite, Layout layout, bool between_levels, bool overdraw);
  void draw_one(const Call& call, const Instance& instance, const glm::mat3& to_clip);
  void choose(const Call& call, const Instance& instance, const glm::mat3& to_px, glm::vec2 viewport_px);
  void add(const Call& call, const Copy& copy, const glm::mat3& to_clip);
  void flush(const Call& call, int frame);

  gl::Device& device;
  gl::Quad quad{device};
  std::map<std::tuple<Layout, bool, bool, bool>, gl::Program> programs{};
  Trimming trimming{};
  std::vector<Copy> copies{};  ///< From front to back.
  std::vector<Vertex> vertices{};
  gl::Buffer vertex_buffer{};
  gl::Buffer index_buffer{};
  gl::Mesh mesh{};
  std::size_t room = 0;  ///< Quads that the buffers hold.
};

/// A new one links in the background.
const gl::Program& Batch::Parts::program_for(const Sprite& sprite, Layout layout, bool between_levels,
                                             bool overdraw) {
  constexpr std::array fragments{"patch/plain.frag", "patch/classic.frag", "patch/tuned.frag"};
  const bool borderless = layout == Layout::cells && sprite.levels()[0].cell.border == 0;
  const std::tuple key(layout, borderless, between_levels, overdraw);
  if (const auto found = programs.find(key); found != programs.end()) return found->second;

  gl::ProgramOptions options{
      .vertex = layout == Layout::rectangles ? "patch/quad.vert" : "patch/batch.vert",
      .fragment = overdraw ? "patch/heat.frag" : fragments[static_cast<std::size_t>(layout)],
      .in_background = true};
  if (borderless) options.defines.emplace_back("BORDERLESS");
  if (between_levels) options.defines.emplace_back("BETWEEN_LEVELS");
  return programs.try_emplace(key, device, std::move(options)).first->second;
}

void Batch::Parts::draw_one(const Call& call, const Instance& instance, const glm::mat3& to_clip) {
  const gl::Program& program =
      program_for(call.sprite, call.layout, call.fine() != call.coarse(), call.options.overdraw);
  set_levels(program, call.sprite, call.layout, call.detail, instance.frame, call.pixelated);
  program.set("u_area", glm::vec4(0, 0, call.sprite.width(), call.sprite.height()));
  program.set("u_to_clip", to_clip);
  program.set("u_color", instance.color);
  device.draw({.program = program,
               .mesh = quad.mesh(),
               .state = {.blend = gl::Blend::premultiplied},
               .primitive = gl::Primitive::triangle_strip,
               .count = gl::Quad::count});
}

void Batch::Parts::choose(const Call& call, const Instance& instance, const glm::mat3& to_px,
                          glm::vec2 viewport_px) {
  const int height = call.sprite.height();
  const glm::vec2 half = glm::vec2(call.sprite.width(), height) / 2.0F;
  const glm::vec2 middle = to_px * glm::vec3(half, 1);
  const glm::vec2 reach = glm::abs(glm::vec2(to_px[0])) * half.x + glm::abs(glm::vec2(to_px[1])) * half.y;
  if (glm::any(glm::greaterThan(glm::abs(middle - viewport_px / 2.0F) - reach, viewport_px / 2.0F))) return;

  Bands& shown = copies.emplace_back(Copy{&instance, to_px}).shown;
  if (!call.is_banded()) return;
  const Outline& fine = call.sprite.levels()[call.fine()].outlines[instance.frame];
  const Outline& coarse = call.sprite.levels()[call.coarse()].outlines[instance.frame];
  for (int band = 0; band < band_count; ++band) shown[band] = hull(fine.visible[band], coarse.visible[band]);
  if (!call.options.skip_hidden) return;

  shown = trimming.shown_of(shown, height, to_px);
  Bands opaque{};
  for (int band = 0; band < band_count && instance.color.a >= 1; ++band) {
    if (!shown[band].empty()) opaque[band] = intersection(fine.opaque[band], coarse.opaque[band]);
  }
  trimming.cover(opaque, height, band_overlap << call.fine(), to_px);
}

/// Quads are not instances, for which software rasterisers pay dearly.
void Batch::Parts::add(const Call& call, const Copy& copy, const glm::mat3& to_clip) {
  const Place fine = call.place_of(copy.instance->frame, call.fine());
  const Place coarse = call.place_of(copy.instance->frame, call.coarse());
  const int height = call.sprite.height();
  const auto add_edge = [&](int y, Span span) {
    for (const int x : {span.left, span.right}) {
      const glm::vec2 corner(x, y);
      vertices.push_back({to_clip * glm::vec3(corner, 1),
                          corner,
                          {fine.x, fine.y, coarse.x, coarse.y},
                          copy.instance->color});
    }
  };
  if (!call.is_banded()) {
    const io::Rect box = call.options.trim
                             ? call.sprite.levels()[call.coarse()].outlines[copy.instance->frame].box
                             : io::Rect{0, 0, call.sprite.width(), height};
    add_edge(box.y, {box.x, box.right()});
    return add_edge(box.bottom(), {box.x, box.right()});
  }
  const Bands& shown = copy.shown;
  // Bands that touch share their corners, or a crack could open between them when they are rotated.
  for (int band = 0; band < band_count; ++band) {
    if (shown[band].empty()) continue;
    add_edge(band_top(band, height), hull(shown[band], shown[std::max(band - 1, 0)]));
    add_edge(band_top(band + 1, height), hull(shown[band], shown[std::min(band + 1, band_count - 1)]));
  }
}

void Batch::Parts::flush(const Call& call, int frame) {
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
                           {2, gl::Scalar::u16, 4, offsetof(Vertex, places)},
                           {3, gl::Scalar::f32, 4, offsetof(Vertex, color)}}}},
             .indices = &index_buffer,
             .index_type = gl::IndexType::u32}};
  }
  const gl::Program& program =
      program_for(call.sprite, call.layout, call.fine() != call.coarse(), call.options.overdraw);
  set_levels(program, call.sprite, call.layout, call.detail, frame, call.pixelated);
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
                 glm::vec2 viewport_px, bool pixelated, const BatchOptions& options) {
  if (instances.empty()) return;
  double scale = 0;
  for (const Instance& one : instances) {
    if (static_cast<std::size_t>(one.frame) >= sprite.levels()[0].frames.size())
      throw std::out_of_range("an instance shows a frame that the sprite lacks");
    scale += std::min(std::abs(one.scale.x), std::abs(one.scale.y));
  }
  const float detail = level_of_detail(
      sprite, static_cast<float>(camera.zoom * scale / static_cast<double>(instances.size())));
  Parts& parts = *parts_;
  for (const bool between_levels : {false, true}) {  // Now, so that no zoom stalls on one.
    parts.program_for(sprite, sprite.layout(), between_levels, false);
    if (sprite.levels().back().unpacked.width() > 0)
      parts.program_for(sprite, Layout::whole, between_levels, false);
  }

  // Trimming moves corners, which a rasteriser rounds. A lone copy keeps the very pixels of the other
  // layouts.
  Parts::Call call{sprite, sprite.layout(), detail, pixelated, options};
  const bool tunes = sprite.layout() == Layout::cells && instances.size() > 1;
  call.options.trim = tunes && options.trim;
  if (tunes && options.unpacked && sprite.levels()[call.fine()].unpacked.width() > 0)
    call.layout = Layout::whole;

  const glm::mat3 to_clip = clip_from_pixels(viewport_px);
  if (call.layout == Layout::rectangles) {
    for (const Instance& one : instances) parts.draw_one(call, one, to_clip * transform_of(one, camera));
    return;
  }
  parts.copies.clear();
  parts.copies.reserve(instances.size());
  if (call.is_banded()) parts.trimming.reset(viewport_px);
  for (auto one = instances.rbegin(); one != instances.rend(); ++one)
    parts.choose(call, *one, transform_of(*one, camera), viewport_px);

  const auto pages_of = [&](int frame) {
    return std::pair(call.place_of(frame, call.fine()).page, call.place_of(frame, call.coarse()).page);
  };
  int frame = instances[0].frame;
  for (auto copy = parts.copies.rbegin(); copy != parts.copies.rend(); ++copy) {
    if (pages_of(copy->instance->frame) != pages_of(frame)) parts.flush(call, frame);
    frame = copy->instance->frame;
    parts.add(call, *copy, to_clip * copy->to_px);
  }
  parts.flush(call, frame);
}

}  // namespace zoetrope::patch
