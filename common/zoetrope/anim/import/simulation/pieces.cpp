#include "zoetrope/anim/import/simulation/pieces.hpp"

#include <algorithm>
#include <cmath>

#include "zoetrope/anim/geometry.hpp"

namespace zoetrope::anim {
namespace {

glm::vec3 centre_of(std::span<const std::uint32_t> members, std::span<const glm::vec3> points) {
  glm::dvec3 sum(0);
  for (const std::uint32_t member : members) sum += points[member];
  return sum / static_cast<double>(members.size());
}

/// Their root mean square distance from the centre.
float radius_of(std::span<const std::uint32_t> members, std::span<const glm::vec3> points, glm::vec3 centre) {
  double sum = 0;
  for (const std::uint32_t member : members)
    sum += glm::dot(points[member] - centre, points[member] - centre);
  return static_cast<float>(std::sqrt(sum / static_cast<double>(members.size())));
}

/// The last is zero if the two directions are in line.
glm::mat3 axes_through(glm::vec3 tip, glm::vec3 flank) {
  const glm::vec3 x = unit_or_zero(tip);
  const glm::vec3 z = unit_or_zero(glm::cross(x, flank));
  return {x, glm::cross(z, x), z};
}

}  // namespace

PieceFinder::PieceFinder(std::vector<glm::vec3> first_frame, std::vector<std::vector<std::uint32_t>> shells,
                         float tolerance)
    : first_(std::move(first_frame)), tolerance_(tolerance) {
  for (std::vector<std::uint32_t>& shell : shells) {
    const glm::vec3 centre = centre_of(shell, first_);
    Candidate piece{{std::move(shell), centre, {{centre}}}};
    const auto farthest = [&](auto distance) {
      return *std::max_element(piece.points.begin(), piece.points.end(),
                               [&](std::uint32_t a, std::uint32_t b) {
                                 return distance(first_[a] - centre) < distance(first_[b] - centre);
                               });
    };
    piece.tip = farthest([](glm::vec3 spoke) { return glm::length(spoke); });
    const glm::vec3 tip = first_[piece.tip] - centre;
    piece.flank = farthest([&](glm::vec3 spoke) { return glm::length(glm::cross(spoke, tip)); });
    piece.axes = axes_through(tip, first_[piece.flank] - centre);
    piece.radius = radius_of(piece.points, first_, centre);
    if (piece.axes[2] != glm::vec3(0)) candidates_.push_back(std::move(piece));
  }
}

bool PieceFinder::follow(Candidate& piece, std::span<const glm::vec3> points) const {
  Transform pose = piece.poses.back();
  pose.translation = centre_of(piece.points, points);
  const float radius = radius_of(piece.points, points, pose.translation);
  pose.scale = glm::vec3(std::abs(radius - piece.radius) < tolerance_ / 4 ? 1 : radius / piece.radius);
  const glm::mat3 axes =
      axes_through(points[piece.tip] - pose.translation, points[piece.flank] - pose.translation);
  if (axes[2] != glm::vec3(0))
    pose.rotation = glm::normalize(glm::quat_cast(axes * glm::transpose(piece.axes)));
  piece.poses.push_back(pose);
  for (const std::uint32_t point : piece.points) {
    const float miss = glm::distance(piece.place(piece.poses.size() - 1, first_[point]), points[point]);
    if (!(miss <= tolerance_)) return false;
    piece.error = std::max(piece.error, miss);
  }
  return true;
}

void PieceFinder::add_frame(std::span<const glm::vec3> points) {
  for (Candidate& piece : candidates_) {
    if (!follow(piece, points)) piece.points.clear();
  }
  std::erase_if(candidates_, [](const Candidate& piece) { return piece.points.empty(); });
}

bool PieceFinder::absorb(Piece& piece, const Piece& other) const {
  float error = piece.error;
  for (std::size_t frame = piece.poses.size(); frame-- > 1;) {
    for (const std::uint32_t point : other.points) {
      error = std::max(error, other.error + glm::distance(piece.place(frame, first_[point]),
                                                          other.place(frame, first_[point])));
      if (error > tolerance_) return false;
    }
  }
  piece.error = error;
  piece.points.insert(piece.points.end(), other.points.begin(), other.points.end());
  return true;
}

std::vector<Piece> PieceFinder::take() && {
  constexpr std::ptrdiff_t most_tried = 256;
  std::vector<Piece> pieces;
  for (Piece& candidate : candidates_) {
    if (std::none_of(pieces.rbegin(), pieces.rbegin() + std::min(std::ssize(pieces), most_tried),
                     [&](Piece& piece) { return absorb(piece, candidate); }))
      pieces.push_back(std::move(candidate));
  }
  return pieces;
}

}  // namespace zoetrope::anim
