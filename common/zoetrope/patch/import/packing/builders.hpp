// The three layouts, each as something that is fed pictures and yields a Level. Private to the library.
#pragma once

#include <memory>
#include <optional>

#include "zoetrope/patch/import/cells.hpp"
#include "zoetrope/patch/pack.hpp"

namespace zoetrope::patch {

class LevelBuilder {
 public:
  virtual ~LevelBuilder() = default;

  /// Premultiplied, and all of one size. Outside `changed` it equals the one before.
  virtual void add(const io::Image& picture, const io::Rect& changed) = 0;

  /// With a piece for each picture added. Nothing if the layout cannot hold them.
  virtual std::optional<Level> finish() = 0;
};

std::unique_ptr<LevelBuilder> build_whole(io::ImageSize size, int picture_count, int page_size);
std::unique_ptr<LevelBuilder> build_rectangles(int page_size);
std::unique_ptr<LevelBuilder> build_cells(CellShape shape, int page_size);

/// What Layout::rectangles stores of `picture`: see Piece::overlay. Outside `within` it equals the base.
io::Rect overlay_of(const io::Image& picture, const io::Image& base, const io::Rect& within);

}  // namespace zoetrope::patch
