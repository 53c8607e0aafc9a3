// A pair of shaders, compiled for each combination of switches. What a frame does not need is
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

  /// True once for each kind of frame, which is a set of the switches of shaders/scene/frame.glsl. That is
  /// the time to link() all that later frames may need, so that none of them stalls.
  bool meets_new_kind(const Frame& frame);

  /// The program with these switches and the frame's. A new one links in the background. Every call names the
  /// same switches in the same order.
  const gl::Program& link(const Frame& frame, std::initializer_list<Switch> switches = {});

  /// The same, with the frame's uniforms set.
  const gl::Program& prepare(const Frame& frame, std::initializer_list<Switch> switches = {}) {
    const gl::Program& program = link(frame, switches);
    frame.set_uniforms(program);
    return program;
  }

 private:
  gl::Device& device_;
  gl::ProgramOptions shaders_;
  std::map<unsigned, gl::Program> programs_;
  unsigned kinds_met_ = 0;
};

/// For what is opaque. Outside the colour pass our shaders write white, and multiplying by it changes
/// nothing.
inline gl::DrawState opaque_state(const Frame& frame, gl::Cull cull = gl::Cull::none) {
  return {.depth = gl::Depth::test_and_write,
          .cull = cull,
          .blend = frame.pass == Pass::color ? gl::Blend::off : gl::Blend::multiply};
}

}  // namespace zoetrope::scene
