#include "zoetrope/scene/draw/variants.hpp"

#include <array>

#include "zoetrope/scene/shadow_map.hpp"

namespace zoetrope::scene {

namespace {

std::array<Variants::Switch, 4> switches_of(const Frame& frame) {
  const bool color = frame.pass == Pass::color;
  const bool shadows = color && frame.shadows != nullptr;
  const Environment& environment = frame.environment;
  return {{{"DEPTH_ONLY", !color},
           {"SHADOW", shadows},
           {"ONE_CASCADE", shadows && frame.shadows->cascades() == 1},
           {"CLEAR_AIR", color && environment.clouds.cover == 0 &&
                             environment.lighting.haze_distance >= Lighting().haze_distance}}};
}

}  // namespace

bool Variants::meets_new_kind(const Frame& frame) {
  unsigned kind = 0;
  for (const Switch& one : switches_of(frame)) kind = 2 * kind + unsigned{one.on};
  return (std::exchange(kinds_met_, kinds_met_ | 1U << kind) >> kind & 1U) == 0;
}

const gl::Program& Variants::link(const Frame& frame, std::initializer_list<Switch> switches) {
  const std::array of_frame = switches_of(frame);
  const auto each_switch = [&](auto visit) {
    for (const Switch& one : of_frame) visit(one);
    for (const Switch& one : switches) visit(one);
  };

  unsigned key = 0;
  each_switch([&](const Switch& one) { key = 2 * key + unsigned{one.on}; });
  auto found = programs_.find(key);
  if (found == programs_.end()) {
    gl::ProgramOptions options = shaders_;
    options.in_background = true;
    each_switch([&](const Switch& one) {
      if (one.on) options.defines.emplace_back(one.define);
    });
    found = programs_.emplace(key, gl::Program(device_, std::move(options))).first;
  }
  return found->second;
}

}  // namespace zoetrope::scene
