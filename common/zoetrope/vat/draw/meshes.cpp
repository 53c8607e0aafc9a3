#include "zoetrope/vat/draw/meshes.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "zoetrope/vat/bake/texels.hpp"

namespace zoetrope::vat {
namespace {

/// Diameters on screen of a character's bounding sphere. Below the first, it changes clip halfway through a
/// crossfade, as impostors do. Between the other two, a material's maps fade in.
constexpr float least_fading_px = 32;
constexpr float least_maps_px = 64;
constexpr float full_maps_px = 128;

/// Below this diameter, a character's triangles are about as fine as the edges of the shadows on it.
constexpr float least_pixel_shadow_px = 128;

bool is_shadowed(const scene::Frame& frame) {
  return frame.pass == scene::Pass::color && frame.shadows != nullptr;
}

gl::Stream instance_stream(const gl::Buffer& buffer) {
  using gl::Scalar;
  return {buffer,
          sizeof(Instance),
          {{7, Scalar::f32, 4, offsetof(Instance, place)},
           {8, Scalar::f32, 4, offsetof(Instance, facing)},
           {9, Scalar::i32, 4, offsetof(Instance, bone_rows)},
           {10, Scalar::f32, 1, offsetof(Instance, stretch_unit)},
           {11, Scalar::f32, 3, offsetof(Instance, phases)},
           {12, Scalar::i32, 2, offsetof(Instance, clips)},
           {13, Scalar::unorm8, 4, offsetof(Instance, tint)},
           {14, Scalar::unorm8, 4, offsetof(Instance, team_color)}},
          true};
}

Instance placed(glm::vec3 position, glm::quat facing, float scale) {
  return {{position, scale}, {facing.x, facing.y, facing.z, facing.w}};
}

int leading_clip(const PackedCharacter& character, Clock now) {
  return character.share_of_previous(now) > 0.5F ? 1 : 0;
}

}  // namespace

Meshes::Meshes(gl::Device& device, const GpuBake& model)
    : device_(device),
      model_(model),
      surfaces_(device, "crowd/tuned.vert", model.bake().images),
      has_maps_(std::any_of(model.bake().levels[0].parts.begin(), model.bake().levels[0].parts.end(),
                            [](const anim::Part& part) { return !part.material.maps.is_matte(); })),
      buffer_(device, {.dynamic = true}),
      mesh_(model.mesh_with(instance_stream(buffer_))),
      batch_ends_(model.bake().levels.size() * trait_sets * model.meshes().size() * most_slabs),
      playing_(model.bake().skeleton.bones.size()),
      previous_(playing_.size()),
      blended_(playing_.size()) {
  if (!model.bake().skinning_bones.empty()) faded_texels_.reserve(std::size_t{8} * TexelGrid::width);
}

unsigned Meshes::traits_of(const PackedCharacter& character, Clock now, float size_px, bool shadowed) const {
  const Bake& bake = model_.bake();
  const auto scales = [&](int which) { return stretches(bake.clips[character.clip(which)]); };
  const float share = character.share_of_previous(now);
  const bool fades = share > 0 && share < 1 && size_px > least_fading_px;
  const bool stretch = fades ? scales(0) || scales(1) : scales(leading_clip(character, now));
  return (fades ? fading : 0U) | (stretch ? stretching : 0U) |
         (has_maps_ && size_px > least_maps_px ? showing_maps : 0U) |
         (shadowed && size_px < least_pixel_shadow_px ? vertex_shadows : 0U);
}

unsigned Meshes::variants_of(unsigned traits) const {
  unsigned variants = model_.variants();
  if ((traits & fading) != 0 && (variants & Surfaces::tracks) != 0) variants |= Surfaces::fades;
  if ((traits & stretching) != 0) variants |= Surfaces::stretch;
  if ((traits & vertex_shadows) != 0) variants |= Surfaces::vertex_shadow;
  return (traits & showing_maps) != 0 ? variants : variants | Surfaces::distant;
}

void Meshes::play(Instance& instance, int clip, float phase) const {
  const Bake& bake = model_.bake();
  const BoneRows& bones = bake.clips[clip].bones;
  const RowBlend at = bone_rows_at(bake.clips[clip], phase * bake.clips[clip].duration_s);
  const auto row_texels = static_cast<int>(bake.skinning_bones.size() * bones.texels_in_bone());
  const int first = model_.first_bone_texel(clip) + at.row * row_texels;
  instance.bone_rows = {first, at.blend > 0 ? first + row_texels : first};
  instance.bone_blend = at.blend;
  instance.translation_unit = bones.translation_unit;
  instance.stretch_unit = bones.stretch_unit;
  instance.phases.x = phase;
  instance.clips.x = clip;
}

void Meshes::crossfade_bones(Instance& instance, bool scales) {
  const Bake& bake = model_.bake();
  for (int which = 0; which < 2; ++which) {
    const BakedClip& clip = bake.clips[instance.clips[which]];
    bones_at(bake.skeleton, clip, instance.phases[which] * clip.duration_s,
             which == 0 ? playing_ : previous_);
  }
  crossfade(bake.skeleton, playing_, previous_, instance.phases.z, blended_);

  BoneRows row{.translation_unit = 1e-30F};
  for (const std::uint16_t bone : bake.skinning_bones) {
    row.translation_unit = std::max(row.translation_unit, translation_unit_for(blended_[bone]));
    if (scales) row.stretch_unit = std::max({row.stretch_unit, stretch_unit_for(blended_[bone]), 1e-30F});
  }
  instance.bone_rows = glm::ivec2(static_cast<int>(faded_texels_.size()));
  instance.translation_unit = row.translation_unit;
  instance.stretch_unit = row.stretch_unit;
  for (const std::uint16_t bone : bake.skinning_bones) {
    const std::size_t at = faded_texels_.size();
    faded_texels_.resize(at + row.texels_in_bone());
    encode(blended_[bone], row, nullptr, &faded_texels_[at]);
  }
}

Instance Meshes::instance_of(const PackedCharacter& character, Clock now, unsigned traits, float size_px) {
  const Bake& bake = model_.bake();
  const float along = character.along(now);
  Instance instance = placed(character.position(along), character.facing(along), character.scale());
  instance.team_color = character.team_color;
  instance.tint = character.tint;
  instance.tint.a = static_cast<std::uint8_t>(255 * glm::smoothstep(least_maps_px, full_maps_px, size_px));
  const int which = (traits & fading) != 0 ? 0 : leading_clip(character, now);
  play(instance, character.clip(which), character.phase(which, now, bake));
  if ((traits & fading) == 0) return instance;

  instance.clips.y = character.clip(1);
  instance.phases.y = character.phase(1, now, bake);
  instance.phases.z = character.share_of_previous(now);
  if (!bake.skinning_bones.empty()) crossfade_bones(instance, (traits & stretching) != 0);
  return instance;
}

void Meshes::upload() {
  buffer_.replace(io::bytes_of(instances_));
  if (faded_texels_.empty()) return;
  constexpr int width = TexelGrid::width;
  constexpr int layer_lines = 8;
  constexpr std::size_t layer_texels = std::size_t{width} * layer_lines;
  const auto lines = static_cast<int>((faded_texels_.size() + width - 1) / width);
  faded_texels_.resize(std::size_t{width} * lines);
  const int layers = (lines + layer_lines - 1) / layer_lines;
  if (layers > faded_bones_.layers()) {
    faded_bones_ = gl::Texture(device_, {.width = width,
                                         .height = layer_lines,
                                         .layers = static_cast<int>(std::bit_ceil<unsigned>(layers)),
                                         .format = gl::Format::rgba32ui});
  }
  for (int layer = 0; layer < layers; ++layer) {
    faded_bones_.write({0, 0, width, std::min(lines - layer * layer_lines, layer_lines)},
                       io::bytes_of(std::span(faded_texels_).subspan(layer * layer_texels)), layer);
  }
  faded_texels_.clear();
}

void Meshes::set_uniforms(const gl::Program& program, unsigned traits) const {
  model_.set_uniforms(program);
  if ((traits & fading) == 0 || model_.bake().skinning_bones.empty()) return;
  program.set("u_bones", faded_bones_);
  program.set("u_bones_height_shift", std::countr_zero<unsigned>(faded_bones_.height()));
}

bool Meshes::link_all(const scene::Frame& frame) {
  if (!surfaces_.meets_new_kind(frame)) return false;
  const std::vector<BakedClip>& clips = model_.bake().clips;
  const auto stretched =
      std::count_if(clips.begin(), clips.end(), [&](const BakedClip& clip) { return stretches(clip); });
  for (unsigned traits = 0; traits < trait_sets; ++traits) {
    if (stretched == ((traits & stretching) != 0 ? 0 : std::ssize(clips))) continue;
    for (const SlabbedMesh& outfit : model_.meshes()) {
      for (const SlabbedLod& lod : outfit.lods) {
        for (const SlabbedPart& one : lod.parts) surfaces_.link(one.part, frame, variants_of(traits));
      }
    }
  }
  return true;
}

void Meshes::link_views(std::size_t outfit, std::size_t lod, unsigned variant, int clip) {
  const unsigned traits = stretches(model_.bake().clips[clip]) ? stretching : 0U;
  for (const SlabbedPart& one : model_.meshes()[outfit].lods[lod].parts)
    surfaces_.link(one.part, {}, variants_of(traits) | variant);
}

void Meshes::draw(const scene::Frame& frame, std::span<const PackedCharacter> characters,
                  std::span<const MeshChoice> choices, const CrowdOptions& options) {
  if (choices.empty()) return;
  const Clock now(frame.time_s);
  const std::span<const SlabbedMesh> outfits = model_.meshes();
  const auto each_choice = [&](auto visit) {
    // As many crossfades as fill the least array texture that a device has.
    std::size_t fades_left = std::size_t{TexelGrid::width} * 8 * TexelGrid::most_layers /
                             (2 * model_.bake().skinning_bones.size() + 1);
    for (const MeshChoice& choice : choices) {
      const int outfit = characters[choice.character].outfit();
      if (choice.hidden_slabs == static_cast<int>(outfits[outfit].lods[choice.lod].slabs)) continue;
      const float size_px = choice.size_px / options.error_px;
      const unsigned traits =
          traits_of(characters[choice.character], now, fades_left > 0 ? size_px : 0, is_shadowed(frame));
      fades_left -= traits & fading;
      visit(characters[choice.character],
            batch_ends_[((choice.lod * trait_sets + traits) * outfits.size() + outfit) * most_slabs +
                        choice.hidden_slabs],
            traits, size_px);
    }
  };
  std::fill(batch_ends_.begin(), batch_ends_.end(), 0);
  each_choice([](const PackedCharacter&, int& count, unsigned, float) { ++count; });
  instances_.resize(std::reduce(batch_ends_.begin(), batch_ends_.end()));
  std::exclusive_scan(batch_ends_.begin(), batch_ends_.end(), batch_ends_.begin(), 0);
  each_choice([&](const PackedCharacter& character, int& end, unsigned traits, float size_px) {
    instances_[end++] = instance_of(character, now, traits, size_px);
  });
  upload();

  const unsigned inspect = options.coloring != Coloring::natural ? Surfaces::inspect | Surfaces::distant : 0U;
  const auto start_of = [&](std::size_t batch) { return batch == 0 ? 0 : batch_ends_[batch - 1]; };
  for (std::size_t group = 0; group < batch_ends_.size() / most_slabs; ++group) {
    if (start_of(group * most_slabs) == start_of((group + 1) * most_slabs)) continue;
    const std::size_t outfit = group % outfits.size();
    const unsigned traits = group / outfits.size() % trait_sets;
    const std::size_t level = group / outfits.size() / trait_sets;
    const SlabbedLod& lod = outfits[outfit].lods[level];
    for (const auto& [part, ends] : lod.parts) {
      const gl::Program& program = surfaces_.prepare(part, frame, variants_of(traits) | inspect);
      set_uniforms(program, traits);
      program.set("u_error_scale",
                  options.coloring == Coloring::by_error ? 1 / std::max(model_.bake().tolerance, 1e-30F) : 0);
      program.set("u_paint", CrowdRenderer::color_of_level(static_cast<int>(level)));
      gl::Draw draw = Surfaces::draw_of(frame, part, program, mesh_);
      draw.first += model_.first_index(outfit);
      for (std::size_t hidden = 0; hidden < lod.slabs; ++hidden) {
        draw.count = static_cast<int>(ends[lod.slabs - hidden]);
        draw.first_instance = start_of(group * most_slabs + hidden);
        draw.instances = batch_ends_[group * most_slabs + hidden] - draw.first_instance;
        device_.draw(draw);
      }
    }
  }
}

void Meshes::draw_views(const scene::Frame& frame, std::size_t outfit, std::size_t lod, unsigned variant,
                        Moment moment, std::span<const anim::Transform> views) {
  const BakedClip& clip = model_.bake().clips[moment.clip];
  instances_.clear();
  for (const anim::Transform& view : views)
    play(instances_.emplace_back(placed(view.translation, view.rotation, view.scale.x)), moment.clip,
         clip.duration_s > 0 ? moment.time_s / clip.duration_s : 0);
  upload();
  for (const auto& [part, ends] : model_.meshes()[outfit].lods[lod].parts) {
    const gl::Program& program =
        surfaces_.prepare(part, frame, variants_of(stretches(clip) ? stretching : 0U) | variant);
    set_uniforms(program, 0);
    gl::Draw draw = Surfaces::draw_of(frame, part, program, mesh_, variant);
    draw.first += model_.first_index(outfit);
    draw.instances = static_cast<int>(views.size());
    device_.draw(draw);
  }
}

std::vector<glm::vec3> Meshes::capture(const PackedCharacter& character, double time_s) {
  const Clock now(time_s);
  const unsigned traits = traits_of(character, now, full_maps_px, false);
  instances_.assign(1, instance_of(character, now, traits, full_maps_px));
  upload();
  return surfaces_.capture(mesh_, model_.bake().vertices.size(), variants_of(traits),
                           [&](const gl::Program& program) { set_uniforms(program, traits); });
}

}  // namespace zoetrope::vat
