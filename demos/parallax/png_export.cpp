#include "png_export.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/picture.hpp"
#include "zoetrope/io/text/text.hpp"

namespace zoetrope::tiles {

namespace {

io::ImageSize checked_size(const Box& area_px, const std::string& name) {
  const Point size = area_px.size();
  io::limits::export_side.check(std::max(size.x, size.y), name);
  io::limits::export_pixels.check(size.x * size.y, name);
  return {static_cast<int>(size.x), static_cast<int>(size.y)};
}

}  // namespace

PngExport::PngExport(std::string name, const Box& area_px, std::uint64_t most_bytes, Draw draw)
    : name_(std::move(name)),
      area_px_(area_px),
      most_bytes_(most_bytes),
      draw_(std::move(draw)),
      png_(checked_size(area_px, name_)) {
  constexpr std::int64_t strip_pixels = 1 << 23;
  const Point size = area_px.size();
  if (area_px.empty()) throw io::Error(name_, "has no pixels to export");
  strip_ = io::Image(
      static_cast<int>(size.x),
      static_cast<int>(std::min({strip_pixels / size.x, size.y, std::int64_t{AreaRenderer::longest_side}})));
}

bool PngExport::step() {
  if (rows_written_ == area_px_.size().y) return false;
  if (columns_drawn_ < strip_.width) {
    const Point corner = area_px_.min + Point(columns_drawn_, rows_written_);
    const Box part =
        io::intersection({corner, corner + Point(AreaRenderer::longest_side, strip_.height)}, area_px_);
    const io::Image drawn = draw_(part);
    paste(drawn, bounds(drawn), strip_, columns_drawn_, 0);
    columns_drawn_ += static_cast<int>(part.size().x);
    return true;
  }
  png_.add_row({&strip_.at(0, static_cast<int>(rows_written_ % strip_.height)), std::size_t(strip_.width)});
  if (++rows_written_ % strip_.height == 0) {
    columns_drawn_ = 0;
    check_bytes();
  }
  return true;
}

/// The rest of a map may be emptier than its first rows, so the size estimated from them must be well over
/// the limit.
void PngExport::check_bytes() const {
  const auto expected = static_cast<std::uint64_t>(static_cast<double>(png_.bytes()) / progress());
  if (png_.bytes() <= most_bytes_ && expected <= most_bytes_ * 3 / 2) return;
  throw io::Error(name_,
                  fmt::format("its picture would take about {}, and the limit here is {}",
                              io::format_bytes(expected).c_str(), io::format_bytes(most_bytes_).c_str()));
}

float PngExport::progress() const {
  return static_cast<float>(rows_written_) / static_cast<float>(area_px_.size().y);
}

}  // namespace zoetrope::tiles
