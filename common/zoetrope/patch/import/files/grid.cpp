// A plain sheet: frames of one size in rows and columns.
#include <algorithm>

#include <fmt/format.h>

#include "zoetrope/patch/import/files/readers.hpp"

namespace zoetrope::patch {
namespace {

class GridSource final : public CountedSource {
 public:
  GridSource(io::Image sheet, Grid grid, std::string path)
      : sheet_(std::move(sheet)), grid_(grid), path_(std::move(path)) {
    if (grid.columns < 1 || grid.rows < 1 || sheet_.width % grid.columns != 0 ||
        sheet_.height % grid.rows != 0) {
      throw io::Error(path_, fmt::format("is {}x{}, which does not divide into {} columns and {} rows",
                                         sheet_.width, sheet_.height, grid.columns, grid.rows));
    }
    count_ = grid.columns * grid.rows;
    check_animation_size(sheet_.width / grid.columns, sheet_.height / grid.rows, count_, path_);
    while (count_ > 1 && is_blank(cell(count_ - 1))) --count_;
  }

 private:
  static bool is_blank(const io::Image& image) {
    return std::all_of(image.pixels.begin(), image.pixels.end(), [](io::Rgba pixel) { return pixel.a == 0; });
  }

  io::Image cell(int index) const {
    const int width = sheet_.width / grid_.columns;
    const int height = sheet_.height / grid_.rows;
    return crop(sheet_, {index % grid_.columns * width, index / grid_.columns * height, width, height});
  }

  int count() const override { return count_; }
  Frame make(int index) override { return {.image = cell(index), .origin = path_}; }

  io::Image sheet_;
  Grid grid_;
  std::string path_;
  int count_ = 0;
};

}  // namespace

std::unique_ptr<FrameSource> open_grid(io::Image sheet, Grid grid, const std::string& path) {
  return std::make_unique<GridSource>(std::move(sheet), grid, path);
}

}  // namespace zoetrope::patch
