// Collapses leave at least four faces of each closed piece, and a character may have a hundred buckles and
// studs.
#include <algorithm>
#include <map>

#include "zoetrope/anim/disjoint_sets.hpp"
#include "zoetrope/vat/bake/paint.hpp"
#include "zoetrope/vat/import/lod/coarse_mesh.hpp"

namespace zoetrope::vat {
namespace {

struct Piece {
  Numbers faces;
  anim::Box box;
  float weight = 0;
};

/// Least visible first.
std::vector<Piece> pieces_of(const CoarseMesh& mesh) {
  anim::DisjointSets sets(mesh.fans.size());
  for (std::uint32_t face = 0; face < mesh.faces.size(); ++face) {
    for (int corner = 1; corner < 3 && !mesh.gone[face]; ++corner)
      sets.join(mesh.faces[face].points[0], mesh.faces[face].points[corner]);
  }
  std::map<std::uint32_t, Piece> found;
  for (std::uint32_t face = 0; face < mesh.faces.size(); ++face) {
    if (mesh.gone[face]) continue;
    Piece& piece = found[sets.find(mesh.faces[face].points[0])];
    piece.faces.push_back(face);
    for (int corner = 0; corner < 3; ++corner)
      piece.box.add(mesh.surface.points.at(mesh.faces[face].points[corner], 0));
    for (const std::uint32_t sample : mesh.samples[face]) piece.weight += mesh.surface.samples[sample].weight;
  }
  std::vector<Piece> pieces;
  pieces.reserve(found.size());
  for (auto& [root, piece] : found) pieces.push_back(std::move(piece));
  std::stable_sort(pieces.begin(), pieces.end(),
                   [](const Piece& a, const Piece& b) { return a.weight < b.weight; });
  return pieces;
}

bool overlap(const anim::Box& a, const anim::Box& b) {
  return glm::all(glm::lessThanEqual(a.min, b.max)) && glm::all(glm::lessThanEqual(b.min, a.max));
}

anim::Box box_of(const Triangle& t) {
  return {glm::min(t.a, glm::min(t.b, t.c)), glm::max(t.a, glm::max(t.b, t.c))};
}

/// Gives the piece's samples to the faces `near` it and removes it, if it may go.
void absorb(CoarseMesh& mesh, const Piece& piece, const Numbers& near, float error) {
  // In square pixels at full contrast, where the error is a pixel. At under 20 pixels across, eyes and the
  // like may go, since paint keeps their colour.
  const float allowed_change = error * error * (error > 0.05F ? 100.0F : 1.0F);
  const Surface& surface = mesh.surface;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> moves;
  Numbers close;
  float change = 0;
  bool sampled = false;
  for (const std::uint32_t face : piece.faces) {
    for (const std::uint32_t number : mesh.samples[face]) {
      const Sample& sample = surface.samples[number];
      sampled = true;
      if (sample.weight == 0) continue;
      const glm::vec3 place = surface.sample_places.at(number, 0);
      close.clear();
      std::copy_if(near.begin(), near.end(), std::back_inserter(close), [&](std::uint32_t other) {
        return box_of(surface.points.triangle(mesh.faces[other].points, 0))
            .grown(glm::vec3(error))
            .contains(place);
      });
      const NearestPoint nearest = mesh.nearest_point(number, close, surface.points, error);
      if (mesh.distance(number, nearest, close, surface.points, error, error) > error) return;
      change += sample.weight *
                contrast(sample.color, surface.color_of(mesh.faces[nearest.face], nearest.barycentric));
      if (change > allowed_change) return;
      moves.emplace_back(number, nearest.face);
    }
  }
  if (!sampled && piece.box.diagonal() > error) return;
  for (const std::uint32_t face : piece.faces) mesh.remove(face);
  for (const auto& [sample, face] : moves) mesh.samples[face].push_back(sample);
}

}  // namespace

void prune(CoarseMesh& mesh, float error) {
  constexpr std::size_t most_pieces = 5000;  // Each is compared with all the others.
  std::vector<Piece> pieces = pieces_of(mesh);
  Numbers near;
  for (std::size_t i = 0; i + 1 < std::min(pieces.size(), most_pieces); ++i) {
    const anim::Box reach = pieces[i].box.grown(glm::vec3(error));
    near.clear();
    for (const Piece& other : pieces) {
      if (&other == &pieces[i] || !overlap(reach, other.box) || mesh.gone[other.faces[0]]) continue;
      std::copy_if(other.faces.begin(), other.faces.end(), std::back_inserter(near), [&](std::uint32_t face) {
        return overlap(reach, box_of(mesh.surface.points.triangle(mesh.faces[face].points, 0)));
      });
    }
    absorb(mesh, pieces[i], near, error);
  }
}

}  // namespace zoetrope::vat
