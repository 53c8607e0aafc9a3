// Simplifies by half-edge collapses. Garland and Heckbert's quadrics, summed over several poses, say which to
// try first; one is made only if every sample then stays within the error of the mesh, in every key pose.
#pragma once

#include "zoetrope/vat/import/lod/coarse_mesh.hpp"

namespace zoetrope::vat {

class Collapser {
 public:
  explicit Collapser(CoarseMesh& mesh);

  /// In units of the surface's size. It may only grow.
  void allow(float error);

  /// Tries some collapses. Returns whether more may be possible at this error.
  bool step();

 private:
  /// A weighted sum of squared distances to planes, by the offset from its own point, which keeps its digits.
  struct Quadric {
    glm::mat3 square{0};
    glm::vec3 linear{0};
    float constant = 0;

    float at(glm::vec3 offset) const { return glm::dot(offset, square * offset + 2.0F * linear) + constant; }
  };
  struct Option {
    float cost;
    std::uint32_t point;

    bool operator<(const Option& other) const {
      return std::pair(cost, point) < std::pair(other.cost, other.point);
    }
  };

  void add_plane(std::uint32_t point, std::size_t pose, glm::vec3 normal, float weight);
  void add_edge_planes(std::uint32_t face, std::span<const glm::vec4> colors, float shown);
  void list_targets(std::uint32_t from);
  bool keeps_shape(std::uint32_t from, std::uint32_t to) const;
  bool keeps_samples(std::uint32_t from, std::uint32_t to);
  void collapse(std::uint32_t from, std::uint32_t to);

  CoarseMesh& mesh_;
  const Places& places_;
  std::size_t poses_;  ///< How many of the key poses have quadrics.
  std::vector<Quadric> quadrics_;
  std::vector<float> weights_;
  float error_ = 0;

  /// `waiting` points are looked at in the next sweep, and `queued` ones in this; `stuck` ones not before
  /// their surroundings or the error change.
  enum class State : std::uint8_t { waiting, queued, stuck };
  std::vector<State> states_;
  std::vector<Option> queue_;  ///< Cheapest last.

  std::vector<Option> targets_;
  Numbers kept_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> moves_;  ///< Samples, and their new faces.
};

}  // namespace zoetrope::vat
