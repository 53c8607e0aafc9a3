// Draws a crowd of a baked model. Characters live on the GPU: a frame costs the CPU a look at each cell, and
// nothing for each character or joint.
#pragma once

#include <optional>

#include "zoetrope/vat/cells.hpp"
#include "zoetrope/vat/impostors.hpp"

namespace zoetrope::vat {

enum class Coloring { natural, by_level, by_error };

struct CrowdOptions {
  bool cull = true;
  bool levels = true;
  bool impostors = true;
  /// How far a level may stray on screen. Sprites take over below Impostors::side_px times this, up to twice
  /// that.
  float error_px = 1;
  Coloring coloring = Coloring::natural;
};

class CrowdRenderer {
 public:
  /// The bake must outlive it.
  CrowdRenderer(gl::Device& device, const Bake& bake);

  /// Forgets all characters, and makes room for this many.
  void resize(std::size_t count);

  /// Gives new orders to whole cells: `first` is a multiple of Cells::cell_size, and so is the number of
  /// characters unless they end the crowd. Throws std::out_of_range otherwise, or for a clip that the bake
  /// lacks.
  void set(std::size_t first, std::span<const Character> characters);

  void draw(const Shot& shot, const CrowdOptions& options = {});

  /// What the last draw() drew.
  std::span<const Run> runs() const { return runs_; }

  /// Each of the bake's vertices, where the shader puts it. Waits for the GPU.
  std::vector<glm::vec3> capture(const Character& character, double time_s);

  GpuBake& model() { return model_; }

  /// What Coloring::by_level paints a level, or Run::impostor, with.
  static glm::vec3 color_of_level(int level);

 private:
  void select(const scene::View& view, const CrowdOptions& options);
  void draw_meshes(const Shot& shot, Coloring coloring);
  void draw_impostors(const Shot& shot, Coloring coloring);

  gl::Device& device_;
  GpuBake model_;
  gl::Buffer characters_;
  gl::Mesh mesh_;
  std::optional<Impostors> impostors_;  ///< Made when a character is first that far away.

  Cells cells_;
  std::vector<anim::Box> clip_bounds_;
  std::vector<bool> clips_in_use_;
  bool fades_ = false;
  std::vector<float> level_limits_;
  std::vector<Run> runs_;
};

}  // namespace zoetrope::vat
