#include "zoetrope/vat/crowd_renderer.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <stdexcept>

#include "zoetrope/vat/draw/cells.hpp"
#include "zoetrope/vat/draw/impostors.hpp"

namespace zoetrope::vat {

struct CrowdRenderer::Parts {
  Parts(gl::Device& owner, const Bake& bake)
      : device(owner),
        model(owner, bake),
        characters(owner, {.dynamic = true}),
        mesh(model.mesh_with(characters)),
        lod_limits(bake.levels.size()) {
    for (const BakedClip& clip : bake.clips) clip_bounds.push_back(clip.bounds);
  }

  void select(const scene::View& view, const CrowdOptions& options);
  void draw_meshes(const scene::Frame& frame, Coloring coloring);
  void draw_impostors(const scene::Frame& frame, Coloring coloring);

  gl::Device& device;
  GpuBake model;
  gl::Buffer characters;
  gl::Mesh mesh;
  std::optional<Impostors> impostors;  ///< Made when a character is first that far away.

  Cells cells;
  std::vector<anim::Box> clip_bounds;
  std::vector<bool> clips_in_use;
  bool fades = false;
  std::vector<float> lod_limits;
  std::vector<Run> runs;
};

void CrowdRenderer::Parts::select(const scene::View& view, const CrowdOptions& options) {
  const Bake& bake = model.bake();
  for (std::size_t i = 0; i < bake.levels.size(); ++i) {
    lod_limits[i] = options.levels ? options.error_px / std::max(bake.levels[i].error, 1e-30F) : 0;
  }
  float radius = 0;
  for (std::size_t clip = 0; clip < bake.clips.size(); ++clip) {
    if (clips_in_use[clip]) radius = std::max(radius, model.sphere(clip).radius);
  }
  const bool use_impostors = options.impostors && options.coloring != Coloring::by_error && radius > 0 &&
                             Impostors::suit(device, bake);
  const float impostor_limit =
      use_impostors ? std::min(options.error_px, 2.0F) * Impostors::side_px / (2 * radius) : 0;
  cells.select(view, {options.cull, lod_limits, impostor_limit}, runs);
}

void CrowdRenderer::Parts::draw_meshes(const scene::Frame& frame, Coloring coloring) {
  const Bake& bake = model.bake();
  if (std::all_of(runs.begin(), runs.end(), [](const Run& run) { return run.level == Run::impostor; }))
    return;
  const unsigned variants = (fades ? Surfaces::fades : Surfaces::plain) |
                            (coloring != Coloring::natural ? Surfaces::inspect : Surfaces::plain);
  for (std::size_t part = 0; part < bake.levels[0].parts.size(); ++part) {
    const gl::Program& program = model.surfaces().prepare(bake.levels[0].parts[part], frame, variants);
    model.set_uniforms(program, frame.time_s);
    program.set("u_error_scale", coloring == Coloring::by_error ? 1 / std::max(bake.tolerance, 1e-30F) : 0);
    for (const Run& run : runs) {
      if (run.level == Run::impostor) continue;
      if (coloring == Coloring::by_level) program.set("u_paint", color_of_level(run.level));
      gl::Draw draw = Surfaces::draw_of(frame, bake.levels[run.level].parts[part], program, mesh);
      draw.first_instance = run.first;
      draw.instances = run.count;
      device.draw(draw);
    }
  }
}

void CrowdRenderer::Parts::draw_impostors(const scene::Frame& frame, Coloring coloring) {
  if (std::none_of(runs.begin(), runs.end(), [](const Run& run) { return run.level == Run::impostor; }))
    return;
  if (!impostors) impostors.emplace(device, model, characters);
  for (std::size_t clip = 0; clip < clips_in_use.size(); ++clip) {
    if (clips_in_use[clip]) impostors->prepare(clip);
  }
  impostors->begin(frame).set(
      "u_paint", glm::vec4(color_of_level(Run::impostor), coloring == Coloring::by_level ? 1 : 0));
  for (const Run& run : runs) {
    if (run.level == Run::impostor) impostors->draw(run.first, run.count);
  }
}

CrowdRenderer::CrowdRenderer(gl::Device& device, const Bake& bake)
    : parts_(std::make_unique<Parts>(device, bake)) {
  resize(0);
}

CrowdRenderer::~CrowdRenderer() = default;

std::span<const Run> CrowdRenderer::runs() const { return parts_->runs; }

void CrowdRenderer::set_uniforms(const gl::Program& program, double time_s) const {
  parts_->model.set_uniforms(program, time_s);
}

void CrowdRenderer::resize(std::size_t count) {
  parts_->characters.resize(count * sizeof(PackedCharacter));
  parts_->cells.resize(count);
  parts_->clips_in_use.assign(parts_->clip_bounds.size(), false);
  parts_->fades = false;
}

void CrowdRenderer::set(std::size_t first, std::span<const Character> characters) {
  const std::size_t end = first + characters.size();
  if (first % cell_size != 0 || end > parts_->cells.characters() ||
      (end % cell_size != 0 && end != parts_->cells.characters())) {
    throw std::out_of_range("CrowdRenderer::set takes whole cells within the crowd");
  }
  std::array<PackedCharacter, Cells::block_size> packed;
  for (std::size_t done = 0; done < characters.size(); done += packed.size()) {
    const std::size_t count = std::min(packed.size(), characters.size() - done);
    for (std::size_t i = 0; i < count; ++i) {
      const Character& character = characters[done + i];
      packed[i] = {character, parts_->model.bake()};
      parts_->clips_in_use[character.playing.clip] = true;
      if (character.fade_s > 0) parts_->clips_in_use[character.previous.clip] = parts_->fades = true;
    }
    parts_->characters.write((first + done) * sizeof(PackedCharacter),
                             io::bytes_of(std::span(packed).first(count)));
  }
  parts_->cells.set(first, characters, parts_->clip_bounds);
}

glm::vec3 CrowdRenderer::color_of_level(int level) {
  constexpr std::array<glm::vec3, 6> colors = {glm::vec3(0.9, 0.9, 0.9), {0.1, 0.75, 0.2}, {0.95, 0.75, 0.05},
                                               {0.95, 0.25, 0.05},       {0.8, 0.05, 0.4}, {0.4, 0.1, 0.8}};
  return level == Run::impostor ? glm::vec3(0.05, 0.35, 1)
                                : colors[level == 0 ? 0 : 1 + (level - 1) % (colors.size() - 1)];
}

void CrowdRenderer::draw(const Shot& shot, const CrowdOptions& options) {
  draw_frame({shot.view, {shot.lighting}, shot.time_s, options.origin_m}, options);
}

void CrowdRenderer::draw_frame(const scene::Frame& shared, const CrowdOptions& options) {
  const scene::Frame frame = shared.about(options.origin_m);
  parts_->select(frame.view, options);
  parts_->draw_meshes(frame, options.coloring);
  parts_->draw_impostors(frame, options.coloring);
}

std::vector<glm::vec3> CrowdRenderer::capture(const Character& character, double time_s) {
  const std::array packed = {PackedCharacter(character, parts_->model.bake())};
  const gl::Buffer buffer(parts_->device, {.contents = io::bytes_of(packed)});
  return parts_->model.surfaces().capture(parts_->model.mesh_with(buffer),
                                          parts_->model.bake().vertices.size(), Surfaces::fades,
                                          [&](const gl::Program& program) { set_uniforms(program, time_s); });
}

}  // namespace zoetrope::vat
