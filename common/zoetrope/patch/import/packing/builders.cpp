#include "zoetrope/patch/import/packing/builders.hpp"

#include "zoetrope/patch/import/packing/arrange.hpp"

namespace zoetrope::patch {
namespace {

void paste_at(const io::Image& image, std::vector<io::Image>& pages, const Place& place) {
  paste(image, bounds(image), pages[place.page], place.x, place.y);
}

class WholeBuilder final : public LevelBuilder {
 public:
  WholeBuilder(io::ImageSize size, int picture_count, int page_size)
      : arrangement_(arrange_blocks(size, picture_count, page_size)), level_{size.width, size.height} {}

  void add(const io::Image& picture, const io::Rect& /*changed*/) override {
    const Place& place = arrangement_.places[level_.frames.size()];
    if (static_cast<std::size_t>(place.page) == level_.pages.size()) {
      level_.pages.emplace_back(arrangement_.pages[place.page].width, arrangement_.pages[place.page].height);
    }
    paste_at(picture, level_.pages, place);
    level_.frames.push_back({place});
  }

  std::optional<Level> finish() override { return std::move(level_); }

 private:
  Arrangement arrangement_;
  Level level_;
};

class RectangleBuilder final : public LevelBuilder {
 public:
  explicit RectangleBuilder(int page_size) : page_size_(page_size) {}

  void add(const io::Image& picture, const io::Rect& changed) override {
    if (images_.empty()) images_.push_back(picture);
    const io::Rect last = pieces_.empty() ? io::Rect{} : pieces_.back().overlay;
    const io::Rect overlay = overlay_of(picture, images_.front(), hull(last, changed));
    images_.push_back(crop(picture, overlay));
    pieces_.push_back({.overlay = overlay});
  }

  std::optional<Level> finish() override {
    std::vector<io::ImageSize> sizes;
    sizes.reserve(images_.size());
    for (const io::Image& image : images_) sizes.push_back({image.width, image.height});
    const Arrangement arrangement = arrange_rectangles(sizes, page_size_);

    Level level{.width = sizes[0].width,
                .height = sizes[0].height,
                .pages = arrangement.blank_pages(),
                .frames = std::move(pieces_),
                .base = arrangement.places[0]};
    for (std::size_t i = 0; i < images_.size(); ++i) paste_at(images_[i], level.pages, arrangement.places[i]);
    for (std::size_t i = 0; i < level.frames.size(); ++i) level.frames[i].place = arrangement.places[i + 1];
    return level;
  }

 private:
  int page_size_;
  std::vector<io::Image> images_;  ///< The base, then each picture's overlay.
  std::vector<Piece> pieces_;
};

class CellBuilder final : public LevelBuilder {
 public:
  CellBuilder(CellShape shape, int page_size) : cells_(shape), page_size_(page_size) {}

  void add(const io::Image& picture, const io::Rect& changed) override {
    size_ = {picture.width, picture.height};
    pictures_.push_back(cells_.add(picture, changed));
  }

  std::optional<Level> finish() override {
    const std::optional<CellPages> grid = arrange_cells(cells_.count(), cells_.shape(), page_size_);
    if (!grid) return std::nullopt;
    Level level{.width = size_.width, .height = size_.height, .cell = cells_.shape()};
    const int side = cells_.shape().stored_size();
    for (int page = 0; page < grid->count; ++page)
      level.pages.emplace_back(grid->columns * side, grid->rows * side);
    for (std::uint32_t number = 1; number <= cells_.count(); ++number) {
      const io::Rgba entry = index_entry(number, *grid);
      cells_.paste_cell(number, level.pages[entry.b], entry.r * side, entry.g * side);
    }
    write_index(level, *grid);
    return level;
  }

 private:
  static io::Rgba index_entry(std::uint32_t number, const CellPages& grid) {
    if (number == CellSet::empty) return {};
    const std::uint32_t row = (number - 1) / grid.columns;
    return {static_cast<std::uint8_t>((number - 1) % grid.columns),
            static_cast<std::uint8_t>(row % grid.rows), static_cast<std::uint8_t>(row / grid.rows), 255};
  }

  void write_index(Level& level, const CellPages& grid) const {
    io::Image block(pictures_[0].width, pictures_[0].height);
    const Arrangement arrangement =
        arrange_blocks({block.width, block.height}, static_cast<int>(pictures_.size()), page_size_);
    level.index_pages = arrangement.blank_pages();
    for (std::size_t picture = 0; picture < pictures_.size(); ++picture) {
      for (std::size_t i = 0; i < block.pixels.size(); ++i) {
        block.pixels[i] = index_entry(pictures_[picture].pixels[i], grid);
      }
      paste_at(block, level.index_pages, arrangement.places[picture]);
      level.frames.push_back({arrangement.places[picture]});
    }
  }

  CellSet cells_;
  int page_size_;
  io::ImageSize size_;
  std::vector<CellNumbers> pictures_;
};

}  // namespace

io::Rect overlay_of(const io::Image& picture, const io::Image& base, const io::Rect& within) {
  const io::Rect changed = changed_rect(picture, base, within);
  if (changed.empty()) return {};
  return io::intersection({changed.x - 1, changed.y - 1, changed.width + 2, changed.height + 2},
                          bounds(picture));
}

std::unique_ptr<LevelBuilder> build_whole(io::ImageSize size, int picture_count, int page_size) {
  return std::make_unique<WholeBuilder>(size, picture_count, page_size);
}

std::unique_ptr<LevelBuilder> build_rectangles(int page_size) {
  return std::make_unique<RectangleBuilder>(page_size);
}

std::unique_ptr<LevelBuilder> build_cells(CellShape shape, int page_size) {
  return std::make_unique<CellBuilder>(shape, page_size);
}

}  // namespace zoetrope::patch
