#include "zoetrope/tiles/draw/sprites.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include <glm/common.hpp>

#include "zoetrope/tiles/standing.hpp"

namespace zoetrope::tiles {
namespace {

constexpr std::size_t usual_quads = 512;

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

SpriteBatch::SpriteBatch(Kit& kit) : kit_(kit) {
  added_.reserve(usual_quads);
  order_.reserve(usual_quads);
}

void SpriteBatch::add_sprites(const LayerDraw& layer_draw) {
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
    Area box;
    for (const glm::dvec2 corner : corners_of(sprite)) box.add(corner);
    const double feet = feet_of(sprite, kit_.art().picture(sprite.tile.picture()));
    io::for_each_point(copies_in(seen, box.min, box.max, period),
                       [&](Point copy) { add(layer_draw, sprite, feet, glm::dvec2(copy) * period); });
  }
}

void SpriteBatch::add(const LayerDraw& layer_draw, const Sprite& sprite, double feet, glm::dvec2 shift) {
  const GpuArt::Entry& entry = kit_.art().entry(sprite.tile.picture());
  const double texel_px = std::abs(sprite.size.x) / entry.source.z * layer_draw.screen.zoom();
  const int level = layer_draw.mip_level > 0 ? mip_level_for(texel_px) : 0;
  Corners corners = corners_of(sprite);
  for (glm::dvec2& corner : corners) corner += shift;
  add_quad(layer_draw, corners, sprite.tile,
           {{},
            {entry.source.z, entry.source.w},
            entry.source,
            {entry.page, level},
            layer_draw.tint() * sprite.opacity},
           feet + shift.y + layer_draw.layer.offset_px.y);
}

void SpriteBatch::add(const LayerDraw& layer_draw, const scene::Cutout& actor) {
  Corners corners = actor.corners;
  for (glm::dvec2& corner : corners) corner -= layer_draw.layer.offset_px;
  const io::Rect& source = actor.source;
  add_quad(layer_draw, corners, {},
           {{},
            actor.size,
            {source.x, source.y, source.width, source.height},
            {actor.pixelated ? -2 : -1, 0},
            actor.color},
           actor.feet.y);
}

void SpriteBatch::add_quad(const LayerDraw& layer_draw, Corners corners, Tile flips, const Vertex& look,
                           double feet) {
  if (std::isnan(feet)) return;
  const bool is_upright = corners[0].y == corners[1].y && corners[0].x == corners[2].x;
  for (glm::dvec2& corner : corners) corner = layer_draw.screen.to_device(corner) + tie_break;
  order_.emplace_back(feet, added_.size());
  Quad& quad = added_.emplace_back();
  for (int index = 0; index < 4; ++index) {
    glm::dvec2 device = corners[index];
    glm::dvec2 inside = unit_corner(index);
    if (is_upright) {
      // On whole pixels, and within the screen, its edges do not depend on a rasteriser's precision.
      device = glm::clamp(glm::ceil(device - 0.5), glm::dvec2(0), glm::dvec2(layer_draw.screen.size_px));
      inside = (device - corners[0]) / (corners[3] - corners[0]);
    }
    quad[index] = {device, unflipped(inside, flips) * glm::dvec2(look.texel), look.source, look.page_level,
                   look.color};
  }
}

void SpriteBatch::draw(const gl::Program& program, const gl::DrawState& state, std::span<const Quad> quads) {
  if (quads.size() > quads_.capacity()) {
    quads_ = kit_.make_quads({sizeof(Vertex),
                              {{0, gl::Scalar::f32, 2, offsetof(Vertex, device)},
                               {1, gl::Scalar::f32, 2, offsetof(Vertex, texel)},
                               {2, gl::Scalar::u16, 4, offsetof(Vertex, source)},
                               {3, gl::Scalar::f32, 2, offsetof(Vertex, page_level)},
                               {4, gl::Scalar::f32, 4, offsetof(Vertex, color)}}},
                             added_.capacity());
  }
  if (!quads.empty()) {
    quads_.replace(io::bytes_of(quads));
    quads_.draw(program, state, 0, quads.size());
  }
  added_.clear();
  order_.clear();
}

void SpriteBatch::flush(const LayerDraw& layer_draw) {
  draw(kit_.prepare(Shader::sprite, layer_draw), layer_draw.state(false), added_);
}

void SpriteBatch::flush_sorted(const LayerDraw& layer_draw, const gl::Texture* actors) {
  std::sort(order_.begin(), order_.end());
  sorted_.clear();
  sorted_.reserve(added_.capacity());
  for (const auto& [feet, number] : order_) sorted_.push_back(added_[number]);
  const gl::Program& program =
      kit_.prepare(actors != nullptr ? Shader::sprite_or_actor : Shader::sprite, layer_draw);
  if (actors != nullptr) {
    program.set("u_actors", *actors);
    program.set("u_actor_texel", 1.0F / glm::vec2(actors->width(), actors->height()));
  }
  draw(program, {.blend = gl::Blend::premultiplied}, sorted_);
}

}  // namespace zoetrope::tiles
