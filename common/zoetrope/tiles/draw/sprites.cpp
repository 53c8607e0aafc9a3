#include "zoetrope/tiles/draw/sprites.hpp"

#include <cmath>
#include <cstddef>

#include <glm/common.hpp>

namespace zoetrope::tiles {
namespace {

constexpr std::size_t batch_size = 256;

/// Moves every sprite this far down and right, in device pixels, so that a pixel's centre is seldom exactly
/// on an edge between texels, where rounding would decide.
constexpr double tie_break = 1.0 / 512;

glm::dvec2 unit_corner(int index) { return {index & 1, index >> 1}; }

std::array<glm::dvec2, 4> corners_of(const Sprite& sprite) {
  return {sprite.point_at({0, 0}), sprite.point_at({1, 0}), sprite.point_at({0, 1}), sprite.point_at({1, 1})};
}

/// Which copies of something from `low` to `high` touch `seen`. Copy n is n periods along.
Box copies_in(const Box& seen, glm::dvec2 low, glm::dvec2 high, glm::dvec2 period) {
  Box copies;
  for (const int axis : {0, 1}) {
    const double before = static_cast<double>(seen.min[axis]) - high[axis];
    const double after = static_cast<double>(seen.max[axis]) - low[axis];
    const bool repeats = period[axis] >= 1;
    copies.min[axis] = repeats ? std::llround(std::ceil(before / period[axis])) : 0;
    copies.max[axis] = repeats ? std::llround(std::ceil(after / period[axis])) : before < 0 && after > 0;
  }
  return copies;
}

/// From a point of the sprite's box to a point of its picture, both from 0 to 1.
glm::dvec2 unflipped(glm::dvec2 point, Tile tile) {
  if (tile.has(Tile::flip_x)) point.x = 1 - point.x;
  if (tile.has(Tile::flip_y)) point.y = 1 - point.y;
  return tile.has(Tile::flip_diagonal) ? glm::dvec2(point.y, point.x) : point;
}

}  // namespace

SpriteBatch::SpriteBatch(Kit& kit)
    : kit_(kit),
      quads_(kit.make_quads({sizeof(Vertex),
                             {{0, gl::Scalar::f32, 2, offsetof(Vertex, device)},
                              {1, gl::Scalar::f32, 2, offsetof(Vertex, texel)},
                              {2, gl::Scalar::u16, 4, offsetof(Vertex, source)},
                              {3, gl::Scalar::f32, 3, offsetof(Vertex, page_opacity_level)}}},
                            batch_size)) {
  vertices_.reserve(batch_size * 4);
}

void SpriteBatch::draw(const LayerDraw& layer_draw) {
  if (layer_draw.layer.sprites.empty()) return;
  kit_.prepare(Shader::sprite, layer_draw);  // Compiles it now, not when a sprite first scrolls in.
  const Box seen = layer_draw.view.seen();
  const glm::dvec2 period = layer_draw.layer.sprite_period_px;
  for (const Sprite& sprite : layer_draw.layer.sprites) {
    // However it is turned, it stays this near to its position.
    const glm::dvec2 reach = glm::abs(sprite.size) + glm::abs(sprite.pivot);
    if (copies_in(seen, sprite.position - (reach.x + reach.y), sprite.position + (reach.x + reach.y), period)
            .empty())
      continue;
    if (kit_.art().opacity(sprite.tile) == Opacity::clear || sprite.size.x == 0 || sprite.size.y == 0)
      continue;
    const Corners corners = corners_of(sprite);
    const glm::dvec2 low = glm::min(glm::min(corners[0], corners[1]), glm::min(corners[2], corners[3]));
    const glm::dvec2 high = glm::max(glm::max(corners[0], corners[1]), glm::max(corners[2], corners[3]));
    io::for_each_point(copies_in(seen, low, high, period), [&](Point copy) {
      Corners moved = corners;
      for (glm::dvec2& corner : moved)
        corner = layer_draw.screen.to_device(corner + glm::dvec2(copy) * period) + tie_break;
      add(layer_draw, sprite, moved);
    });
  }
  flush(layer_draw);
}

void SpriteBatch::add(const LayerDraw& layer_draw, const Sprite& sprite, const Corners& corners) {
  if (vertices_.size() == batch_size * 4) flush(layer_draw);
  const GpuArt::Entry& entry = kit_.art().entry(sprite.tile.picture());
  const double texel_px = std::abs(sprite.size.x) / entry.source.z * layer_draw.screen.zoom();
  const int level = layer_draw.mip_level > 0 ? mip_level_for(texel_px) : 0;
  for (int index = 0; index < 4; ++index) {
    glm::dvec2 device = corners[index];
    glm::dvec2 inside = unit_corner(index);
    if (sprite.rotation_degrees == 0) {
      // On whole pixels, and within the screen, its edges do not depend on a rasteriser's precision.
      device = glm::clamp(glm::ceil(device - 0.5), glm::dvec2(0), glm::dvec2(layer_draw.screen.size_px));
      inside = (device - corners[0]) / (corners[3] - corners[0]);
    }
    const glm::dvec2 texel = unflipped(inside, sprite.tile) * glm::dvec2(entry.source.z, entry.source.w);
    vertices_.push_back({device, texel, entry.source, {entry.page, sprite.opacity, level}});
  }
}

void SpriteBatch::flush(const LayerDraw& layer_draw) {
  if (vertices_.empty()) return;
  quads_.replace(io::bytes_of(vertices_));
  quads_.draw(kit_.prepare(Shader::sprite, layer_draw), layer_draw.state(false), 0, vertices_.size() / 4);
  vertices_.clear();
}

}  // namespace zoetrope::tiles
