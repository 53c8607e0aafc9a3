#include "zoetrope/vat/crowd_renderer.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace zoetrope::vat {

CrowdRenderer::CrowdRenderer(gl::Device& device, const Bake& bake)
    : device_(device), model_(device, bake), level_limits_(bake.levels.size()) {
  for (const BakedClip& clip : bake.clips) clip_bounds_.push_back(clip.bounds);
  characters_ = gl::Buffer(device, {.dynamic = true});
  mesh_ = model_.mesh_with(characters_);
  resize(0);
}

void CrowdRenderer::resize(std::size_t count) {
  characters_.resize(count * sizeof(PackedCharacter));
  cells_.resize(count);
  clips_in_use_.assign(clip_bounds_.size(), false);
  fades_ = false;
}

void CrowdRenderer::set(std::size_t first, std::span<const Character> characters) {
  const std::size_t end = first + characters.size();
  if (first % Cells::cell_size != 0 || end > cells_.characters() ||
      (end % Cells::cell_size != 0 && end != cells_.characters())) {
    throw std::out_of_range("CrowdRenderer::set takes whole cells within the crowd");
  }
  std::array<PackedCharacter, Cells::block_size> packed;
  for (std::size_t done = 0; done < characters.size(); done += packed.size()) {
    const std::size_t count = std::min(packed.size(), characters.size() - done);
    for (std::size_t i = 0; i < count; ++i) {
      const Character& character = characters[done + i];
      packed[i] = {character, model_.bake()};
      clips_in_use_[character.playing.clip] = true;
      if (character.fade_s > 0) clips_in_use_[character.previous.clip] = fades_ = true;
    }
    characters_.write((first + done) * sizeof(PackedCharacter), io::bytes_of(std::span(packed).first(count)));
  }
  cells_.set(first, characters, clip_bounds_);
}

void CrowdRenderer::select(const scene::View& view, const CrowdOptions& options) {
  const Bake& bake = model_.bake();
  for (std::size_t i = 0; i < bake.levels.size(); ++i) {
    level_limits_[i] = options.levels ? options.error_px / std::max(bake.levels[i].error, 1e-30F) : 0;
  }
  float radius = 0;
  for (std::size_t clip = 0; clip < bake.clips.size(); ++clip) {
    if (clips_in_use_[clip]) radius = std::max(radius, model_.sphere(clip).radius);
  }
  const bool sprites = options.impostors && options.coloring != Coloring::by_error && radius > 0 &&
                       Impostors::suit(device_, bake);
  const float sprite_limit =
      sprites ? std::min(options.error_px, 2.0F) * Impostors::side_px / (2 * radius) : 0;
  cells_.select(view, {options.cull, level_limits_, sprite_limit}, runs_);
}

glm::vec3 CrowdRenderer::color_of_level(int level) {
  constexpr std::array<glm::vec3, 6> colors = {glm::vec3(0.9, 0.9, 0.9), {0.1, 0.75, 0.2}, {0.95, 0.75, 0.05},
                                               {0.95, 0.25, 0.05},       {0.8, 0.05, 0.4}, {0.4, 0.1, 0.8}};
  return level == Run::impostor ? glm::vec3(0.05, 0.35, 1)
                                : colors[level == 0 ? 0 : 1 + (level - 1) % (colors.size() - 1)];
}

void CrowdRenderer::draw_meshes(const Shot& shot, Coloring coloring) {
  const Bake& bake = model_.bake();
  if (std::all_of(runs_.begin(), runs_.end(), [](const Run& run) { return run.level == Run::impostor; }))
    return;
  const unsigned variants = (fades_ ? Surfaces::fades : Surfaces::plain) |
                            (coloring != Coloring::natural ? Surfaces::inspect : Surfaces::plain);
  for (std::size_t part = 0; part < bake.levels[0].parts.size(); ++part) {
    const gl::Program& program = model_.surfaces().prepare(bake.levels[0].parts[part], shot, variants);
    model_.set_uniforms(program, shot.time_s);
    program.set("u_error_scale", coloring == Coloring::by_error ? 1 / std::max(bake.tolerance, 1e-30F) : 0);
    for (const Run& run : runs_) {
      if (run.level == Run::impostor) continue;
      if (coloring == Coloring::by_level) program.set("u_paint", color_of_level(run.level));
      gl::Draw draw = Surfaces::draw_of(bake.levels[run.level].parts[part], program, mesh_);
      draw.first_instance = run.first;
      draw.instances = run.count;
      device_.draw(draw);
    }
  }
}

void CrowdRenderer::draw_impostors(const Shot& shot, Coloring coloring) {
  if (std::none_of(runs_.begin(), runs_.end(), [](const Run& run) { return run.level == Run::impostor; }))
    return;
  if (!impostors_) impostors_.emplace(device_, model_, characters_);
  for (std::size_t clip = 0; clip < clips_in_use_.size(); ++clip) {
    if (clips_in_use_[clip]) impostors_->prepare(clip);
  }
  impostors_->begin(shot);
  impostors_->program().set("u_paint",
                            glm::vec4(color_of_level(Run::impostor), coloring == Coloring::by_level ? 1 : 0));
  for (const Run& run : runs_) {
    if (run.level == Run::impostor) impostors_->draw(run.first, run.count);
  }
}

void CrowdRenderer::draw(const Shot& shot, const CrowdOptions& options) {
  select(shot.view, options);
  draw_meshes(shot, options.coloring);
  draw_impostors(shot, options.coloring);
}

std::vector<glm::vec3> CrowdRenderer::capture(const Character& character, double time_s) {
  const std::array packed = {PackedCharacter(character, model_.bake())};
  const gl::Buffer buffer(device_, {.contents = io::bytes_of(packed)});
  return model_.surfaces().capture(model_.mesh_with(buffer), model_.bake().vertices.size(), Surfaces::fades,
                                   [&](const gl::Program& program) { model_.set_uniforms(program, time_s); });
}

}  // namespace zoetrope::vat
