#include "art_sheet.hpp"

#include <cmath>
#include <utility>

#include "zoetrope/io/text/json.hpp"

#include "world.hpp"

namespace zoetrope::parallax {
namespace {

constexpr int stored_eighths = 16;

/// Each new pixel is the mean of the area it covers. Cells start on whole pixels in both images, so none
/// takes colour from the next, and an opaque one stays opaque.
io::Image resampled(const io::Image& source, int eighths) {
  const auto overlap = [&](int from, int to) {
    return std::min((from + 1) * eighths, (to + 1) * stored_eighths) -
           std::max(from * eighths, to * stored_eighths);
  };
  io::Image result(source.width * eighths / stored_eighths, source.height * eighths / stored_eighths);
  for (int y = 0; y < result.height; ++y) {
    const int top = y * stored_eighths / eighths;
    for (int x = 0, left = 0; x < result.width; ++x) {
      while (overlap(left, x) <= 0) ++left;
      glm::uvec4 sum{0};
      for (int row = top; overlap(row, y) > 0; ++row) {
        for (int column = left; overlap(column, x) > 0; ++column) {
          const io::Rgba pixel = source.at(column, row);
          const unsigned weight = overlap(row, y) * overlap(column, x) * pixel.a;
          sum += glm::uvec4(pixel.r, pixel.g, pixel.b, 1) * weight;
        }
      }
      if (sum.a == 0) continue;
      const glm::vec<4, std::uint8_t> mean = glm::vec4(sum) / static_cast<float>(sum.a) + 0.5F;
      result.at(x, y) = {mean.r, mean.g, mean.b,
                         static_cast<std::uint8_t>(sum.a / (stored_eighths * stored_eighths))};
    }
  }
  return result;
}

}  // namespace

int eighths_for(glm::ivec2 size_px) {
  const double scale = std::min(size_px.y / 720.0, size_px.x / 560.0);
  return std::clamp(static_cast<int>(std::floor(scale * 8 + 0.3)), 2, 24);
}

tiles::Tile Cut::at(std::int64_t column, std::int64_t row, bool mirrored) const {
  if (row < 0 || row >= rows()) return {};
  const tiles::PictureId picture = pictures[row * columns + (mirrored ? columns - 1 - column : column)];
  return {picture | (mirrored ? tiles::Tile::flip_x : 0)};
}

ArtSheet::ArtSheet(const io::FileSource& assets, const std::string& name, int eighths, tiles::Art& art)
    : art_(art), eighths_(eighths) {
  const std::string image = name + ".png";
  art.sheets.push_back({image, resampled(io::decode_image(assets.read(image), image), eighths)});

  const std::string list = name + ".json";
  const io::Json json = io::parse_json(assets.read(list), list);
  const io::JsonField root(json, list);
  for (const std::string& key : root.keys()) {
    const std::vector<float> box = root[key].numbers(4);
    regions_[key] = {{box[0], box[1]}, {box[2], box[3]}};
  }
}

Cut ArtSheet::cut(const std::string& name, glm::ivec2 cell) {
  const Region region = regions_.at(name);
  Cut cut{.columns = region.size.x / cell.x};
  io::for_each_point({.max = region.size / cell}, [&](tiles::Point index) {
    const tiles::Picture part{.corner = pixels(region.corner + glm::ivec2(index) * cell),
                              .size = pixels(cell)};
    const bool is_clear = tiles::opacity_of(art_, part) == tiles::Opacity::clear;
    cut.pictures.push_back(is_clear ? 0 : art_.add(0, part.corner, part.size));
  });
  palette_.insert(palette_.end(), cut.pictures.begin(), cut.pictures.end());
  return cut;
}

tiles::Tile ArtSheet::animation(const Cut& cut, const std::vector<glm::ivec2>& frames) {
  tiles::Picture picture = art_.pictures[cut.pictures[frames.front().x]];
  for (const glm::ivec2 frame : frames) picture.frames.push_back({cut.pictures[frame.x], frame.y});
  palette_.push_back(static_cast<tiles::PictureId>(art_.pictures.size()));
  art_.pictures.push_back(std::move(picture));
  return {palette_.back()};
}

tiles::Sprite ArtSheet::sprite(tiles::Tile tile, glm::dvec2 position) const {
  const glm::ivec2 size = art_.pictures[tile.picture()].size;
  const glm::dvec2 whole{std::round(position.x * scale()), std::round(position.y * scale())};
  return {.tile = tile, .position = whole, .size = size, .pivot = size / 2};
}

tiles::Sprite ArtSheet::sprite(const std::string& name, glm::dvec2 position) {
  const Region region = regions_.at(name);
  return sprite(tiles::Tile{art_.add(0, pixels(region.corner), pixels(region.size))}, position);
}

tiles::Tiling ArtSheet::tiling(int cell) {
  return {.grid = {.cell_px = pixels({cell, cell})}, .palette = std::exchange(palette_, {})};
}

}  // namespace zoetrope::parallax
