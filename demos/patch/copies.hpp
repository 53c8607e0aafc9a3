// Many copies of the animation on one field, for --count.
#pragma once

#include "zoetrope/patch/batch.hpp"

namespace zoetrope::patch::demo {

/// In the frames' pixels. It grows with the count, so the copies are always as dense.
glm::vec2 field_of(glm::vec2 frame_size, int count);

/// Back to front, each with a place, a moment in the tag, a lean and a tint of its own.
/// tests/bench/peers/pixi-sprites.js places its sprites alike.
void place_copies(std::span<Instance> copies, glm::vec2 frame_size, const Timeline& timeline, const Tag& tag,
                  double time_s);

}  // namespace zoetrope::patch::demo
