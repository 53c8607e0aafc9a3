#include "zoetrope/tiles/atlas.hpp"

#include <cmath>
#include <map>

#include <fmt/format.h>
#include <glm/common.hpp>

#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_rect_pack.h>

#include "zoetrope/io/error.hpp"

namespace zoetrope::tiles {
namespace {

using Rects = std::vector<stbrp_rect>;

/// Near to a square that holds the larger group, but no more than every GPU has unless a picture is.
glm::ivec2 page_room(const std::array<Rects, 2>& groups, int most_side) {
  constexpr int usual_side = 2048;
  glm::ivec2 largest{1, 1};
  double most_area = 0;
  for (const Rects& group : groups) {
    double area = 0;
    for (const stbrp_rect& rect : group) {
      largest = glm::max(largest, glm::ivec2(rect.w, rect.h));
      area += static_cast<double>(rect.w) * rect.h;
    }
    most_area = std::max(most_area, area);
  }
  const int side = std::min(usual_side, most_side);
  int width = 16;
  while (width < std::sqrt(most_area)) width *= 2;
  return glm::max(largest, glm::ivec2(std::min(width, side), side));
}

/// Places what fits on one page and leaves the rest in `waiting`. Returns how much of the page is used.
glm::ivec2 fill_page(Rects& waiting, glm::ivec2 room, int page, std::vector<AtlasCell>& cells) {
  std::vector<stbrp_node> nodes(room.x);
  stbrp_context packer;
  stbrp_init_target(&packer, room.x, room.y, nodes.data(), room.x);
  stbrp_pack_rects(&packer, waiting.data(), static_cast<int>(waiting.size()));

  glm::ivec2 used{1, 1};
  for (const stbrp_rect& rect : waiting) {
    if (rect.was_packed == 0) continue;
    cells[rect.id] = {.corner = {rect.x, rect.y}, .page = page};
    used = glm::max(used, glm::ivec2(rect.x + rect.w, rect.y + rect.h));
  }
  std::erase_if(waiting, [](const stbrp_rect& rect) { return rect.was_packed != 0; });
  return used;
}

void copy_picture(const Art& art, const Picture& picture, glm::ivec2 to, io::Image& page) {
  for (int y = 0; y < picture.size.y; ++y) {
    const io::Rgba* row = &art.sheets[picture.sheet].image.at(picture.corner.x, picture.corner.y + y);
    std::copy_n(row, picture.size.x, &page.at(to.x, to.y + y));
  }
}

}  // namespace

Atlas build_atlas(const Art& art, const AtlasOptions& options) {
  std::array<Rects, 2> groups;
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
    groups[apart ? 0 : 1].push_back({.id = static_cast<int>(id),
                                     .w = static_cast<stbrp_coord>(size.x),
                                     .h = static_cast<stbrp_coord>(size.y)});
  }

  Atlas atlas{.cells = std::vector<AtlasCell>(art.pictures.size())};
  const glm::ivec2 room = page_room(groups, options.most_side);
  glm::ivec2 used{1, 1};
  int pages = 0;
  for (Rects& waiting : groups) {
    while (!waiting.empty()) {
      if (pages == options.most_pages) {
        throw io::Error(art.sheets[art.pictures[waiting.front().id].sheet].name,
                        fmt::format("does not fit in this GPU's {} atlas pages", pages));
      }
      used = glm::max(used, fill_page(waiting, room, pages++, atlas.cells));
    }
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
