#include "zoetrope/tiles/atlas.hpp"

#include <cmath>
#include <map>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/image/packing.hpp"

namespace zoetrope::tiles {
namespace {

/// Pictures that share pages.
struct PageGroup {
  std::vector<PictureId> ids;
  std::vector<io::ImageSize> sizes;
};

/// Near to a square that holds the larger group, but no more than every GPU has unless a picture is.
glm::ivec2 page_room(const std::array<PageGroup, 2>& groups, int most_side) {
  constexpr int usual_side = 2048;
  glm::ivec2 largest{1, 1};
  double most_area = 0;
  for (const PageGroup& group : groups) {
    double area = 0;
    for (const io::ImageSize& size : group.sizes) {
      largest = glm::max(largest, glm::ivec2(size.width, size.height));
      area += static_cast<double>(size.width) * size.height;
    }
    most_area = std::max(most_area, area);
  }
  const int side = std::min(usual_side, most_side);
  int width = 16;
  while (width < std::sqrt(most_area)) width *= 2;
  return glm::max(largest, glm::ivec2(std::min(width, side), side));
}

glm::ivec2 padded(glm::ivec2 size) {
  constexpr int block = 1 << (atlas_mip_levels - 1);
  return (size + block - 1) / block * block;
}

/// The padding repeats its last column and row.
void copy_picture(const Art& art, const Picture& picture, glm::ivec2 to, io::Image& page) {
  const glm::ivec2 room = padded(picture.size);
  for (int y = 0; y < room.y && room.x > 0; ++y) {
    const io::Rgba* row = &art.sheets[picture.sheet].image.at(
        picture.corner.x, picture.corner.y + std::min(y, picture.size.y - 1));
    std::fill_n(std::copy_n(row, picture.size.x, &page.at(to.x, to.y + y)), room.x - picture.size.x,
                row[picture.size.x - 1]);
  }
}

}  // namespace

Atlas build_atlas(const Art& art, const AtlasOptions& options) {
  std::array<PageGroup, 2> groups;
  std::map<std::array<int, 5>, PictureId> first_showing;
  std::vector<PictureId> original(art.pictures.size());
  for (PictureId id = 1; id < art.pictures.size(); ++id) {
    const Picture& picture = art.pictures[id];
    const glm::ivec2 size = picture.size;
    if (std::max(size.x, size.y) > options.most_side) {
      throw io::Error(art.sheets[picture.sheet].name,
                      fmt::format("has a tile of {}x{} pixels; this GPU's textures end at {}", size.x, size.y,
                                  options.most_side));
    }
    const std::array source{picture.sheet, picture.corner.x, picture.corner.y, size.x, size.y};
    original[id] = first_showing.emplace(source, id).first->second;
    if (original[id] != id) continue;
    const bool apart = options.opaque_apart && opacity_of(art, picture) == Opacity::opaque;
    PageGroup& group = groups[apart ? 0 : 1];
    group.ids.push_back(id);
    group.sizes.push_back({padded(size).x, padded(size).y});
  }

  Atlas atlas{.cells = std::vector<AtlasCell>(art.pictures.size())};
  const glm::ivec2 room = page_room(groups, options.most_side);
  glm::ivec2 used = padded({1, 1});
  int pages = 0;
  for (const PageGroup& group : groups) {
    const io::Packing packing = io::pack_rectangles(group.sizes, {room.x, room.y});
    for (std::size_t i = 0; i < group.ids.size(); ++i) {
      const auto [page, x, y] = packing.places[i];
      if (pages + page >= options.most_pages) {
        throw io::Error(art.sheets[art.pictures[group.ids[i]].sheet].name,
                        fmt::format("does not fit in this GPU's {} atlas pages", options.most_pages));
      }
      atlas.cells[group.ids[i]] = {.corner = {x, y}, .page = pages + page};
    }
    for (const io::ImageSize& page : packing.pages)
      used = glm::max(used, glm::ivec2(page.width, page.height));
    pages += static_cast<int>(packing.pages.size());
  }

  atlas.pages.assign(std::max(pages, 1), io::Image(used.x, used.y));
  for (PictureId id = 1; id < art.pictures.size(); ++id) {
    const AtlasCell cell = atlas.cells[id] = atlas.cells[original[id]];
    if (original[id] == id) copy_picture(art, art.pictures[id], cell.corner, atlas.pages[cell.page]);
  }
  for (io::Image& page : atlas.pages) io::premultiply(page);
  return atlas;
}

}  // namespace zoetrope::tiles
