// A node's place in its parent, at rest and through a take.
#pragma once

#include "zoetrope/anim/import/fbx/take.hpp"
#include "zoetrope/anim/model.hpp"

namespace zoetrope::anim::fbx {

/// With its pivots, offsets, pre-rotation and post-rotation folded in.
Transform rest_transform(const Object& model);

/// Moves the node's mesh but not its children.
glm::dmat4 geometric_transform(const Object& model);

Node::Inherit inherit_mode(const Object& model);

/// Adds a channel for each part of the transform that the take keys, and none for the rest, so that a clip
/// which only turns the joints leaves another model its own bone lengths. Returns whether there were any
/// keys. Throws io::Error.
bool add_transform_channels(const Document& document, const Take& take, const Object& model,
                            const Transform& rest, int node, Clip& clip);

}  // namespace zoetrope::anim::fbx
