// The rings round highlighted characters, in one draw.
#pragma once

#include "zoetrope/scene/draw/variants.hpp"
#include "zoetrope/vat/bake/stance.hpp"
#include "zoetrope/vat/draw/packed_character.hpp"

namespace zoetrope::vat {

class Rings {
 public:
  Rings(gl::Device& device, const Bake& bake);

  /// Keeps the colours of the characters that stay.
  void resize(std::size_t characters);
  void set(std::size_t character, glm::vec4 color);

  void draw(const scene::Frame& frame, std::span<const PackedCharacter> characters);

 private:
  struct Ring {
    glm::vec4 place;  ///< The middle, and the radius.
    glm::vec4 facing;
    glm::u8vec4 color;
  };

  gl::Device& device_;
  Stance stance_;
  std::vector<glm::u8vec4> colors_;  ///< For each character.
  std::size_t count_ = 0;            ///< Of those that are highlighted.
  std::vector<Ring> rings_;
  scene::Variants programs_;
  gl::Buffer vertices_;
  gl::Buffer instances_;
  gl::Mesh mesh_;
};

}  // namespace zoetrope::vat
