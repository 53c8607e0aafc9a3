// Small scenes, and drawing them.
#pragma once

#include <doctest/doctest.h>

#include "zoetrope/io/random.hpp"
#include "zoetrope/tiles/tile_map.hpp"

#include "support/gpu.hpp"

namespace zoetrope::test {

inline constexpr std::array all_methods{tiles::Method::plain, tiles::Method::classic, tiles::Method::tuned};

/// A sheet of 32x32 in which no two pixels are alike. Its top half is opaque, and the rest has holes and
/// tints.
inline tiles::Art noise_art() {
  tiles::Art art{.sheets = {{"noise", io::Image(32, 32)}}};
  io::Random random(1);
  io::for_each_point({.max = {32, 32}}, [&](glm::ivec2 at) {
    const glm::vec<4, std::uint8_t> colour(at * 8, random.integer(0, 255),
                                           at.y < 16 ? 255 : random.integer(0, 3) * 85);
    art.sheets[0].image.at(at.x, at.y) = {colour.r, colour.g, colour.b, colour.a};
  });
  return art;
}

/// One endless layer of 8x8 tiles, from the sixteen of `art`'s sheet.
template <class Function>
tiles::Scene one_layer(tiles::Art art, Function tile_at) {
  art.add_grid(0, {0, 0}, {8, 8}, {4, 4});
  return {.art = std::move(art),
          .layers = {{.tiling = {.provider = tiles::make_provider(tile_at), .grid = {.cell_px = {8, 8}}}}}};
}

inline io::Image shot(Gpu& gpu, tiles::Renderer& renderer, const tiles::View& view,
                      const tiles::DrawOptions& options = {}) {
  return gpu.render(view.size_px.x, view.size_px.y, [&] { renderer.draw(view, options); });
}

}  // namespace zoetrope::test
