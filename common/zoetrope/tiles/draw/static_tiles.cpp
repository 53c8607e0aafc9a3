// `plain`: a quad for every tile, made once, in buffers that are skipped when they are off the screen.
#include "zoetrope/tiles/draw/kit.hpp"

namespace zoetrope::tiles {
namespace {

class StaticTiles final : public LayerTiles {
 public:
  StaticTiles(Kit& kit, const Footprint& footprint, bool whole)
      : kit_(kit), footprint_(footprint), whole_(whole) {}

  void follow(const LayerDraw& layer_draw, Cover* /*cover*/) override {
    if (built_) return;
    const Tiling& tiling = layer_draw.layer.tiling;
    const Box all = tiling.grid.places_of(tiling.bounds);
    residency_.places = whole_ ? all : io::intersection(all, stretch(layer_draw, all));
    residency_.cut_short = residency_.places != all;

    Batch batch;
    std::vector<TileVertex> vertices;
    tiling.grid.in_drawing_order(residency_.places, [&](Point place) {
      const Point cell = tiling.grid.cell_of(place);
      if (!tiling.bounds.contains(cell)) return;
      const Tile tile = tiling.provider->tile_at(cell);
      ++residency_.asked;
      if (kit_.art().opacity(tile) == Opacity::clear) return;

      const Point anchor = tiling.grid.anchor(place);
      if (vertices.size() == Quads::per_buffer * 4 || !within_reach.contains(anchor - batch.corner))
        close(batch, vertices);
      if (vertices.empty()) batch.corner = anchor;
      batch.pixels = hull(batch.pixels, footprint_.reach.moved(anchor));
      vertices.insert(vertices.end(), 4, {anchor - batch.corner, tile});
    });
    close(batch, vertices);
    built_ = true;
  }

  void draw(const LayerDraw& layer_draw) override {
    const gl::Program& program = kit_.prepare(Shader::tile, layer_draw);
    const Box seen = layer_draw.screen.seen();
    for (const Batch& batch : batches_) {
      if (io::intersection(batch.pixels, seen).empty()) continue;
      place_batch(program, layer_draw, batch.corner);
      batch.quads.draw(program, layer_draw.state(false), 0, batch.quads.capacity());
    }
  }

  void forget() override {
    batches_.clear();
    built_ = false;
  }

  void renew(Point /*place*/, const Tiling& /*tiling*/) override { forget(); }
  Residency residency() const override { return residency_; }

 private:
  struct Batch {
    Quads quads;
    Point corner{0, 0};
    Box pixels;
  };

  /// How far from a batch's corner its anchors stay, so that they fit in 32 bits.
  static inline const Box within_reach = Box{}.grown({1 << 28, 1 << 28});

  Box stretch(const LayerDraw& layer_draw, const Box& all) const {
    const bool is_band = std::min(all.size().x, all.size().y) <= 128;
    const std::int64_t reach = is_band ? 1024 : 256;
    return window_of(layer_draw.layer, footprint_, layer_draw.view).grown({reach, reach});
  }

  void close(Batch& batch, std::vector<TileVertex>& vertices) {
    if (vertices.empty()) return;
    batch.quads = kit_.make_quads(TileVertex::layout(false), vertices.size() / 4);
    batch.quads.replace(io::bytes_of(vertices));
    batches_.push_back(std::move(batch));
    batch = {};
    vertices.clear();
  }

  Kit& kit_;
  Footprint footprint_;
  bool whole_;
  bool built_ = false;
  std::vector<Batch> batches_;
  Residency residency_;
};

}  // namespace

std::unique_ptr<LayerTiles> make_static_tiles(Kit& kit, const Footprint& footprint, bool whole) {
  return std::make_unique<StaticTiles>(kit, footprint, whole);
}

}  // namespace zoetrope::tiles
