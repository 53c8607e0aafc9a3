// What the readers of glTF and FBX share.
#pragma once

#include "zoetrope/anim/dual_quaternions.hpp"
#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files.hpp"

namespace zoetrope::anim {

enum class Wanted {
  model,     ///< A file without triangles is refused.
  anything,  ///< The result has only the clips of the file, which may be none, and may have no triangles.
  clips,     ///< Likewise, and only its nodes and clips are of use.
};

/// A model as its file has it, to which other files may still add clips.
struct Draft {
  Model model;
  std::vector<DualQuaternionSkin> dual_quaternion_skins{};
};

/// Throws io::Error if one more image of this size is over the limit.
void check_room_for_image(const Model& model, io::ImageSize size);

/// Returns its index among the model's images. Throws io::Error.
int add_image(Model& model, io::ByteView file, std::string_view name);

void check_duration(const Clip& clip, std::string_view file);

/// The last step of reading. It checks the model, gives it a clip if it has none, and mends what would draw
/// wrongly: a rest pose of another size than the clips, and triangles that a mirroring turns inside out.
Model finished(Draft draft);

}  // namespace zoetrope::anim
