#include "zoetrope/rig/skin.hpp"

#include <algorithm>
#include <array>

#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/rig/atlas.hpp"
#include "zoetrope/rig/faces.hpp"

namespace zoetrope::rig {
namespace {

class Builder {
 public:
  Skin build(const Rig& rig, int cell_side) {
    for (int part = 0; part < count(rig.parts); ++part) add_part(rig.parts[part], part);
    for (const Layer& layer : layers_) {
      for (Skin::Piece piece : layer.pieces) {
        piece.first_index += skin_.indices.size();
        skin_.pieces.push_back(piece);
      }
      skin_.indices.insert(skin_.indices.end(), layer.indices.begin(), layer.indices.end());
    }
    std::stable_sort(skin_.pieces.begin(), skin_.pieces.end(),
                     [](const Skin::Piece& a, const Skin::Piece& b) { return a.part < b.part; });
    skin_.blended_indices = layers_[blended].indices.size();
    atlas_.paint(rig, cell_side, skin_);
    for (std::size_t i = 0; i < cells_.size(); ++i)
      skin_.vertices[i].uv = atlas_.uv(cells_[i], skin_.vertices[i].uv);
    return std::move(skin_);
  }

 private:
  /// Triangles, in the order in which they are drawn.
  enum LayerName { solid, decals, blended };
  struct Layer {
    std::vector<std::uint32_t> indices;
    std::vector<Skin::Piece> pieces;

    /// Of the triangles since the last piece.
    void end_piece(Skin::Piece piece) {
      piece.first_index = pieces.empty() ? 0 : pieces.back().first_index + pieces.back().index_count;
      piece.index_count = indices.size() - piece.first_index;
      if (piece.index_count > 0) pieces.push_back(piece);
    }
  };

  void add_part(const Part& part, int index) {
    for (int face = 0; face < 6 && part.has_box(); ++face) add_face(part, index, Face(face));
    layers_[solid].end_piece({.part = index});
    for (const Mesh& mesh : part.meshes) {
      Layer& layer = layers_[mesh.blends() ? blended : solid];
      add_mesh(part, index, mesh, layer.indices);
      layer.end_piece({.part = index, .shading = mesh.shading, .one_sided = mesh.one_sided});
    }
    for (const Decal& decal : part.decals) add_decal(part, index, decal);
    layers_[decals].end_piece({.part = index, .decals = true});
  }

  /// A face with its half of the bevel all round: the flat box's points, pulled onto the rounded one.
  void add_face(const Part& part, std::uint32_t index, Face face) {
    const FaceAxes axes = axes_of(face);
    const glm::vec3 half = part.size / 2.0F;
    const float bevel = std::min(part.bevel, 0.98F * std::min({half.x, half.y, half.z}));
    const int picture = part.paint[static_cast<int>(face)];
    const int cell = atlas_.cell(picture, part.color);
    const int side = bevel > 0 ? 4 : 2;
    const auto stop = [&](int i, glm::vec3 axis) {
      const float inset = i == 0 || i == side - 1 ? 0 : bevel / std::abs(glm::dot(axis, part.size));
      return i < side / 2 ? inset : 1 - inset;
    };
    add_grid(layers_[solid].indices, axes, side);
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column) {
        const glm::vec2 uv(stop(column, axes.across), stop(row, axes.down));
        const auto lean = [&](int i) { return bevel > 0 ? static_cast<float>((i == 3) - (i == 0)) : 0; };
        const glm::vec3 normal =
            glm::normalize(axes.out + axes.across * lean(column) + axes.down * lean(row));
        const glm::vec3 toward = axes.out + axes.across * (column < side / 2 ? -1.0F : 1.0F) +
                                 axes.down * (row < side / 2 ? -1.0F : 1.0F);
        skin_.vertices.push_back({part.center + toward * (half - bevel) + normal * bevel, normal,
                                  picture == none ? glm::vec2(0.5F) : uv, index});
        cells_.push_back(cell);
      }
    }
  }

  /// A vertex's normal is the mean of its triangles'.
  void add_mesh(const Part& part, std::uint32_t index, const Mesh& mesh,
                std::vector<std::uint32_t>& indices) {
    const auto first = static_cast<std::uint32_t>(skin_.vertices.size());
    std::vector<glm::vec3> normals(mesh.vertices.size());
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
      const auto corner = [&](std::size_t n) { return mesh.vertices[mesh.indices[i + n]].position; };
      for (std::size_t n = 0; n < 3; ++n) {
        normals[mesh.indices[i + n]] +=
            anim::unit_or_zero(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
        indices.push_back(first + mesh.indices[i + n]);
      }
    }
    for (std::size_t i = 0; i < normals.size(); ++i) {
      const bool has_area = glm::length(normals[i]) > 1e-3F;
      skin_.vertices.push_back({mesh.vertices[i].position,
                                has_area ? glm::normalize(normals[i]) : glm::vec3(0, 1, 0),
                                mesh.vertices[i].uv,
                                index,
                                {static_cast<int>(mesh.shading) + 1, mesh.one_sided}});
    }
    cells_.resize(skin_.vertices.size(), atlas_.texture(mesh.picture, part.color));
  }

  void add_decal(const Part& part, std::uint32_t index, const Decal& decal) {
    const FaceAxes axes = axes_of(decal.facing);
    const int cell = atlas_.cell(decal.picture, {part.color.r, part.color.g, part.color.b, 0});
    add_grid(layers_[decals].indices, axes, 2);
    for (const glm::vec2 uv : {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(0, 1), glm::vec2(1, 1)}) {
      const glm::vec2 along = (uv - 0.5F) * decal.size;
      skin_.vertices.push_back(
          {decal.center + axes.across * along.x + axes.down * along.y, axes.out, uv, index});
      cells_.push_back(cell);
    }
  }

  /// Triangles for the square of vertices that is about to be added, row by row.
  void add_grid(std::vector<std::uint32_t>& indices, const FaceAxes& axes, std::uint32_t side) const {
    const bool flipped = glm::dot(glm::cross(axes.down, axes.across), axes.out) < 0;
    const std::uint32_t u = flipped ? side : 1;
    const std::uint32_t v = flipped ? 1 : side;
    for (std::uint32_t row = 0; row + 1 < side; ++row) {
      for (std::uint32_t column = 0; column + 1 < side; ++column) {
        const auto at = static_cast<std::uint32_t>(skin_.vertices.size()) + row * side + column;
        // The diagonal of a corner's square runs out to the corner.
        if (row == column) {
          indices.insert(indices.end(), {at, at + v, at + u + v, at, at + u + v, at + u});
        } else {
          indices.insert(indices.end(), {at, at + v, at + u, at + u, at + v, at + u + v});
        }
      }
    }
  }

  Skin skin_;
  Atlas atlas_;
  std::vector<int> cells_;  ///< The atlas region of each vertex.
  std::array<Layer, 3> layers_;
};

}  // namespace

Skin build_skin(const Rig& rig, int cell_side) { return Builder().build(rig, cell_side); }

std::vector<glm::vec3> posed_positions(const Skin& skin, std::span<const glm::mat4> world) {
  std::vector<glm::vec3> positions;
  positions.reserve(skin.vertices.size());
  for (const SkinVertex& vertex : skin.vertices) {
    positions.emplace_back(world[vertex.part] * glm::vec4(vertex.position, 1));
  }
  return positions;
}

}  // namespace zoetrope::rig
