// A frame's slices over its picture.
#pragma once

#include "zoetrope/patch/pack.hpp"
#include "zoetrope/scene/camera.hpp"

namespace zoetrope::patch::demo {

/// Each box with its name, its nine-slice centre and its pivot. The camera's world is the picture's pixels.
void draw_slices(const Timeline& timeline, int frame, const scene::Camera2D& camera, float pixel_ratio);

}  // namespace zoetrope::patch::demo
