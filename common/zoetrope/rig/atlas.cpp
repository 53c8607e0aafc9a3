#include "zoetrope/rig/atlas.hpp"

#include <algorithm>
#include <set>

#include <glm/vec4.hpp>

#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/picture.hpp"
#include "zoetrope/rig/paint.hpp"

namespace zoetrope::rig {
namespace {

io::Rgba color_in(const std::array<int, 5>& key) {
  const glm::vec<4, std::uint8_t> bytes(key[1], key[2], key[3], key[4]);
  return {bytes.r, bytes.g, bytes.b, bytes.a};
}

/// Premultiplied ink on a ground that is opaque or clear. The result has straight alpha.
io::Rgba over(io::Rgba ink, io::Rgba ground) {
  const bool clear = ground.a == 0;
  const auto channel = [&](int own, int under) {
    return static_cast<std::uint8_t>(clear && ink.a > 0 ? std::min(own * 255 / ink.a, 255)
                                                        : own + under * (255 - ink.a) / 255);
  };
  return {channel(ink.r, ground.r), channel(ink.g, ground.g), channel(ink.b, ground.b),
          clear ? ink.a : std::uint8_t{255}};
}

}  // namespace

int Atlas::region(std::map<Key, int>& known, int picture, io::Rgba color) {
  const auto [entry, is_new] =
      known.try_emplace({picture, color.r, color.g, color.b, color.a}, count(regions_));
  if (is_new) regions_.emplace_back();
  return entry->second;
}

/// Returns the side that they get.
int Atlas::lay_out_cells(int side) {
  constexpr int widest = 2048;
  glm::ivec2 grid(1);
  while (grid.x * grid.y < static_cast<int>(cells_.size())) (grid.x == grid.y ? grid.x : grid.y) *= 2;
  side = std::min(side, widest / grid.x);
  size_px_ = cells_.empty() && !textures_.empty() ? glm::ivec2(1, 0) : grid * side;

  std::vector<int> in_order;
  for (const auto& [key, region] : cells_) in_order.push_back(region);
  std::sort(in_order.begin(), in_order.end());
  const int border = side / 16;
  for (int cell = 0; cell < count(in_order); ++cell)
    regions_[in_order[cell]] = {glm::ivec2(cell % grid.x, cell / grid.x) * side, glm::ivec2(side),
                                static_cast<float>(border)};
  return side;
}

/// On shelves, tallest first.
void Atlas::lay_out_textures(const Rig& rig) {
  constexpr float inset_px = 0.02F;  // A coordinate of 0 or 1 must not round into the neighbour.
  std::vector<Region*> waiting;
  int area = size_px_.x * size_px_.y;
  for (const auto& [key, region] : textures_) {
    const io::ImageSize size = key[0] == none ? io::ImageSize{1, 1} : png_size(rig.pictures[key[0]]);
    waiting.push_back(
        &(regions_[region] = {{}, {size.width, size.height}, key[0] == none ? 0.5F : inset_px}));
    area += size.width * size.height;
    while (size_px_.x < size.width || size_px_.x * size_px_.x < area) size_px_.x *= 2;
  }
  std::stable_sort(waiting.begin(), waiting.end(),
                   [](const Region* a, const Region* b) { return a->size_px.y > b->size_px.y; });
  glm::ivec2 next(0, size_px_.y);
  for (Region* region : waiting) {
    if (next.x + region->size_px.x > size_px_.x) next = {0, size_px_.y};
    region->corner_px = next;
    next.x += region->size_px.x;
    size_px_.y = std::max(size_px_.y, next.y + region->size_px.y);
  }
}

void Atlas::paint_cells(const Rig& rig, int side, io::Image& image) const {
  io::Image ink(side, side);
  int painted = none;
  for (const auto& [key, region] : cells_) {  // In order of picture, so each is painted once.
    if (key[0] != painted) ink = rig::paint(rig.pictures[painted = key[0]], side, side / 16);
    const glm::ivec2 corner = regions_[region].corner_px;
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) image.at(corner.x + x, corner.y + y) = over(ink.at(x, y), color_in(key));
    }
  }
}

void Atlas::paint(const Rig& rig, int cell_side, Skin& skin) {
  skin.cell_side = lay_out_cells(cell_side);
  const int cell_rows = size_px_.y;
  lay_out_textures(rig);
  // Mip levels must halve the cells evenly.
  if (cell_rows > 0) size_px_.y += (skin.cell_side - size_px_.y % skin.cell_side) % skin.cell_side;

  skin.atlas = io::Image(size_px_.x, size_px_.y, {0, 0, 0, 255});
  paint_cells(rig, skin.cell_side, skin.atlas);
  for (const auto& [key, region] : textures_) {
    const io::Image texture =
        key[0] == none ? io::Image(1, 1, color_in(key)) : decode_png(rig.pictures[key[0]]);
    const glm::ivec2 corner = regions_[region].corner_px;
    io::paste(texture, {0, 0, texture.width, texture.height}, skin.atlas, corner.x, corner.y);
  }
}

glm::vec2 Atlas::uv(int region, glm::vec2 within) const {
  const auto& [corner, size, border] = regions_[region];
  return (glm::vec2(corner) + border + within * (glm::vec2(size) - 2 * border)) / glm::vec2(size_px_);
}

void check_meshes(const Rig& rig, std::string_view file) {
  std::uint64_t vertices = 0;
  std::uint64_t indices = 0;
  std::uint64_t pixels = 0;
  std::set<int> counted = {none};
  for (const Part& part : rig.parts) {
    for (const Mesh& mesh : part.meshes) {
      vertices += mesh.vertices.size();
      indices += mesh.indices.size();
      if (!counted.insert(mesh.picture).second) continue;
      const io::ImageSize size = png_size(rig.pictures[mesh.picture]);
      pixels += static_cast<std::uint64_t>(size.width) * size.height;
    }
  }
  io::limits::rig_vertices.check(vertices, file);
  io::limits::rig_triangles.check(indices / 3, file);
  io::limits::rig_texture_pixels.check(pixels, file);
}

}  // namespace zoetrope::rig
