// A few poses that stand for all of a bake's clips: what impostors show, and what LODs are checked in.
#pragma once

#include "zoetrope/vat/bake/baked_pose.hpp"

namespace zoetrope::vat {

/// The impostors' two RGBA8 atlases with their mipmaps then take 10.3 MB.
inline constexpr std::size_t most_key_poses = 30;

/// In all outfits together: what fits the smallest texture that a device may have. At 4 bits a channel, the
/// atlases then take 16.5 MB.
inline constexpr std::size_t most_pictured_poses = 96;

struct KeyPoses {
  /// Each clip is cut into this many equal slices of time.
  static constexpr int slices = 64;

  struct Slice {
    int pose = 0;        ///< The one most like it.
    glm::vec3 shift{0};  ///< The translation that best aligns that pose with the slice.
  };

  /// Chosen greedily: each is the pose least like any before it.
  std::vector<Moment> poses;
  std::vector<Slice> nearest;  ///< Clip after clip.
  /// For each clip, how far its vertices are from those of the pose shown: the root mean square in its worst
  /// slice.
  std::vector<float> errors;
};

KeyPoses choose_key_poses(const Bake& bake, std::size_t most);

}  // namespace zoetrope::vat
