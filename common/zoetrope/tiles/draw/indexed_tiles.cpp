// `tuned`: the pool mirrored in a texture, a texel a slot, and one quad whose pixels look their tiles up in
// it.
#include "zoetrope/tiles/draw/kit.hpp"
#include "zoetrope/tiles/pool.hpp"

namespace zoetrope::tiles {
namespace {

using Texel = glm::vec4;
using Corner = glm::vec<2, std::int16_t>;

// In place of a page.
constexpr int nothing = -1;
constexpr int animated = -2;

/// With more pieces than this, or cells smaller than this, cutting a quad up costs more than it saves.
constexpr std::size_t most_pieces = 1024;
constexpr double least_cell_on_screen = 6;

class IndexedTiles final : public LayerTiles {
 public:
  IndexedTiles(Kit& kit, const Footprint& footprint)
      : kit_(kit),
        footprint_(footprint),
        cell_px_(footprint.reach.size()),
        quads_(kit.make_quads({sizeof(Corner), {{0, gl::Scalar::i16, 2}}}, most_pieces)) {
    pieces_.reserve(most_pieces);
    corners_.reserve(most_pieces * 4);
  }

  void follow(const LayerDraw& layer_draw, Cover* cover) override {
    const Box window = window_of(layer_draw.layer, footprint_, layer_draw.view, layer_draw.smooth ? 1 : 0);
    const Pool::Change change = pool_.move_to(window, layer_draw.layer.tiling);
    if (change.regrown) {
      const glm::ivec2 slots = pool_.slots();
      index_ = {kit_.device(),
                {.width = slots.x,
                 .height = slots.y,
                 .format = gl::Format::rgba32f,
                 .sampling = {.wrap_x = gl::Wrap::repeat, .wrap_y = gl::Wrap::repeat}}};
      texels_.reserve(static_cast<std::size_t>(slots.x) * slots.y);
      upload(window);
    } else {
      for (const Box& strip : change.entered) upload(strip);
    }

    const bool worth_cutting =
        std::min(cell_px_.x, cell_px_.y) * layer_draw.screen.zoom() >= least_cell_on_screen;
    if (cover == nullptr || !worth_cutting || !cut_quad(layer_draw, *cover)) keep_quad_whole(layer_draw);
  }

  void draw(const LayerDraw& layer_draw) override {
    if (pieces_.empty()) return;
    corners_.clear();
    for (const ScreenBox& box : pieces_) {
      corners_.insert(corners_.end(), {box.min, {box.max.x, box.min.y}, {box.min.x, box.max.y}, box.max});
    }
    quads_.replace(io::bytes_of(corners_));

    const Box& window = pool_.window();
    const gl::Program& program =
        kit_.prepare(footprint_.animated ? Shader::animated_window : Shader::window, layer_draw);
    program.set("u_index", index_);
    program.set("u_slots", glm::vec2(pool_.slots()));
    program.set("u_first_slot", glm::vec2(pool_.slot_of(window.min)));
    program.set("u_window_px", glm::vec2(window.size() * cell_px_));
    program.set("u_view_corner", glm::vec2(layer_draw.screen.origin - window.min * cell_px_));
    program.set("u_cell_px", glm::vec2(cell_px_));
    quads_.draw(program, layer_draw.state(all_opaque_), 0, pieces_.size());
  }

  void forget() override { pool_.forget(); }
  void renew(Point place, const Tiling& tiling) override {
    if (pool_.renew(place, tiling)) upload({place, place + Point{1, 1}});
  }
  Residency residency() const override { return {pool_.window(), pool_.asked()}; }

 private:
  /// As window.frag reads it.
  Texel texel_of(Tile tile) const {
    if (kit_.art().opacity(tile) == Opacity::clear) return {0, 0, nothing, 0};
    const PictureId id = tile.picture();
    const bool swapped = tile.has(Tile::flip_diagonal);
    const bool mirror_x = tile.has(swapped ? Tile::flip_y : Tile::flip_x);
    const bool mirror_y = tile.has(swapped ? Tile::flip_x : Tile::flip_y);
    if (footprint_.animated && !kit_.art().picture(id).frames.empty()) {
      return {static_cast<int>(id) * (mirror_x ? -1 : 1), mirror_y ? -1 : 1, animated, swapped};
    }
    const GpuArt::Entry& entry = kit_.art().entry(id);
    const glm::ivec2 start{entry.source.x, entry.source.y};
    return {mirror_x ? -start.x - cell_px_.x : start.x, mirror_y ? -start.y - cell_px_.y : start.y,
            entry.page, swapped};
  }

