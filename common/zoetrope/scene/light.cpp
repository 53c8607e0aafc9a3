#include "zoetrope/scene/light.hpp"

#include "zoetrope/scene/frame.hpp"

namespace zoetrope::scene {

void set_scene(const gl::Program& program, const View& view, const Lighting& lighting) {
  Frame{view, {lighting}}.set_uniforms(program);
}

}  // namespace zoetrope::scene
