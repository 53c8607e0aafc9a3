#include "zoetrope/patch/draw/levels.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>
#include <glm/vec4.hpp>

namespace zoetrope::patch {
namespace {

/// The uniforms of one of the shaders' two levels.
struct LevelNames {
  std::string_view level, pages, index;
};

glm::vec2 texel_of(const gl::Texture& texture) { return 1.0F / glm::vec2(texture.width(), texture.height()); }

void set_level(const gl::Program& program, const LevelNames& names, const Sprite& sprite, bool unpacked,
               int number) {
  const GpuLevel& level = sprite.levels()[number];
  const gl::Texture& pages = unpacked ? level.unpacked : level.pages;
  const bool has_cells = sprite.layout() == Layout::cells;
  const std::array<glm::vec4, 2> values{
      glm::vec4(level.width, level.height, std::ldexp(1.0F, -number),
                has_cells ? level.cell.size : level.base.page),
      glm::vec4(texel_of(pages),
                has_cells ? texel_of(level.index_pages) : glm::vec2(level.base.x, level.base.y))};
  program.set(names.level, values);
  program.set(names.pages, pages);
  if (has_cells) program.set(names.index, level.index_pages);
}

}  // namespace

float level_of_detail(const Sprite& sprite, float scale) {
  const float level = std::round(-std::log2(scale) * 256) / 256;
  return level > 0 ? std::min(level, static_cast<float>(sprite.levels().size() - 1)) : 0;
}

void set_levels(const gl::Program& program, const Sprite& sprite, bool unpacked, float detail,
                bool pixelated) {
  const int level = static_cast<int>(detail);
  const float coarse_share = detail - static_cast<float>(level);
  set_level(program, {"u_fine", "u_fine_pages", "u_fine_index"}, sprite, unpacked, level);
  if (coarse_share > 0)
    set_level(program, {"u_coarse", "u_coarse_pages", "u_coarse_index"}, sprite, unpacked, level + 1);
  program.set("u_coarse_share", coarse_share);
  program.set("u_pixelated", pixelated && detail == 0);
}

}  // namespace zoetrope::patch
