// Culling and the choice of LODs for a crowd, by cells of consecutive characters rather than one by one.
#pragma once

#include "zoetrope/anim/model.hpp"
#include "zoetrope/scene/camera.hpp"
#include "zoetrope/vat/character.hpp"

namespace zoetrope::vat {

struct Selection {
  bool cull = true;
  /// For each LOD, the most pixels that a unit of the model may cover; falling. LOD 0 serves any size.
  std::span<const float> lod_limits;
  float impostor_limit = 0;  ///< The same, for impostors.
};

class Cells {
 public:
  static constexpr std::size_t block_size = 16 * cell_size;

  void resize(std::size_t characters);

  /// `first` starts a cell, and `characters` ends one or the crowd. `clip_bounds` has the model's box in each
  /// clip.
  void set(std::size_t first, std::span<const Character> characters, std::span<const anim::Box> clip_bounds);

  /// Replaces `runs`, which allocates only while it is smaller than the number of cells.
  void select(const scene::View& view, const Selection& selection, std::vector<Run>& runs) const;

  std::size_t characters() const { return characters_; }

 private:
  struct Group {
    anim::Box bounds;  ///< Holds its characters throughout their paths and clips.
    float largest_scale = 0;
  };

  std::size_t characters_ = 0;
  std::vector<Group> cells_;
  std::vector<Group> blocks_;
};

}  // namespace zoetrope::vat
