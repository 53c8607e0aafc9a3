// Finds the rigid pieces of a simulation, and their motion, from where its points are on each frame.
#pragma once

#include "zoetrope/anim/model.hpp"

namespace zoetrope::anim {

struct Piece {
  std::vector<std::uint32_t> points;
  glm::vec3 centre{};              ///< On the first frame.
  std::vector<Transform> poses{};  ///< For each frame, from the first frame's points about that centre.
  float error = 0;

  glm::vec3 place(std::size_t frame, glm::vec3 at_first) const {
    const Transform& pose = poses[frame];
    return pose.translation + pose.rotation * ((at_first - centre) * pose.scale);
  }
};

class PieceFinder {
 public:
  /// `shells` are the sets of points that hang together. A piece may turn, move and change its size, and no
  /// point of it strays from that by more than `tolerance`.
  PieceFinder(std::vector<glm::vec3> first_frame, std::vector<std::vector<std::uint32_t>> shells,
              float tolerance);

  /// Give it each frame after the first, for as long as it has any piece.
  void add_frame(std::span<const glm::vec3> points);
  bool has_pieces() const { return !candidates_.empty(); }

  /// Shells that move as one, and are near each other in the file, are one piece.
  std::vector<Piece> take() &&;

 private:
  struct Candidate : Piece {
    std::uint32_t tip = 0;    ///< The point farthest from the centre.
    std::uint32_t flank = 0;  ///< The one farthest from the line to that.
    glm::mat3 axes{};
    float radius = 0;
  };

  bool follow(Candidate& piece, std::span<const glm::vec3> points) const;
  bool absorb(Piece& piece, const Piece& other) const;

  std::vector<glm::vec3> first_;
  std::vector<Candidate> candidates_;
  float tolerance_;
};

}  // namespace zoetrope::anim
