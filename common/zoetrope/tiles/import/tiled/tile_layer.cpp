#include <cmath>

#include <fmt/format.h>

#include "zoetrope/io/limits.hpp"
#include "zoetrope/tiles/import/tiled/layers.hpp"

namespace zoetrope::tiles::tiled {

TileLayerReader::TileLayerReader(Context& context, const Element& element, Tiling& tiling)
    : context_(context),
      element_(element),
      tiling_(tiling),
      stored_(std::make_shared<StoredTiles>()),
      used_(context.map.scene.art.pictures.size()),
      holder_(element.child("data")) {
  tiling_ = {.grid = context.grid, .bounds = {}};
  // An infinite map's layer with nothing on it has no chunks, whatever size it claims.
  const bool is_blank =
      holder_.contents().find_first_not_of(" \t\r\n") == std::string_view::npos && !holder_.child("tile");
  if (holder_.child("chunk") || (context.infinite && is_blank)) holder_ = holder_.child("chunk");
}

bool TileLayerReader::step() {
  constexpr std::int64_t cells_a_step = 1 << 18;
  for (std::int64_t cells = 0; holder_ && cells < cells_a_step; cells += box_.size().x + 1) {
    if (!reader_) open(holder_);
    if (next_row_ < box_.max.y) read_row();
    if (next_row_ == box_.max.y) close();
  }
  if (holder_) return true;

  for (PictureId id = 1; id < used_.size(); ++id) {
    if (used_[id] != 0) tiling_.palette.push_back(id);
  }
  check_overlap();
  if (!tiling_.palette.empty()) tiling_.provider = stored_;
  const bool is_hexagonal = tiling_.grid.orientation == Orientation::hexagonal;
  tiling_.turns = Tile{flags_used_}.has(Tile::flip_diagonal | (is_hexagonal ? Tile::turn_120 : 0));
  if (unknown_gid_ != 0) {
    context_.warn(element_,
                  fmt::format("tile id {} is in no tileset; such cells are not drawn", unknown_gid_));
  }
  return false;
}

/// Large tiles on a fine grid shade each pixel thousands of times, which would hang a GPU.
void TileLayerReader::check_overlap() const {
  double drawn_px = 0;
  double largest_px = 0;
  for (const PictureId id : tiling_.palette) {
    const glm::dvec2 size = context_.map.scene.art.pictures[id].drawn_size;
    drawn_px += size.x * size.y * used_[id];
    largest_px = std::max(largest_px, size.x * size.y);
  }
  const glm::dvec2 cell_px = tiling_.grid.cell_px;
  const double covered_px = std::max(stored_->cells() * cell_px.x * cell_px.y + largest_px, 1.0);
  io::limits::map_overlap.check(std::llround(drawn_px / covered_px), context_.path);
}

void TileLayerReader::open(const Element& holder) {
  constexpr int most_side = 1 << 24;
  const bool is_chunk = holder.tag() == "chunk";
  const Element& sized = is_chunk ? holder : element_;
  box_.min = {element_.integer("x", 0), element_.integer("y", 0)};
  if (is_chunk) box_.min += Point{holder.integer("x", 0), holder.integer("y", 0)};
  const Point size{sized.required_integer("width", 0, most_side),
                   sized.required_integer("height", 0, most_side)};
  box_.max = box_.min + size;

  // A thin layer or a tiny chunk still takes whole blocks.
  context_.cells += std::max(size.x, StoredTiles::side) * std::max(size.y, StoredTiles::side);
  io::limits::map_cells.check(context_.cells, context_.path);
  if (!context_.infinite) tiling_.bounds = hull(tiling_.bounds, box_);
  reader_ = open_cells(element_.child("data"), holder);
  row_.resize(size.x);
  next_row_ = box_.min.y;
}

void TileLayerReader::read_row() {
  const std::size_t count = reader_->read(row_);
  if (count < row_.size()) {
    holder_.fail(fmt::format("has data for {} cells, too few for {}x{}",
                             (next_row_ - box_.min.y) * box_.size().x + count, box_.size().x, box_.size().y));
  }
  for (Point cell{box_.min.x, next_row_++}; cell.x < box_.max.x;) {
    const Box block = StoredTiles::block_around(cell);
    const std::span<const std::uint32_t> gids(&row_[cell.x - box_.min.x],
                                              std::min(block.max.x, box_.max.x) - cell.x);
    if (std::any_of(gids.begin(), gids.end(), [](std::uint32_t gid) { return gid != 0; })) {
      std::transform(gids.begin(), gids.end(), stored_->row_from(cell),
                     [&](std::uint32_t gid) { return tile_of(gid); });
      if (context_.infinite) tiling_.bounds = hull(tiling_.bounds, block);
    }
    cell.x = block.max.x;
  }
}

void TileLayerReader::close() {
  std::array<std::uint32_t, 1> one_more{};
  if (reader_->read(one_more) != 0) {
    holder_.fail(fmt::format("has more data than its {}x{} cells", box_.size().x, box_.size().y));
  }
  reader_.reset();
  holder_ = holder_.next_alike();
}

Tile TileLayerReader::tile_of(std::uint32_t gid) {
  const std::uint32_t id = gid & ~Tile::flags;
  const PictureId picture = context_.gids.picture(id);
  if (picture == 0 && unknown_gid_ == 0) unknown_gid_ = id;
  ++used_[picture];
  flags_used_ |= gid;
  return {picture | (gid & Tile::flags)};
}

}  // namespace zoetrope::tiles::tiled
