// `classic`: a quad for each slot of a pool. Between two crossings of a tile's edge, scrolling is one
// uniform.
#include <utility>

#include "zoetrope/tiles/draw/kit.hpp"
#include "zoetrope/tiles/pool.hpp"

namespace zoetrope::tiles {
namespace {

class PooledTiles final : public LayerTiles {
 public:
  PooledTiles(Kit& kit, const Footprint& footprint) : kit_(kit), footprint_(footprint) {}

  void follow(const LayerDraw& layer_draw, Cover* /*cover*/) override {
    const Box before = pool_.window();
    const Pool::Change change =
        pool_.move_to(window_of(layer_draw.layer, footprint_, layer_draw.view), layer_draw.layer.tiling);
    if (change.regrown) {
      const std::size_t slots = static_cast<std::size_t>(pool_.slots().x) * pool_.slots().y;
      quads_ = kit_.make_quads(TileVertex::layout(true), slots);
      vertices_.reserve(slots * 4);
    }
    if (std::exchange(is_stale_, false) || pool_.window() != before) batch(layer_draw.layer.tiling.grid);
  }

  void draw(const LayerDraw& layer_draw) override {
    const gl::Program& program = kit_.prepare(Shader::tile, layer_draw);
    if (io::intersection(pixels_, layer_draw.screen.seen()).empty()) return;
    place_batch(program, layer_draw, corner_);
    quads_.draw(program, layer_draw.state(true), 0, opaque_count_);
    quads_.draw(program, layer_draw.state(false), opaque_count_, vertices_.size() / 4 - opaque_count_);
  }

  void forget() override { pool_.forget(); }
  void renew(Point place, const Tiling& tiling) override { is_stale_ |= pool_.renew(place, tiling); }
  Residency residency() const override { return {pool_.window(), pool_.asked()}; }

 private:
  /// Opaque tiles go first, to be drawn without blending. Where tiles can overlap, order comes before that.
  void batch(const Grid& grid) {
    vertices_.clear();
    pixels_ = {};
    corner_ = grid.anchor(pool_.window().min);
    if (footprint_.fills_cell) add_tiles(grid, Opacity::opaque, Opacity::opaque);
    opaque_count_ = vertices_.size() / 4;
    add_tiles(grid, Opacity::partial, footprint_.fills_cell ? Opacity::partial : Opacity::opaque);
    quads_.replace(io::bytes_of(vertices_));
  }

  void add_tiles(const Grid& grid, Opacity least, Opacity most) {
    grid.in_drawing_order(pool_.window(), [&](Point place) {
      const Tile tile = pool_.at(place);
      const Opacity opacity = kit_.art().opacity(tile);
      if (opacity < least || opacity > most) return;
      const Point anchor = grid.anchor(place);
      pixels_ = hull(pixels_, footprint_.reach.moved(anchor));
      vertices_.insert(vertices_.end(), 4, {anchor - corner_, tile});
    });
  }

  Kit& kit_;
  Footprint footprint_;
  Pool pool_;
  Quads quads_;
  std::vector<TileVertex> vertices_;
  std::size_t opaque_count_ = 0;
  bool is_stale_ = false;
  Point corner_{0, 0};
  Box pixels_;  ///< What the batch can cover.
};

}  // namespace

std::unique_ptr<LayerTiles> make_pooled_tiles(Kit& kit, const Footprint& footprint) {
  return std::make_unique<PooledTiles>(kit, footprint);
}

}  // namespace zoetrope::tiles
