#include "zoetrope/patch/renderer.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include "zoetrope/gl/device.hpp"
#include "zoetrope/gl/target.hpp"

namespace zoetrope::patch {

std::span<const io::EmbeddedFile> shader_files();
const gl::LinkedShaders linked_shaders(shader_files());

namespace {

/// The uniforms of one of the shaders' two levels.
struct LevelNames {
  std::string_view scale, size, offset, texel, rect, to_base, cell_size, page, base, index;
};

constexpr LevelNames fine{"u_fine.scale", "u_fine.size",    "u_fine.offset",    "u_fine.texel",
                          "u_fine.rect",  "u_fine.to_base", "u_fine.cell_size", "u_fine_page",
                          "u_fine_base",  "u_fine_index"};
constexpr LevelNames coarse{"u_coarse.scale", "u_coarse.size",    "u_coarse.offset",    "u_coarse.texel",
                            "u_coarse.rect",  "u_coarse.to_base", "u_coarse.cell_size", "u_coarse_page",
                            "u_coarse_base",  "u_coarse_index"};

glm::vec2 texel_of(const gl::Texture& texture) { return 1.0F / glm::vec2(texture.width(), texture.height()); }

void set_level(const gl::Program& program, const LevelNames& names, const Sprite& sprite, int number,
               int frame) {
  const Sprite::Level& level = sprite.levels()[number];
  const auto& [place, overlay] = level.frames[frame];
  const gl::Texture& page = level.pages[sprite.layout() == Layout::cells ? 0 : place.page];
  program.set(names.scale, std::ldexp(1.0F, -number));
  program.set(names.size, glm::vec2(level.width, level.height));
  program.set(names.offset, glm::vec2(place.x - overlay.x, place.y - overlay.y));
  program.set(names.texel, texel_of(page));
  program.set(names.page, page);

  if (sprite.layout() == Layout::rectangles) {
    // From the centre of the overlay's first pixel to that of its last. An empty one's maximum is below its
    // minimum.
    const glm::vec4 edges(overlay.x, overlay.y, overlay.right(), overlay.bottom());
    const gl::Texture& base = level.pages[level.base.page];
    program.set(names.rect, edges + glm::vec4(0.5F, 0.5F, -0.5F, -0.5F));
    program.set(names.to_base,
                glm::vec4(texel_of(base), glm::vec2(level.base.x, level.base.y) * texel_of(base)));
    program.set(names.base, base);
  } else if (sprite.layout() == Layout::cells) {
    program.set(names.cell_size, static_cast<float>(level.cell.size));
    program.set(names.index, level.index_pages[place.page]);
  }
}

/// The transform is affine, so the whole quad has one level of detail. It comes in 256ths, as on a GPU.
float level_of_detail(const Sprite& sprite, const glm::mat3& transform) {
  const float scale = std::min(glm::length(glm::vec2(transform[0])), glm::length(glm::vec2(transform[1])));
  const float level = std::round(-std::log2(scale) * 256) / 256;
  return level > 0 ? std::min(level, static_cast<float>(sprite.levels().size() - 1)) : 0;
}

}  // namespace

glm::mat3 Placement::pose(glm::vec2 pivot, glm::vec2 position, float scale, float clockwise_rad) {
  const glm::vec2 across = glm::vec2(std::cos(clockwise_rad), std::sin(clockwise_rad)) * scale;
  const glm::vec2 down(-across.y, across.x);
  return {glm::vec3(across, 0), glm::vec3(down, 0),
          glm::vec3(position - across * pivot.x - down * pivot.y, 1)};
}

glm::mat3 Placement::to_clip() const {
  return glm::mat3(2 / viewport_size.x, 0, 0, 0, -2 / viewport_size.y, 0, -1, 1, 1) * transform;
}

const gl::Program& Renderer::program_for(const Sprite& sprite, bool between_levels) {
  constexpr std::array fragments{"patch/plain.frag", "patch/classic.frag", "patch/tuned.frag"};
  const auto layout = static_cast<std::size_t>(sprite.layout());
  const bool borderless = sprite.layout() == Layout::cells && sprite.levels()[0].cell.border == 0;
  std::optional<gl::Program>& program =
      programs_[borderless ? fragments.size() : layout][between_levels ? 1 : 0];
  if (!program) {
    gl::ProgramOptions options{.vertex = "patch/quad.vert", .fragment = fragments[layout]};
    if (borderless) options.defines.emplace_back("BORDERLESS");
    if (between_levels) options.defines.emplace_back("BETWEEN_LEVELS");
    program.emplace(device_, std::move(options));
  }
  return *program;
}

void Renderer::draw(const Sprite& sprite, int frame, const Placement& placement) {
  const float detail = level_of_detail(sprite, placement.transform);
  const int level = static_cast<int>(detail);
  const float coarse_share = detail - static_cast<float>(level);

  const gl::Program& program = program_for(sprite, coarse_share > 0);
  set_level(program, fine, sprite, level, frame);
  if (coarse_share > 0) set_level(program, coarse, sprite, level + 1, frame);
  program.set("u_coarse_share", coarse_share);
  program.set("u_pixelated", placement.pixelated && detail == 0);
  program.set("u_area", glm::vec4(0, 0, sprite.width(), sprite.height()));
  program.set("u_to_clip", placement.to_clip());
  program.set("u_color", placement.color);
  device_.draw({.program = program,
                .mesh = quad_.mesh(),
                .state = {.blend = gl::Blend::premultiplied},
                .primitive = gl::Primitive::triangle_strip,
                .count = gl::Quad::count});
}

// In tiles, because a picture in cells may be larger than any target.
io::Image Renderer::read_back(const Sprite& sprite, int frame) {
  const int side = gl::Limits().texture_side;
  const gl::Target target(
      device_, {.width = std::min(side, sprite.width()), .height = std::min(side, sprite.height())});
  io::Image image(sprite.width(), sprite.height());
  for (int y = 0; y < image.height; y += side) {
    for (int x = 0; x < image.width; x += side) {
      const gl::Pass pass(device_, {.target = &target, .clear_color = glm::vec4(0)});
      // Pixelated, so that rounding in a large quad's coordinates cannot blend neighbours in.
      draw(sprite, frame,
           {.viewport_size = {target.width(), target.height()},
            .transform = Placement::pose({x, y}, {0, 0}, 1),
            .pixelated = true});
      const io::Image tile = target.read();
      paste(tile, bounds(tile), image, x, y);
    }
  }
  return image;
}

}  // namespace zoetrope::patch
