// What each of the small games gives main.cpp.
#pragma once

#include <string>

#include <glm/gtc/matrix_transform.hpp>

#include "zoetrope/gl/device.hpp"
#include "zoetrope/scene/camera.hpp"

inline constexpr int side = 128;

/// Loads the file, and draws one frame of it.
void load_and_draw(zoetrope::gl::Device& device, const std::string& path);

inline zoetrope::scene::View camera() {
  return zoetrope::scene::make_view(
      glm::lookAt(glm::vec3(1, 2, 3), glm::vec3(0, 0.5F, 0), glm::vec3(0, 1, 0)),
      glm::perspective(0.8F, 1.0F, 0.1F, 900.0F), glm::vec2(side));
}
