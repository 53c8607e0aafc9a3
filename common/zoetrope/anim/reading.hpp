// What the readers of glTF and FBX share.
#pragma once

#include <functional>

#include "zoetrope/anim/model.hpp"
#include "zoetrope/io/error.hpp"

namespace zoetrope::anim {

/// Of the clip that plays those of separate objects together.
inline constexpr std::string_view joined_clip_name = "All together";

enum class Wanted {
  model,     ///< A file without triangles is refused.
  anything,  ///< The result has only the clips of the file, which may be none, and may have no triangles.
  clips,     ///< Likewise, and only its nodes and clips are of use.
};

/// Blender writes a clip for each object that moves. If these are such, it puts first a clip that plays them
/// all. A bake has every object in every clip, so of many objects, as the bricks of a wall are, only that
/// clip stays. `objects` has a number for each node, which the joints of one skeleton share.
void join_clips_of_separate_objects(std::vector<Clip>& clips, const std::vector<int>& objects);

/// Throws io::Error if one more image of this size is over the limit.
void check_room_for_image(const Model& model, io::ImageSize size);

void check_duration(const Clip& clip, std::string_view file);

/// The last step of reading. It checks the model, gives it a clip if it has none, and mends what would draw
/// wrongly: a rest pose of another size than the clips, triangles that a mirroring turns inside out, and
/// blending where nothing is see-through.
/// `deform` may change the vertices, once the rest pose is right.
Model finished(Model model, const std::function<void(Model&)>& deform = {});

}  // namespace zoetrope::anim
