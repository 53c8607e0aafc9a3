#include "zoetrope/scene/draw/variants.hpp"

#include "zoetrope/scene/shadow_map.hpp"

namespace zoetrope::scene {

const gl::Program& Variants::prepare(const Frame& frame, std::initializer_list<Switch> switches) {
  const bool color = frame.pass == Pass::color;
  const bool shadows = color && frame.shadows != nullptr;
  const Environment& environment = frame.environment;
  const std::initializer_list<Switch> of_frame = {
      {"DEPTH_ONLY", !color},
      {"SHADOW", shadows},
      {"ONE_CASCADE", shadows && frame.shadows->cascades() == 1},
      {"CLEAR_AIR", color && environment.clouds.cover == 0 &&
                        environment.lighting.haze_distance >= Lighting().haze_distance}};
  const auto each_switch = [&](auto visit) {
    for (const Switch& one : of_frame) visit(one);
    for (const Switch& one : switches) visit(one);
  };

  unsigned key = 0;
  each_switch([&](const Switch& one) { key = 2 * key + unsigned{one.on}; });
  auto found = programs_.find(key);
  if (found == programs_.end()) {
    gl::ProgramOptions options = shaders_;
    each_switch([&](const Switch& one) {
      if (one.on) options.defines.emplace_back(one.define);
    });
    found = programs_.emplace(key, gl::Program(device_, std::move(options))).first;
  }
  frame.set_uniforms(found->second);
  return found->second;
}

}  // namespace zoetrope::scene
