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
#include "zoetrope/patch/placing.hpp"

namespace zoetrope::patch {
namespace {

/// From the picture's pixels to the viewport's. The position is settled in doubles, so the world may be vast.
glm::mat3 transform_of(const Instance& instance, glm::vec2 own_pivot, const scene::Camera2D& camera) {
  glm::mat3 transform = from_picture(instance, own_pivot, static_cast<float>(camera.zoom),
                                     static_cast<float>(camera.clockwise_rad));
  transform[2] += glm::vec3(camera.pixel_of(instance.position), 0);
  return transform;
}

/// On a smaller sprite, more triangles cost more than the pixels that they spare.
constexpr int least_banded_texels = 3000;

}  // namespace

struct Batch::Parts {
  /// Of one frame at one mip level.
  struct Stored {
    glm::vec<4, std::uint16_t>
        place;  ///< Of the frame, its overlay or its block of the index: x, y and page.
    glm::vec<4, std::uint16_t> overlay;  ///< Its left, top, right and bottom in the picture.
  };

  struct Vertex {
    glm::vec2 clip;
    glm::vec2 position;  ///< In the picture's pixels.
    glm::vec4 color;
    Stored fine;
    Stored coarse;
  };

  /// One call of Batch::draw.
  struct Call {
    const Sprite& sprite;
    float detail;
    bool pixelated;
    BatchOptions options;

    int fine() const { return static_cast<int>(detail); }
    int coarse() const { return static_cast<int>(std::ceil(detail)); }
    Stored stored(int frame, int level) const {
      const GpuLevel& own = sprite.levels()[level];
      const Place place = options.unpacked ? own.unpacked_place(frame) : own.frames[frame].place;
      const io::Rect& overlay = own.frames[frame].overlay;
      return {{place.x, place.y, place.page, 0}, {overlay.x, overlay.y, overlay.right(), overlay.bottom()}};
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

  const gl::Program& program_for(const Sprite& sprite, bool unpacked, bool between_levels, bool overdraw);
  void choose(const Call& call, const Instance& instance, const glm::mat3& to_px, glm::vec2 viewport_px);
  void add(const Call& call, const Copy& copy, const glm::mat3& to_clip);
  void flush(const Call& call);

  gl::Device& device;
  gl::Quad quad{device};
  std::map<std::tuple<Layout, bool, bool, bool, bool>, gl::Program> programs{};
  Trimming trimming{};
  std::vector<Copy> copies{};  ///< From front to back.
  std::vector<Vertex> vertices{};
  gl::Buffer vertex_buffer{};
  gl::Buffer index_buffer{};
  gl::Mesh mesh{};
  std::size_t room = 0;  ///< Quads that the buffers hold.
};

/// A new one links in the background.
const gl::Program& Batch::Parts::program_for(const Sprite& sprite, bool unpacked, bool between_levels,
                                             bool overdraw) {
  constexpr std::array fragments{"patch/plain.frag", "patch/classic.frag", "patch/tuned.frag"};
  const Layout layout = sprite.layout();
  const bool borderless = layout == Layout::cells && !unpacked && sprite.levels()[0].cell.border == 0;
  const std::tuple key(layout, unpacked, borderless, between_levels, overdraw);
  if (const auto found = programs.find(key); found != programs.end()) return found->second;

  gl::ProgramOptions options{
      .vertex = unpacked ? "patch/unpacked.vert" : "patch/batch.vert",
      .fragment = unpacked ? "patch/unpacked.frag" : fragments[static_cast<std::size_t>(layout)],
      .in_background = true};
  if (overdraw) options.fragment = "patch/heat.frag";
  if (layout == Layout::rectangles) options.defines.emplace_back("OVERLAYS");
  if (borderless) options.defines.emplace_back("BORDERLESS");
  if (between_levels) options.defines.emplace_back("BETWEEN_LEVELS");
  return programs.try_emplace(key, device, std::move(options)).first->second;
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
  const Stored fine = call.stored(copy.instance->frame, call.fine());
  const Stored coarse = call.stored(copy.instance->frame, call.coarse());
  const int height = call.sprite.height();
  const auto add_edge = [&](int y, Span span) {
    for (const int x : {span.left, span.right}) {
      const glm::vec2 corner(x, y);
      vertices.push_back({to_clip * glm::vec3(corner, 1), corner, copy.instance->color, fine, coarse});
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

void Batch::Parts::flush(const Call& call) {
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
                           {2, gl::Scalar::f32, 4, offsetof(Vertex, color)},
                           {3, gl::Scalar::u16, 4, offsetof(Vertex, fine.place)},
                           {4, gl::Scalar::u16, 4, offsetof(Vertex, fine.overlay)},
                           {5, gl::Scalar::u16, 4, offsetof(Vertex, coarse.place)},
                           {6, gl::Scalar::u16, 4, offsetof(Vertex, coarse.overlay)}}}},
             .indices = &index_buffer,
             .index_type = gl::IndexType::u32}};
  }
  const gl::Program& program =
      program_for(call.sprite, call.options.unpacked, call.fine() != call.coarse(), call.options.overdraw);
  set_levels(program, call.sprite, call.options.unpacked, call.detail, call.pixelated);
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
    parts.program_for(sprite, false, between_levels, false);
    if (sprite.levels().back().unpacked.width() > 0) parts.program_for(sprite, true, between_levels, false);
  }

  // Trimming moves corners, which a rasteriser rounds. A lone copy keeps the very pixels of the other
  // layouts.
  Parts::Call call{sprite, detail, pixelated, options};
  const bool tunes = sprite.layout() == Layout::cells && instances.size() > 1;
  call.options.trim = tunes && options.trim;
  call.options.unpacked = tunes && options.unpacked && detail > 0 &&
                          sprite.levels()[call.fine()].unpacked.width() > 0 &&
                          sprite.levels()[call.coarse()].unpacked.width() > 0;

  parts.copies.clear();
  parts.copies.reserve(instances.size());
  if (call.is_banded()) parts.trimming.reset(viewport_px);
  for (auto one = instances.rbegin(); one != instances.rend(); ++one)
    parts.choose(call, *one, transform_of(*one, sprite.pivots_[one->frame], camera), viewport_px);
  const glm::mat3 to_clip = clip_from_pixels(viewport_px);
  for (auto copy = parts.copies.rbegin(); copy != parts.copies.rend(); ++copy)
    parts.add(call, *copy, to_clip * copy->to_px);
  parts.flush(call);
}

}  // namespace zoetrope::patch
