// Shows the part of the animation texture that one clip uses, with the playhead on it.
#pragma once

#include <imgui.h>

#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/gl/program.hpp"
#include "zoetrope/gl/target.hpp"

#include "renderers.hpp"

namespace zoetrope::crowd {

class Inspector {
 public:
  explicit Inspector(gl::Device& device);

  /// Redraws the picture from the GPU's own texture. `mode` is classic or tuned.
  void render(Renderers& renderers, const BakedModel& baked, app::Mode mode, int clip);

  /// `phase` runs from 0 to 1 through the clip.
  void paint(ImDrawList& list, glm::vec2 corner, glm::vec2 size, float phase) const;
  void panel(float phase) const;

 private:
  gl::Device& device_;
  gl::Target picture_;
  gl::Program classic_;
  gl::Program tuned_;
  gl::Program bones_;
  gl::Quad quad_;
  bool shows_bones_ = false;
};

}  // namespace zoetrope::crowd
