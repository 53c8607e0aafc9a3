#include "zoetrope/tiles/draw/kit.hpp"

#include <cstddef>

namespace zoetrope::tiles {

std::span<const io::EmbeddedFile> shader_files();
const gl::LinkedShaders linked_shaders(shader_files());

Lens::Lens(const Scene& scene, const View& view, const PullBack& pull_back)
    : origin_(scene.parallax_origin), shift_px_(pull_back.shift_px), view_(view) {
  view_.zoom = std::clamp(view.zoom, least_zoom(scene, view.size_px), most_zoom);
  screen_ = view_;
  screen_.zoom *= std::clamp(pull_back.scale, 0.55, 1.0);
}

Kit::Kit(gl::Device& device, const Art& art, bool opaque_apart)
    : device_(device), art_(device, art, opaque_apart), indices_(Quads::make_indices(device)) {}

const gl::Program& Kit::prepare(Shader shader, const LayerDraw& layer_draw) {
  const auto index = static_cast<std::size_t>(shader);
  std::optional<gl::Program>& program = programs_[index][layer_draw.smooth ? 1 : 0];
  if (!program) {
    const std::string path =
        std::string("parallax/") + std::array{"tile", "window", "window", "sprite"}[index];
    gl::ProgramOptions options{.vertex = path + ".vert", .fragment = path + ".frag"};
    if (layer_draw.smooth) options.defines.emplace_back("SMOOTH");
    if (shader == Shader::animated_window) options.defines.emplace_back("ANIMATED");
    program.emplace(device_, std::move(options));
  }

  // Red fills first, then green, then blue: more layers of paint glow hotter.
  const glm::vec4 heat{0.3F, 0.15F, 0.07F, 0};
  const glm::vec4 tint = layer_draw.layer.tint;
  program->set("u_tint", layer_draw.overdraw ? glm::vec4(0) : glm::vec4(tint.r, tint.g, tint.b, 1) * tint.a);
  program->set("u_heat", layer_draw.overdraw ? heat : glm::vec4(0));
  program->set("u_view_px", layer_draw.screen.size_px);
  program->set("u_phase", layer_draw.screen.phase);
  program->set("u_step", layer_draw.screen.step);
  art_.bind(*program);
  return *program;
}

Quads::Layout TileVertex::layout(bool dynamic) {
  return {sizeof(TileVertex),
          {{0, gl::Scalar::i32, 2, offsetof(TileVertex, anchor)},
           {1, gl::Scalar::u32, 1, offsetof(TileVertex, tile)}},
          dynamic};
}

void place_batch(const gl::Program& program, const LayerDraw& layer_draw, Point corner_px) {
  program.set("u_batch_corner", glm::ivec2(corner_px - layer_draw.screen.origin));
  program.set("u_hexagonal", layer_draw.layer.tiling.grid.orientation == Orientation::hexagonal);
}

}  // namespace zoetrope::tiles
