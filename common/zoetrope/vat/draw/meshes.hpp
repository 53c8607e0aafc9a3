// Draws characters as meshes: one instanced draw for each LOD, outfit, set of shader switches and count of
// slabs in use.
#pragma once

#include "zoetrope/vat/bake/baked_pose.hpp"
#include "zoetrope/vat/draw/crowd_renderer.hpp"
#include "zoetrope/vat/draw/gpu_bake.hpp"

namespace zoetrope::vat {

/// A model in one pose and place: the instance inputs of shaders/crowd/tuned.vert.
struct Instance {
  glm::vec4 place{};  ///< Position and scale.
  glm::vec4 facing{};
  glm::ivec2 bone_rows{};  ///< The first texel of each.
  float bone_blend = 0;
  float translation_unit = 0;
  float stretch_unit = 0;
  glm::vec3 phases{};  ///< Of the playing clip and the previous one, and the share of that.
  glm::ivec2 clips{};
  glm::u8vec4 tint{127, 127, 127, 0};  ///< Alpha is how far the material's maps show.
  glm::u8vec4 team_color{};
};

class Meshes {
 public:
  Meshes(gl::Device& device, const GpuBake& model);

  void reserve(std::size_t characters) { instances_.reserve(characters); }

  /// At the first frame of each kind, starts linking all that draw() may need for it, and returns true.
  bool link_all(const scene::Frame& frame);

  /// Starts linking what draw_views() will need.
  void link_views(std::size_t outfit, std::size_t lod, unsigned variant, int clip);

  void draw(const scene::Frame& frame, std::span<const PackedCharacter> characters,
            std::span<const MeshChoice> choices, const CrowdOptions& options);

  /// Draws one pose once for each evenly scaled transform, into an impostor atlas.
  void draw_views(const scene::Frame& frame, std::size_t outfit, std::size_t lod, unsigned variant,
                  Moment moment, std::span<const anim::Transform> views);

  /// Each of the bake's vertices, where the shader puts it. Waits for the GPU.
  std::vector<glm::vec3> capture(const PackedCharacter& character, double time_s);

 private:
  /// What sets a batch apart, beside its LOD.
  enum Trait : unsigned { fading = 1, stretching = 2, showing_maps = 4, vertex_shadows = 8, trait_sets = 16 };

  bool stretches(const BakedClip& clip) const {
    return !model_.bake().skinning_bones.empty() && clip.bones.stretches();
  }
  unsigned traits_of(const PackedCharacter& character, Clock now, float size_px, bool shadowed) const;
  unsigned variants_of(unsigned traits) const;
  void play(Instance& instance, int clip, float phase) const;
  void crossfade_bones(Instance& instance, bool scales);
  Instance instance_of(const PackedCharacter& character, Clock now, unsigned traits, float size_px);
  void upload();
  void set_uniforms(const gl::Program& program, unsigned traits) const;

  gl::Device& device_;
  const GpuBake& model_;
  Surfaces surfaces_;
  bool has_maps_;
  gl::Buffer buffer_;
  gl::Mesh mesh_;
  std::vector<Instance> instances_;
  std::vector<int> batch_ends_;

  /// The bones of crossfading characters are blended on the CPU, into a row of their own for this frame.
  std::vector<BonePose> playing_, previous_, blended_;
  std::vector<glm::uvec4> faded_texels_;
  gl::Texture faded_bones_;
};

}  // namespace zoetrope::vat
