// A scene::Frame with light alone: no clouds and no shadows.
#pragma once

#include "zoetrope/scene/light.hpp"

namespace zoetrope::vat {

struct Shot {
  scene::View view;
  scene::Lighting lighting;
  double time_s = 0;
};

}  // namespace zoetrope::vat
