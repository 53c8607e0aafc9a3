// Flat pictures that stand on a 2D world, as one renderer hands them to another to be sorted among its own.
#pragma once

#include <array>
#include <span>

#include <glm/vec4.hpp>

#include "zoetrope/gl/target.hpp"
#include "zoetrope/io/box.hpp"

namespace zoetrope::scene {

struct Cutout {
  glm::dvec2 feet{};  ///< One with a greater y is in front.
  /// Where its picture's top left, top right, bottom left and bottom right corners are in the world.
  std::array<glm::dvec2, 4> corners{};
  io::Rect source;     ///< In the texture. Nothing outside it is read.
  glm::vec2 size{};    ///< The texels from corner to corner, which may end in a fraction of one.
  glm::vec4 color{1};  ///< Multiplies the picture. Premultiplied.
  bool pixelated = false;
};

struct Cutouts {
  const gl::Texture* texture = nullptr;  ///< Premultiplied and filtered. Null if there are none.
  std::span<const Cutout> all{};
};

/// patch::Actors is one. A game may implement it for sprites of its own.
class CutoutSource {
 public:
  virtual ~CutoutSource() = default;

  /// At least those that touch `seen`, for so many device pixels to a unit of the world. They are valid until
  /// the next call.
  virtual Cutouts cutouts(const io::Box<2, double>& seen, double zoom) = 0;
};

}  // namespace zoetrope::scene
