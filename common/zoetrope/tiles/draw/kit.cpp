#include "zoetrope/tiles/draw/kit.hpp"

#include <cstddef>

#include "zoetrope/tiles/draw/shaders.hpp"

namespace zoetrope::tiles {

namespace {

/// Sprites bring their layer's tint in their vertices.
glm::vec4 tint_of(Shader shader, const LayerDraw& layer_draw) {
  return shader >= Shader::sprite ? glm::vec4(1) : layer_draw.tint();
}

}  // namespace

Resources::Resources(gl::Device& device) : device_(device), indices_(Quads::make_indices(device)) {
  device.shaders().add(shader_files());
}

std::shared_ptr<GpuArt> Resources::art_for(const Art& art, bool opaque_apart) {
  if (!is_shared) return std::make_shared<GpuArt>(device_, art, opaque_apart);
  const std::uint64_t digest = digest_of(art) + (opaque_apart ? 1 : 0);
  std::erase_if(arts_, [](const auto& known) { return known.second.expired(); });
  std::shared_ptr<GpuArt> found = arts_[digest].lock();
  if (!found) arts_[digest] = found = std::make_shared<GpuArt>(device_, art, opaque_apart);
  return last_art_ = found;
}

const gl::Program& Resources::program(Shader shader, const LayerDraw& layer_draw) {
  const auto index = static_cast<std::size_t>(shader);
  const auto variant = [&](bool is_minified, bool is_tinted) -> const gl::Program& {
    std::optional<gl::Program>& program =
        programs_[index][int{layer_draw.smooth} + 2 * int{is_minified} + 4 * int{is_tinted}];
    if (program) return *program;
    const std::string path =
        std::string("parallax/") + std::array{"tile", "window", "window", "sprite", "sprite"}[index];
    gl::ProgramOptions options{.vertex = path + ".vert", .fragment = path + ".frag", .in_background = true};
    if (layer_draw.smooth) options.defines.emplace_back("SMOOTH");
    if (is_minified) options.defines.emplace_back("MINIFIED");
    if (is_tinted) options.defines.emplace_back("TINTED");
    if (shader == Shader::animated_window) options.defines.emplace_back("ANIMATED");
    if (shader == Shader::sprite_or_actor) options.defines.emplace_back("ACTORS");
    return program.emplace(device_, std::move(options));
  };
  for (int bits = 0; bits < 4; ++bits) variant((bits & 1) != 0, (bits & 2) != 0);
  return variant(layer_draw.mip_level > 0,
                 layer_draw.overdraw || tint_of(shader, layer_draw) != glm::vec4(1));
}

const gl::Program& Kit::prepare(Shader shader, const LayerDraw& layer_draw) {
  const gl::Program& program = resources_->program(shader, layer_draw);
  // Red fills first, then green, then blue: more layers of paint glow hotter.
  const glm::vec4 heat{0.3F, 0.15F, 0.07F, 0};
  program.set("u_tint", layer_draw.overdraw ? glm::vec4(0) : tint_of(shader, layer_draw));
  program.set("u_heat", layer_draw.overdraw ? heat : glm::vec4(0));
  program.set("u_view_px", layer_draw.screen.size_px);
  program.set("u_phase", layer_draw.screen.phase);
  program.set("u_step", layer_draw.screen.step);
  program.set("u_mip_level", layer_draw.mip_level);
  art_->bind(program, layer_draw.mip_level > 0);
  return program;
}

Quads::Layout TileVertex::layout(bool dynamic) {
  return {sizeof(TileVertex),
          {{0, gl::Scalar::i32, 2, offsetof(TileVertex, anchor)},
           {1, gl::Scalar::u32, 1, offsetof(TileVertex, tile)}},
          dynamic};
}

void place_batch(const gl::Program& program, const LayerDraw& layer_draw, Point corner_px) {
  program.set("u_batch_corner", glm::ivec2(corner_px - layer_draw.screen.origin));
  program.set("u_trims", layer_draw.skips && layer_draw.mip_level == 0);
  program.set("u_hexagonal", layer_draw.layer.tiling.grid.orientation == Orientation::hexagonal);
}

}  // namespace zoetrope::tiles
