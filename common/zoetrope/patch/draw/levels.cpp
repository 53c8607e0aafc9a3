#include "zoetrope/patch/draw/levels.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>
#include <glm/vec4.hpp>

namespace zoetrope::patch {
namespace {

/// The uniforms of one of the shaders' two levels.
struct LevelNames {
  std::string_view scale, size, offset, texel, rect, to_base, cell_size, page, base, index, entry;
};

constexpr LevelNames fine{"u_fine.scale", "u_fine.size",    "u_fine.offset",    "u_fine.texel",
                          "u_fine.rect",  "u_fine.to_base", "u_fine.cell_size", "u_fine_page",
                          "u_fine_base",  "u_fine_index",   "u_fine.entry"};
constexpr LevelNames coarse{"u_coarse.scale", "u_coarse.size",    "u_coarse.offset",    "u_coarse.texel",
                            "u_coarse.rect",  "u_coarse.to_base", "u_coarse.cell_size", "u_coarse_page",
                            "u_coarse_base",  "u_coarse_index",   "u_coarse.entry"};

glm::vec2 texel_of(const gl::Texture& texture) { return 1.0F / glm::vec2(texture.width(), texture.height()); }

void set_level(const gl::Program& program, const LevelNames& names, const Sprite& sprite, Layout layout,
               int number, int frame) {
  const GpuLevel& level = sprite.levels()[number];
  const auto& [place, overlay] = level.frames.at(frame);
  const gl::Texture& page =
      layout != sprite.layout() ? level.unpacked : level.pages[layout == Layout::cells ? 0 : place.page];
  program.set(names.scale, std::ldexp(1.0F, -number));
  program.set(names.size, glm::vec2(level.width, level.height));
  program.set(names.offset, glm::vec2(place.x - overlay.x, place.y - overlay.y));
  program.set(names.texel, texel_of(page));
  program.set(names.page, page);

  if (layout == Layout::rectangles) {
    // From the centre of the overlay's first pixel to that of its last. An empty one's maximum is below its
    // minimum.
    const glm::vec4 edges(overlay.x, overlay.y, overlay.right(), overlay.bottom());
    const gl::Texture& base = level.pages[level.base.page];
    program.set(names.rect, edges + glm::vec4(0.5F, 0.5F, -0.5F, -0.5F));
    program.set(names.to_base,
                glm::vec4(texel_of(base), glm::vec2(level.base.x, level.base.y) * texel_of(base)));
    program.set(names.base, base);
  } else if (layout == Layout::cells) {
    program.set(names.cell_size, static_cast<float>(level.cell.size));
    program.set(names.entry, texel_of(level.index_pages[place.page]));
    program.set(names.index, level.index_pages[place.page]);
  }
}

}  // namespace

float level_of_detail(const Sprite& sprite, float scale) {
  const float level = std::round(-std::log2(scale) * 256) / 256;
  return level > 0 ? std::min(level, static_cast<float>(sprite.levels().size() - 1)) : 0;
}

void set_levels(const gl::Program& program, const Sprite& sprite, Layout layout, float detail, int frame,
                bool pixelated) {
  const int level = static_cast<int>(detail);
  const float coarse_share = detail - static_cast<float>(level);
  set_level(program, fine, sprite, layout, level, frame);
  if (coarse_share > 0) set_level(program, coarse, sprite, layout, level + 1, frame);
  program.set("u_coarse_share", coarse_share);
  program.set("u_pixelated", pixelated && detail == 0);
}

}  // namespace zoetrope::patch
