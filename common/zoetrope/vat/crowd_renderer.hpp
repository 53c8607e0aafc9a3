// Draws a crowd of a baked model, from instance data that the caller keeps. vat::Crowd is the easier way in.
//
// A frame costs the CPU one test for each character that may be near, and nothing for its joints unless it is
// crossfading. Far characters stay on the GPU, and cost one test for each block of 256.
#pragma once

#include <memory>

#include "zoetrope/gl/device.hpp"
#include "zoetrope/scene/frame.hpp"
#include "zoetrope/vat/bake.hpp"
#include "zoetrope/vat/character.hpp"
#include "zoetrope/vat/shot.hpp"

namespace zoetrope::vat {

enum class Coloring { natural, by_level, by_error };

struct CrowdOptions {
  bool cull = true;
  bool levels = true;  ///< LODs.
  bool impostors = true;
  /// How far a LOD may stray on screen. Impostors take over below 16 pixels times this at most, and 32
  /// in any case.
  float error_px = 1;
  Coloring coloring = Coloring::natural;
  /// The world's x and z that the characters' positions count from. In a large world, keep it near them.
  glm::dvec2 origin_m{};
  /// Cull and choose LODs for this view instead, to look at the result from outside. It counts from
  /// `origin_m`.
  const scene::View* culling_view = nullptr;
};

class CrowdRenderer {
 public:
  /// The bake must outlive it.
  CrowdRenderer(gl::Device& device, const Bake& bake);
  ~CrowdRenderer();

  /// Forgets all characters, and makes room for this many.
  void resize(std::size_t count);

  /// Like resize(), but keeps the characters that stay.
  void set_count(std::size_t count);

  /// Replaces instance data. Throws std::out_of_range beyond the crowd's end, or for a clip that the bake
  /// lacks.
  void set(std::size_t first, std::span<const Character> characters);

  /// A template, so that a braced list that suits both overloads means a Shot.
  template <class = void>
  void draw(const scene::Frame& frame, const CrowdOptions& options = {}) {
    draw_frame(frame, options);
  }
  void draw(const Shot& shot, const CrowdOptions& options = {});

  /// What the last draw() drew.
  std::span<const Run> runs() const;

  /// Each of the bake's vertices, where the shader puts it. Waits for the GPU.
  std::vector<glm::vec3> capture(const Character& character, double time_s);

  /// Sets the uniforms of crowd/character.glsl, clips.glsl, tracks.glsl and bones.glsl, for a shader of your
  /// own.
  void set_uniforms(const gl::Program& program, double time_s) const;

  /// What Coloring::by_level paints a LOD, or Run::impostor, with.
  static glm::vec3 color_of_level(int level);

 private:
  void draw_frame(const scene::Frame& shared, const CrowdOptions& options);

  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace zoetrope::vat
