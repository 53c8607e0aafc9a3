#include "zoetrope/vat/draw/crowd_renderer.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "zoetrope/vat/draw/frame_meshes.hpp"
#include "zoetrope/vat/draw/impostors.hpp"
#include "zoetrope/vat/draw/occlusion.hpp"
#include "zoetrope/vat/draw/rings.hpp"

namespace zoetrope::vat {

namespace {

std::optional<scene::Frustum> casters_of(const scene::Frame& frame, glm::dvec2 origin_m) {
  constexpr float margin_texels = 8;  // For the filter, the receiver's offset and the LOD's error.
  if (!frame.for_camera_alone || frame.camera == nullptr) return std::nullopt;
  const scene::View camera =
      scene::Frame{.view = *frame.camera, .origin_m = frame.origin_m}.about(origin_m).view;
  return scene::Frustum(camera.clip_from_world)
      .toward_casters(frame.environment.lighting.toward_sun, margin_texels / frame.view.pixels_per_unit(1));
}

}  // namespace

struct CrowdRenderer::Parts {
  Parts(gl::Device& device, const Bake& bake)
      : model(device, bake),
        meshes(device, model),
        impostors(device, model),
        binning(impostors.clip_extents(), bake.outfit_count()),
        rings(device, bake),
        has_impostors(Impostors::suit(device) && bake.frames.empty()),
        lod_limits(bake.levels.size()) {
    if (bake.has_occluders()) occlusion.emplace(bake, model.meshes());
    if (!bake.frames.empty()) frames.emplace(device, bake);
  }

  GpuBake model;
  Meshes meshes;
  Impostors impostors;
  Binning binning;
  Rings rings;
  std::optional<Occlusion> occlusion;
  std::optional<FrameMeshes> frames;  ///< Draws in place of `meshes`.
  bool has_impostors;
  std::vector<float> lod_limits;
};

CrowdRenderer::CrowdRenderer(gl::Device& device, const Bake& bake)
    : parts_(std::make_unique<Parts>(device, bake)) {}

CrowdRenderer::~CrowdRenderer() = default;

std::span<const Run> CrowdRenderer::runs() const { return parts_->binning.bins().runs; }

void CrowdRenderer::set_uniforms(const gl::Program& program, double time_s) const {
  Clock(time_s).set_uniforms(program);
  parts_->model.set_uniforms(program);
}

void CrowdRenderer::set_count(std::size_t count) {
  parts_->binning.resize(count);
  parts_->rings.resize(count);
  parts_->meshes.reserve(parts_->binning.bins().meshes.capacity());
  if (parts_->frames) parts_->frames->reserve(parts_->binning.bins().meshes.capacity());
}

void CrowdRenderer::set(std::size_t first, std::span<const Character> characters) {
  const std::size_t count = parts_->binning.characters().size();
  if (first > count || characters.size() > count - first)
    throw std::out_of_range("CrowdRenderer::set was given characters beyond the crowd's end");
  for (const Character& character : characters) {
    parts_->binning.set(first, {character, parts_->model.bake()});
    parts_->rings.set(first++, character.highlight);
  }
}

glm::vec3 CrowdRenderer::color_of_level(int level) {
  constexpr std::array<glm::vec3, 6> colors = {glm::vec3(0.9, 0.9, 0.9), {0.1, 0.75, 0.2}, {0.95, 0.75, 0.05},
                                               {0.95, 0.25, 0.05},       {0.8, 0.05, 0.4}, {0.4, 0.1, 0.8}};
  return level == Run::impostor ? glm::vec3(0.05, 0.35, 1)
                                : colors[level == 0 ? 0 : 1 + (level - 1) % (colors.size() - 1)];
}

void CrowdRenderer::draw(const scene::Frame& shared, const CrowdOptions& asked) {
  const scene::Frame frame = shared.about(asked.origin_m);
  CrowdOptions options = asked;
  if (frame.pass == scene::Pass::shadow) options.error_px *= 2;  // A shadow's edge is three texels wide.
  Parts& parts = *parts_;
  const std::vector<Level>& lods = parts.model.bake().levels;
  for (std::size_t i = 0; i < lods.size(); ++i)
    parts.lod_limits[i] = options.levels ? options.error_px / std::max(lods[i].error, 1e-30F) : 0;
  const bool impostors = options.impostors && parts.has_impostors && options.coloring != Coloring::by_error;
  if (!parts.frames && parts.meshes.link_all(frame) && parts.has_impostors)
    parts.impostors.link_all(frame, parts.meshes);
  const scene::View& view = options.culling_view != nullptr ? *options.culling_view : frame.view;
  const Clock now(frame.time_s);
  Bins& bins =
      parts.binning.select(view, now,
                           {options.cull, parts.lod_limits, impostors ? std::min(options.error_px, 2.0F) : 0,
                            casters_of(shared, options.origin_m)});
  if (options.cull && options.occlusion && parts.occlusion)
    parts.occlusion->cull(view, now, parts.binning.characters(), bins.meshes);
  if (parts.frames) {
    parts.frames->draw(frame, parts.binning.characters(), bins.meshes);
  } else {
    parts.meshes.draw(frame, parts.binning.characters(), bins.meshes, options);
  }
  parts.impostors.draw(frame, parts.binning, parts.meshes,
                       {color_of_level(Run::impostor), options.coloring == Coloring::by_level ? 1 : 0});
  parts.rings.draw(frame, parts.binning.characters());
}

std::vector<glm::vec3> CrowdRenderer::capture(const Character& character, double time_s) {
  const PackedCharacter packed(character, parts_->model.bake());
  return parts_->frames ? parts_->frames->capture(packed, time_s) : parts_->meshes.capture(packed, time_s);
}

}  // namespace zoetrope::vat
