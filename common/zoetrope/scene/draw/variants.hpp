// A pair of shaders, compiled on first use for each combination of switches. What a frame does not need is
// compiled out, since a software renderer pays for a branch that it does not take.
#pragma once

#include <initializer_list>
#include <map>

#include "zoetrope/gl/device.hpp"
#include "zoetrope/scene/frame.hpp"

namespace zoetrope::scene {

/// The stages in shaders/scene, which the build embeds.
std::span<const io::EmbeddedFile> shader_files();

class Variants {
 public:
  struct Switch {
    const char* define;
    bool on;
  };

  Variants(gl::Device& device, gl::ProgramOptions shaders) : device_(device), shaders_(std::move(shaders)) {
    device.shaders().add(shader_files());
  }

  /// The program with these switches and those of shaders/scene/frame.glsl, and with the frame's uniforms
  /// set. Every call names the same switches in the same order.
  const gl::Program& prepare(const Frame& frame, std::initializer_list<Switch> switches = {});

 private:
  gl::Device& device_;
  gl::ProgramOptions shaders_;
  std::map<unsigned, gl::Program> programs_;
};

/// For what is opaque. Outside the colour pass our shaders write white, and multiplying by it changes
/// nothing.
inline gl::DrawState opaque_state(const Frame& frame, gl::Cull cull = gl::Cull::none) {
  return {.depth = gl::Depth::test_and_write,
          .cull = cull,
          .blend = frame.pass == Pass::color ? gl::Blend::off : gl::Blend::multiply};
}

}  // namespace zoetrope::scene
