// A plain sheet: frames of one size in rows and columns.
#include <algorithm>

#include <fmt/format.h>

#include "zoetrope/patch/import/files/readers.hpp"

namespace zoetrope::patch {
namespace {

/// Of a frame. Nothing if the sheet does not divide.
std::optional<io::ImageSize> frame_size(const io::Image& sheet, const Grid& grid) {
  const auto side = [&](std::int64_t whole, std::int64_t count) {
    const std::int64_t room = whole - 2 * std::int64_t{grid.margin} - (count - 1) * grid.gap;
    return count > 0 && room > 0 && room % count == 0 ? static_cast<int>(room / count) : 0;
  };
  const io::ImageSize size{side(sheet.width, grid.columns), side(sheet.height, grid.rows)};
  return grid.margin >= 0 && size.width > 0 && size.height > 0 ? std::optional(size) : std::nullopt;
}

/// Whether all that lies between the frames is clear, or of one colour.
bool has_blank_gaps(const io::Image& sheet, const Grid& grid, io::ImageSize size) {
  const auto is_gap = [&](int at, int side) { return (at - grid.margin) % (side + grid.gap) >= side; };
  std::optional<io::Rgba> color;
  for (int y = grid.margin; y < sheet.height - grid.margin && grid.gap > 0; ++y) {
    for (int x = grid.margin; x < sheet.width - grid.margin; ++x) {
      if (sheet.at(x, y).a == 0 || (!is_gap(y, size.height) && !is_gap(x, size.width))) continue;
      if (!color) color = sheet.at(x, y);
      if (sheet.at(x, y) != color) return false;
    }
  }
  return true;
}

/// With its gap found. Where none will do alone, it is tried as the margin too.
Grid fitted(const io::Image& sheet, Grid grid, const std::string& path) {
  constexpr int widest_gap = 64;
  if (grid.gap >= 0 && frame_size(sheet, grid)) return grid;
  for (const bool has_margin : {false, true}) {
    for (int gap = 0; gap <= widest_gap && grid.gap < 0; ++gap) {
      const Grid trial{grid.columns, grid.rows, gap, has_margin && grid.margin == 0 ? gap : grid.margin};
      const std::optional<io::ImageSize> size = frame_size(sheet, trial);
      if (size && has_blank_gaps(sheet, trial, *size)) return trial;
    }
  }
  throw io::Error(
      path, fmt::format("is {}x{}, which does not divide into {} columns and {} rows{}", sheet.width,
                        sheet.height, grid.columns, grid.rows,
                        grid.gap > 0 || grid.margin > 0 ? " with that gap and margin" : ", even with a gap"));
}

class GridSource final : public CountedSource {
 public:
  GridSource(io::Image sheet, Grid grid, std::string path)
      : sheet_(std::move(sheet)),
        grid_(fitted(sheet_, grid, path)),
        size_(frame_size(sheet_, grid_).value_or(io::ImageSize())),
        path_(std::move(path)) {
    check_animation_size(size_.width, size_.height, static_cast<std::size_t>(grid.columns) * grid.rows,
                         path_);
    count_ = grid.columns * grid.rows;
    while (count_ > 1 && is_blank(cell(count_ - 1))) --count_;
  }

 private:
  static bool is_blank(const io::Image& image) {
    return std::all_of(image.pixels.begin(), image.pixels.end(), [](io::Rgba pixel) { return pixel.a == 0; });
  }

  io::Image cell(int index) const {
    return crop(sheet_, {grid_.margin + index % grid_.columns * (size_.width + grid_.gap),
                         grid_.margin + index / grid_.columns * (size_.height + grid_.gap), size_.width,
                         size_.height});
  }

  int count() const override { return count_; }
  Frame make(int index) override { return {.image = cell(index), .origin = path_}; }

  io::Image sheet_;
  Grid grid_;
  io::ImageSize size_;
  std::string path_;
  int count_ = 0;
};

}  // namespace

std::unique_ptr<FrameSource> open_grid(io::Image sheet, Grid grid, const std::string& path) {
  return std::make_unique<GridSource>(std::move(sheet), grid, path);
}

}  // namespace zoetrope::patch
