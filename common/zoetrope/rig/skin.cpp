#include "zoetrope/rig/skin.hpp"

#include <algorithm>
#include <map>

#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>

#include "zoetrope/rig/faces.hpp"
#include "zoetrope/rig/paint.hpp"

namespace zoetrope::rig {
namespace {

/// Lays out cells on request, and paints them once it knows how many there are.
class Atlas {
 public:
  /// `ground` is clear under a decal, but has the part's colour so that filtering leaves no dark fringe.
  int cell(int picture, io::Rgba ground) {
    const Key key{picture, ground.r, ground.g, ground.b, ground.a};
    return cells_.try_emplace(key, static_cast<int>(cells_.size())).first->second;
  }

  void lay_out(int side) {
    constexpr int widest = 2048;
    const int cells = std::max(static_cast<int>(cells_.size()), 1);
    while (grid_.x * grid_.y < cells) (grid_.x == grid_.y ? grid_.x : grid_.y) *= 2;
    side_ = std::min(side, widest / grid_.x);
  }

  glm::vec2 uv(int cell, glm::vec2 within) const {
    const glm::vec2 corner = corner_px(cell) + border();
    return (corner + within * static_cast<float>(side_ - 2 * border())) / glm::vec2(grid_ * side_);
  }

  io::Image image(const Rig& rig) const {
    io::Image atlas(grid_.x * side_, grid_.y * side_, {0, 0, 0, 255});
    io::Image ink(side_, side_);
    int painted = none;
    for (const auto& [key, cell] : cells_) {  // In order of picture, so each is painted once.
      if (key[0] != painted) ink = paint(rig.pictures[painted = key[0]], side_, border());
      const glm::ivec2 corner = corner_px(cell);
      for (int y = 0; y < side_; ++y) {
        for (int x = 0; x < side_; ++x) atlas.at(corner.x + x, corner.y + y) = over(ink.at(x, y), key);
      }
    }
    return atlas;
  }

  int side() const { return side_; }

 private:
  using Key = std::array<int, 5>;  ///< The picture, then the ground's channels.

  static io::Rgba over(io::Rgba ink, const Key& key) {
    const bool clear = key[4] == 0;
    const auto channel = [&](int own, int ground) {
      return static_cast<std::uint8_t>(clear && ink.a > 0 ? std::min(own * 255 / ink.a, 255)
                                                          : own + ground * (255 - ink.a) / 255);
    };
    return {channel(ink.r, key[1]), channel(ink.g, key[2]), channel(ink.b, key[3]),
            clear ? ink.a : std::uint8_t{255}};
  }

  int border() const { return side_ / 16; }
  glm::ivec2 corner_px(int cell) const { return glm::ivec2(cell % grid_.x, cell / grid_.x) * side_; }

  std::map<Key, int> cells_;
  glm::ivec2 grid_{1, 1};
  int side_ = 0;
};

class Builder {
 public:
  Skin build(const Rig& rig, int cell_side) {
    for (int part = 0; part < count(rig.parts); ++part) add_part(rig.parts[part], part);
    for (Skin::Piece& piece : skin_.pieces) piece.first_index += piece.decals ? skin_.indices.size() : 0;
    skin_.indices.insert(skin_.indices.end(), decal_indices_.begin(), decal_indices_.end());

    atlas_.lay_out(cell_side);
    for (std::size_t i = 0; i < cells_.size(); ++i)
      skin_.vertices[i].uv = atlas_.uv(cells_[i], skin_.vertices[i].uv);
    skin_.atlas = atlas_.image(rig);
    skin_.cell_side = atlas_.side();
    return std::move(skin_);
  }

 private:
  void add_part(const Part& part, int index) {
    const auto add_piece = [&](bool decals, std::size_t first, std::size_t end) {
      if (end == first) return;
      skin_.pieces.push_back(
          {index, decals, static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(end - first)});
    };
    const std::size_t first = skin_.indices.size();
    for (int face = 0; face < 6 && part.has_box(); ++face) add_face(part, index, Face(face));
    add_piece(false, first, skin_.indices.size());

    const std::size_t first_decal = decal_indices_.size();
    for (const Decal& decal : part.decals) add_decal(part, index, decal);
    add_piece(true, first_decal, decal_indices_.size());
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
    add_grid(skin_.indices, axes, side);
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

  void add_decal(const Part& part, std::uint32_t index, const Decal& decal) {
    const FaceAxes axes = axes_of(decal.facing);
    const int cell = atlas_.cell(decal.picture, {part.color.r, part.color.g, part.color.b, 0});
    add_grid(decal_indices_, axes, 2);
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
  std::vector<int> cells_;  ///< Of each vertex.
  std::vector<std::uint32_t> decal_indices_;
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
