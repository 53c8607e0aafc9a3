// One frame of a simulation, as an OBJ or PLY file has it.
#pragma once

#include "zoetrope/anim/model.hpp"
#include "zoetrope/io/files.hpp"

namespace zoetrope::anim {

struct PolygonMesh {
  static constexpr std::uint32_t none = ~0U;

  struct Corner {
    std::uint32_t point = 0;
    std::uint32_t uv = none;
    std::uint32_t normal = none;
  };
  /// The polygons up to the next group's first.
  struct Group {
    std::size_t first_polygon = 0;
    std::string object{};
    std::string material{};

    bool operator==(const Group&) const = default;
  };

  std::string path;
  std::vector<glm::vec3> points{};
  std::vector<glm::vec4> colors{};  ///< sRGB, for each point or for none.
  std::vector<glm::vec3> normals{};
  std::vector<glm::vec2> uvs{};  ///< v runs down.
  std::vector<Corner> corners{};
  std::vector<std::uint32_t> polygon_starts{0};  ///< Among the corners, and then their end.
  std::vector<Group> groups{{}};
  std::vector<std::string> libraries{};  ///< Of materials, as the file names them.
  std::string ignored{};                 ///< A warning of what it has beyond all this.

  std::size_t polygons() const { return polygon_starts.size() - 1; }
  glm::vec2 uv_of(const Corner& corner) const { return corner.uv == none ? glm::vec2(0) : uvs[corner.uv]; }
  glm::vec3 normal_of(const Corner& corner) const {
    return corner.normal == none ? glm::vec3(0) : normals[corner.normal];
  }
  bool has_normals() const;

  /// Makes a polygon of the corners added since the last one, or drops them if they are too few.
  void end_polygon();

  /// The triangles of a group, as numbers of corners. Throws io::Error.
  std::vector<std::uint32_t> triangles(std::size_t group) const;

  /// Whether all is the same but for where its points are and its normals point.
  bool is_posed_like(const PolygonMesh& other) const;

  /// Gives each corner the mean normal of the faces round its point that lie within `crease_rad` of its own.
  void compute_normals(float crease_rad);
};

/// With `points`, a reader may leave out all else.
enum class Reading { whole, points };

// All throw io::Error.
PolygonMesh read_polygon_mesh(const io::FileSource& files, const std::string& path,
                              Reading reading = Reading::whole);
void parse_obj(std::string_view text, Reading reading, PolygonMesh& mesh);
void parse_ply(std::string_view bytes, Reading reading, PolygonMesh& mesh);

}  // namespace zoetrope::anim