  /// A box of places is up to four boxes of slots, where it wraps round the texture's edges.
  void upload(const Box& places) {
    if (places.empty()) return;
    const Point slots = pool_.slots();
    const Point first = pool_.slot_of(places.min);
    io::for_each_point({.max = {2, 2}}, [&](Point lap) {
      const Box part =
          io::intersection(Box{first, first + places.size()}.moved(-lap * slots), {.max = slots});
      texels_.clear();
      io::for_each_point(part, [&](Point slot) { texels_.push_back(texel_of(pool_.in_slot(slot))); });
      const glm::ivec2 corner = part.min;
      const glm::ivec2 size = part.size();
      index_.write({corner.x, corner.y, size.x, size.y}, io::bytes_of(texels_));
    });
  }

  /// The cells that can colour a pixel. Filtering spreads the window's outermost ones a little further.
  Box drawn_cells(const LayerDraw& layer_draw) const {
    return pool_.window().grown(Point(layer_draw.smooth ? 1 : 0));
  }

  int edge(const LayerDraw& layer_draw, int axis, std::int64_t cell) const {
    return layer_draw.screen.device_edge(axis, cell * cell_px_[axis]);
  }

  void keep_quad_whole(const LayerDraw& layer_draw) {
    const Box cells = drawn_cells(layer_draw);
    const ScreenBox box{{edge(layer_draw, 0, cells.min.x), edge(layer_draw, 1, cells.min.y)},
                        {edge(layer_draw, 0, cells.max.x), edge(layer_draw, 1, cells.max.y)}};
    pieces_.clear();
    if (box.min.x < box.max.x && box.min.y < box.max.y && !pool_.window().empty()) pieces_.push_back(box);
    all_opaque_ = false;
  }

  /// Filtering mixes a cell with its neighbours, so it is only as clear or as opaque as all of them.
  Opacity filtered_opacity(Point cell) const {
    const auto of = [&](Point at) {
      return pool_.window().contains(at) ? kit_.art().opacity(pool_.at(at)) : Opacity::clear;
    };
    const Opacity own = of(cell);
    bool alike = true;
    io::for_each_point(Box{cell, cell + Point{1, 1}}.grown({1, 1}),
                       [&](Point near) { alike = alike && of(near) == own; });
    return alike ? own : Opacity::partial;
  }

  /// How many pixels at the top of a row are clear in all its see-through tiles, as above blades of grass.
  int headroom_px(const LayerDraw& layer_draw, std::int64_t y) const {
    if (layer_draw.smooth || layer_draw.mip_level > 0) return 0;
    std::optional<int> least;
    for (std::int64_t x = pool_.window().min.x; x < pool_.window().max.x && least != 0; ++x) {
      const Tile tile = pool_.at({x, y});
      if (kit_.art().opacity(tile) != Opacity::partial) continue;
      least = std::min(least.value_or(static_cast<int>(cell_px_.y)), kit_.art().headroom_px(tile));
    }
    return least.value_or(0);
  }

  void add_runs(const LayerDraw& layer_draw, std::int64_t y, bool opaque_only, Cover& cover) {
    const Box cells = drawn_cells(layer_draw);
    const auto opacity_at = [&](std::int64_t x) {
      return layer_draw.smooth ? filtered_opacity({x, y}) : kit_.art().opacity(pool_.at({x, y}));
    };
    for (std::int64_t first = cells.min.x, end = 0; first < cells.max.x; first = end) {
      const Opacity opacity = opacity_at(first);
      for (end = first + 1; end < cells.max.x && opacity_at(end) == opacity;) ++end;
      if (opacity == Opacity::clear || (opaque_only && opacity != Opacity::opaque)) continue;
      cover.add_run(edge(layer_draw, 0, first), edge(layer_draw, 0, end),
                    opacity == Opacity::opaque && layer_draw.is_solid());
      all_opaque_ &= opacity == Opacity::opaque;
    }
  }

  /// Leaves in pieces_ the parts of the quad that show. Returns false if they are too many.
  bool cut_quad(const LayerDraw& layer_draw, Cover& cover) {
    const Box cells = drawn_cells(layer_draw);
    pieces_.clear();
    all_opaque_ = true;
    bool fitted = true;
    for (std::int64_t y = cells.min.y; y < cells.max.y; ++y) {
      const int top = edge(layer_draw, 1, y);
      const int brow = layer_draw.screen.device_edge(1, y * cell_px_.y + headroom_px(layer_draw, y));
      if (brow > top) {
        add_runs(layer_draw, y, true, cover);
        fitted &= cover.end_row(top, brow, pieces_);
      }
      add_runs(layer_draw, y, false, cover);
      fitted &= cover.end_row(brow, edge(layer_draw, 1, y + 1), pieces_);
    }
    return fitted;
  }

  Kit& kit_;
  Footprint footprint_;
  Point cell_px_;
  Pool pool_;
  gl::Texture index_;
  std::vector<Texel> texels_;

  Quads quads_;
  std::vector<ScreenBox> pieces_;
  std::vector<Corner> corners_;
  bool all_opaque_ = false;
};

}  // namespace

std::unique_ptr<LayerTiles> make_indexed_tiles(Kit& kit, const Footprint& footprint) {
  return std::make_unique<IndexedTiles>(kit, footprint);
}

}  // namespace zoetrope::tiles
