#include "xray.hpp"

#include <cstddef>

#include <glm/common.hpp>

#include "zoetrope/tiles/draw/kit.hpp"
#include "zoetrope/tiles/lens.hpp"

namespace zoetrope::tiles {
namespace {

using Colour = io::Rgba;

struct Vertex {
  glm::vec4 box;
  Colour fill;
  Colour edge;
};

constexpr std::size_t frames_per_draw = 1024;
constexpr double most_outlines = 20'000;

}  // namespace

struct XRay::Parts {
  explicit Parts(gl::Device& device)
      : program(device, {.vertex = "parallax/frame.vert", .fragment = "parallax/frame.frag"}),
        indices(Quads::make_indices(device)),
        quads(device, indices,
              {sizeof(Vertex),
               {{0, gl::Scalar::f32, 4, offsetof(Vertex, box)},
                {1, gl::Scalar::unorm8, 4, offsetof(Vertex, fill)},
                {2, gl::Scalar::unorm8, 4, offsetof(Vertex, edge)}}},
              frames_per_draw) {
    vertices.reserve(frames_per_draw * 4);
  }

  void add(glm::dvec2 low, glm::dvec2 high, Colour fill, Colour edge = {}) {
    if (vertices.size() == frames_per_draw * 4) flush();
    vertices.insert(vertices.end(), 4,
                    {{glm::ceil(low - 0.5), glm::ceil(high - 0.5)}, fill, edge.a == 0 ? fill : edge});
  }

  /// Fills what lies between two boxes, one inside the other.
  void add_surround(const Box& outer, const Box& inner, Colour fill) {
    use_diamonds(false);
    for (const Box& strip : difference(outer, inner)) add(strip.min, strip.max, fill);
  }

  void add_places(const Box& places, const Grid& grid, const Projection& screen, Colour fill, Colour edge) {
    const bool one_box = places.area() > most_outlines;
    const bool diamonds = !one_box && (grid.orientation == Orientation::isometric ||
                                       grid.orientation == Orientation::staggered);
    const glm::dvec2 size = diamonds ? glm::dvec2(grid.cell_px) : grid.pitch_px();
    const auto add_span = [&](Point first, Point last) {
      add(screen.to_device(glm::dvec2(grid.anchor(first)) - glm::dvec2(0, size.y)),
          screen.to_device(glm::dvec2(grid.anchor(last)) + glm::dvec2(size.x, 0)), fill, edge);
    };
    use_diamonds(diamonds);
    if (one_box) return add_span(places.min, places.max - Point{1, 1});
    io::for_each_point(places, [&](Point place) { add_span(place, place); });
  }

  void use_diamonds(bool diamonds) {
    flush();
    program.set("u_diamonds", diamonds);
  }

  void flush() {
    quads.replace(io::bytes_of(vertices));
    quads.draw(program, {.blend = gl::Blend::premultiplied}, 0, vertices.size() / 4);
    vertices.clear();
  }

  gl::Program program;
  gl::Buffer indices;
  Quads quads;
  std::vector<Vertex> vertices;

  std::size_t layer = 0;
  std::array<Box, 4> windows;  ///< Where the pool is, and where it was before each of its last moves.
};

XRay::XRay(gl::Device& device) : parts_(std::make_unique<Parts>(device)) {}

XRay::~XRay() = default;

void XRay::draw(const Scene& scene, std::size_t layer, const Residency& residency, const View& view,
                const PullBack& pull_back) {
  Parts& parts = *parts_;
  std::array<Box, 4>& windows = parts.windows;
  if (layer != parts.layer || windows[0].empty()) windows.fill(residency.places);
  if (windows[0] != residency.places) windows = {residency.places, windows[0], windows[1], windows[2]};
  parts.layer = layer;

  const Lens lens(scene, view, pull_back.scale, pull_back.shift_px);
  const Projection screen = lens.screen_of(scene.layers[layer]);
  const Grid& grid = scene.layers[layer].tiling.grid;
  const Box all{.max = view.size_px};
  const Box frame = all.grown(-Point(glm::round(glm::dvec2(view.size_px) * (1 - pull_back.scale) / 2.0)))
                        .moved(glm::round(pull_back.shift_px));
  parts.program.set("u_view_px", view.size_px);
  parts.add_surround(all, frame, {10, 14, 34, 120});

  const Box held = io::intersection(windows[0], grid.places_anchored_in(screen.seen().grown(grid.cell_px)));
  parts.add_places(held, grid, screen, {255, 255, 255, 14}, {255, 255, 255, 90});
  for (std::size_t age = 0; age + 1 < windows.size(); ++age) {
    const auto glow = static_cast<std::uint8_t>(190 >> age);
    for (const Box& strip : difference(windows[age], windows[age + 1])) {
      parts.add_places(io::intersection(strip, held), grid, screen, {255, 64, 160, glow},
                       {255, 200, 230, glow});
    }
  }

  const Point thickness(std::max(view.size_px.y / 300, 2));
  parts.add_surround(frame.grown(thickness), frame, {255, 255, 255, 255});
  parts.flush();
}

}  // namespace zoetrope::tiles
