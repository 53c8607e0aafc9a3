// Draws a Crowd's instance data.
//
// A frame costs the CPU one test for each character that may be near, and nothing for its joints unless it is
// crossfading. Far characters stay on the GPU, and cost one test for each block of 256.
#pragma once

#include <memory>

#include "zoetrope/vat/crowd.hpp"

namespace zoetrope::vat {

/// Consecutive characters drawn at one LOD.
struct Run {
  static constexpr int impostor = -1;

  int first = 0;
  int count = 0;
  int level = 0;
};

class CrowdRenderer {
 public:
  /// The bake must outlive it.
  CrowdRenderer(gl::Device& device, const Bake& bake);
  ~CrowdRenderer();

  /// Keeps the characters that stay.
  void set_count(std::size_t count);

  /// Replaces instance data. Throws std::out_of_range beyond the crowd's end, or for a clip that the bake
  /// lacks.
  void set(std::size_t first, std::span<const Character> characters);

  void draw(const scene::Frame& shared, const CrowdOptions& options = {});

  /// What the last draw() drew.
  std::span<const Run> runs() const;

  /// Each of the bake's vertices, or of its frame's, where the shader puts it. Waits for the GPU.
  std::vector<glm::vec3> capture(const Character& character, double time_s);

  /// Sets the uniforms of crowd/character.glsl, clips.glsl, tracks.glsl and bones.glsl, for a shader of your
  /// own.
  void set_uniforms(const gl::Program& program, double time_s) const;

  /// What Coloring::by_level paints a LOD, or Run::impostor, with.
  static glm::vec3 color_of_level(int level);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace zoetrope::vat
