#include "zoetrope/tiles/export.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/text/text.hpp"

namespace zoetrope::tiles {
namespace {

void paste(const io::Image& part, io::Image& whole, glm::ivec2 corner) {
  for (int y = 0; y < part.height; ++y)
    std::copy_n(&part.at(0, y), part.width, &whole.at(corner.x, corner.y + y));
}

io::ImageSize checked_size(const Box& area_px, const std::string& name) {
  const Point size = area_px.size();
  io::limits::export_side.check(std::max(size.x, size.y), name);
  io::limits::export_pixels.check(size.x * size.y, name);
  return {static_cast<int>(size.x), static_cast<int>(size.y)};
}

}  // namespace

AreaRenderer::AreaRenderer(gl::Device& device, const Scene& scene, Method method, double seconds)
    : device_(device),
      layers_(scene.layers.size()),
      seconds_(seconds),
      renderer_(std::in_place, device, scene, method) {}

AreaRenderer::AreaRenderer(gl::Device& device, const World& world, Method method, double seconds)
    : device_(device), seconds_(seconds), world_(std::in_place, device, world, method) {}

io::Image AreaRenderer::draw(const Box& area_px) {
  const glm::ivec2 size = area_px.size();
  if (target_.width() != size.x || target_.height() != size.y)
    target_ = gl::Target(device_, {.width = size.x, .height = size.y});
  for (std::size_t layer = 0; layer < layers_; ++layer) {
    if (renderer_->residency(layer).cut_short) renderer_->refresh(layer);
  }
  const View view{.centre = glm::dvec2(area_px.min + area_px.max) / 2.0, .size_px = size, .parallax = false};
  if (world_) world_->follow(view, std::numeric_limits<float>::max());
  const gl::Pass pass(device_, {.target = &target_, .clear_color = glm::vec4(0)});
  world_ ? world_->draw(view, {.seconds = seconds_}) : renderer_->draw(view, {.seconds = seconds_});
  io::Image image = target_.read();
  io::unpremultiply(image);
  return image;
}

io::Image draw_area(gl::Device& device, const Scene& scene, const Box& area_px, Method method,
                    double seconds) {
  constexpr std::int64_t side = AreaRenderer::longest_side;
  AreaRenderer renderer(device, scene, method, seconds);
  io::Image image(static_cast<int>(area_px.size().x), static_cast<int>(area_px.size().y));
  for_each_point({.max = (area_px.size() + (side - 1)) / side}, [&](Point index) {
    const Point corner = area_px.min + index * side;
    paste(renderer.draw(intersection({corner, corner + side}, area_px)), image, index * side);
  });
  return image;
}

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
        intersection({corner, corner + Point(AreaRenderer::longest_side, strip_.height)}, area_px_);
    paste(draw_(part), strip_, {columns_drawn_, 0});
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
