// The colour of a surface on the CPU, and LODs that are painted with it.
#pragma once

#include <cmath>

#include <glm/gtc/color_space.hpp>

#include "zoetrope/vat/bake.hpp"

namespace zoetrope::vat {

/// Whether vertex colours can stand in for the material in a painted LOD.
inline bool takes_paint(const anim::Material& material) {
  return material.is_opaque() && material.maps.emission_color == glm::vec3(0);
}

/// Whether one draw call can serve both.
bool look_alike(const anim::Part& a, const anim::Part& b);

/// Without empty parts or the textures that paint replaces, and with neighbours that then look alike joined.
std::vector<anim::Part> parts_to_draw(const Level& lod);

inline glm::vec3 linear_color(io::Rgba srgb) {
  return glm::convertSRGBToLinear(glm::vec3(srgb.r, srgb.g, srgb.b) / 255.0F);
}

/// How different two linear colours look.
inline float contrast(glm::vec4 a, glm::vec4 b) {
  return glm::distance(glm::sqrt(glm::abs(a)), glm::sqrt(glm::abs(b)));
}

/// The linear colour of the material's nearest texel, times its own.
inline glm::vec3 color_at(const anim::Material& material, std::span<const io::Image> images, glm::vec2 uv) {
  if (material.image < 0) return material.color;
  const auto texel = [](float at, anim::Material::Wrap wrap, int size) {
    if (wrap == anim::Material::Wrap::repeat) at = glm::fract(at);
    if (wrap == anim::Material::Wrap::mirror) at = 1 - std::abs(2 * glm::fract(at / 2) - 1);
    return std::min(static_cast<int>(std::min(std::max(0.0F, at), 1.0F) * static_cast<float>(size)),
                    size - 1);
  };
  const io::Image& image = images[material.image];
  return glm::vec3(material.color) * linear_color(image.at(texel(uv.x, material.wrap_u, image.width),
                                                           texel(uv.y, material.wrap_v, image.height)));
}

}  // namespace zoetrope::vat
