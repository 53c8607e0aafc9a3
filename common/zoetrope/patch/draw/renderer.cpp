#include "zoetrope/patch/renderer.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include "zoetrope/gl/device.hpp"
#include "zoetrope/gl/target.hpp"
#include "zoetrope/patch/draw/levels.hpp"

namespace zoetrope::patch {

std::span<const io::EmbeddedFile> shader_files();
const gl::LinkedShaders linked_shaders(shader_files());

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
  // The transform is affine, so the whole quad has one level of detail.
  const glm::mat3& transform = placement.transform;
  const float detail = level_of_detail(
      sprite, std::min(glm::length(glm::vec2(transform[0])), glm::length(glm::vec2(transform[1]))));
  const gl::Program& program = program_for(sprite, detail != std::floor(detail));
  set_levels(program, sprite, detail, frame, placement.pixelated);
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
