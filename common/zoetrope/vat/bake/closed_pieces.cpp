#include "zoetrope/vat/bake/closed_pieces.hpp"

#include "zoetrope/anim/disjoint_sets.hpp"
#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/vat/bake/motion.hpp"

namespace zoetrope::vat {
namespace {

/// For each piece, whether it has an edge that is not walked as often one way as the other.
std::vector<bool> open_pieces(std::span<const std::uint32_t> corners, anim::DisjointSets& pieces,
                              std::size_t points) {
  std::vector<std::uint64_t> forth;
  std::vector<std::uint64_t> back;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const std::uint32_t from = corners[i];
    const std::uint32_t to = corners[i % 3 == 2 ? i - 2 : i + 1];
    pieces.join(from, to);
    if (from != to)
      (from < to ? forth : back).push_back(std::uint64_t{std::min(from, to)} << 32U | std::max(from, to));
  }
  std::sort(forth.begin(), forth.end());
  std::sort(back.begin(), back.end());
  std::vector<std::uint64_t> unpaired;
  std::set_symmetric_difference(forth.begin(), forth.end(), back.begin(), back.end(),
                                std::back_inserter(unpaired));
  std::vector<bool> open(points);
  for (const std::uint64_t edge : unpaired) open[pieces.find(static_cast<std::uint32_t>(edge))] = true;
  return open;
}

}  // namespace

std::uint32_t ClosedPieces::move_to_front(std::span<std::uint32_t> indices) {
  if (points_.empty()) points_ = first_coincident(bake_.vertices);
  std::vector<std::uint32_t> corners(indices.size());
  std::transform(indices.begin(), indices.end(), corners.begin(),
                 [&](std::uint32_t v) { return points_[v]; });
  const std::vector<std::uint32_t> vertices = anim::renumber(corners);
  anim::DisjointSets pieces(vertices.size());
  std::vector<bool> two_sided = open_pieces(corners, pieces, vertices.size());

  BakedPose pose(bake_);
  std::vector<glm::vec3> places(vertices.size());
  std::vector<double> volumes;
  for (const Moment moment :
       poses_.first(std::min<std::size_t>(poses_.size(), 1 + 1'000'000 / corners.size()))) {
    pose.set(moment);
    for (std::uint32_t point = 0; point < places.size(); ++point) {
      if (!two_sided[pieces.find(point)]) places[point] = pose.position(bake_.vertices[vertices[point]]);
    }
    volumes.assign(places.size(), 0);
    for (std::size_t i = 0; i < corners.size(); i += 3) {
      const std::uint32_t piece = pieces.find(corners[i]);
      const auto arm = [&](std::size_t corner) { return places[corners[corner]] - places[piece]; };
      if (!two_sided[piece]) volumes[piece] += glm::dot(arm(i), glm::cross(arm(i + 1), arm(i + 2)));
    }
    for (std::size_t piece = 0; piece < volumes.size(); ++piece)
      two_sided[piece] = two_sided[piece] || volumes[piece] < 0;
  }

  std::vector<std::uint32_t> rest;
  std::uint32_t count = 0;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (two_sided[pieces.find(corners[i])]) {
      rest.push_back(indices[i]);
    } else {
      indices[count++] = indices[i];
    }
  }
  std::copy(rest.begin(), rest.end(), indices.begin() + count);
  return count;
}

}  // namespace zoetrope::vat
