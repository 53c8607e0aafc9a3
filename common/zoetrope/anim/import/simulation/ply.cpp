// Stanford PLY, as text or binary.
#include <algorithm>

#include "zoetrope/anim/import/byte_cursor.hpp"
#include "zoetrope/anim/import/simulation/polygon_mesh.hpp"
#include "zoetrope/anim/import/simulation/words.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim {
namespace {

enum class PlyType { i8, u8, i16, u16, i32, u32, f32, f64 };

/// Where a vertex's property goes.
namespace slot {
constexpr std::size_t x = 0, nx = 3, u = 6, red = 8, unused = 12;
}

struct PlyProperty {
  std::string_view name;
  PlyType type;
  std::optional<PlyType> count_type;  ///< Of a list.
};

struct PlyElement {
  std::string_view name;
  std::size_t count = 0;
  std::vector<PlyProperty> properties{};
};

std::size_t slot_of(std::string_view name) {
  constexpr std::array<std::string_view, slot::unused> slots = {" x ",
                                                                " y ",
                                                                " z ",
                                                                " nx ",
                                                                " ny ",
                                                                " nz ",
                                                                " s u texture_u texture_s ",
                                                                " t v texture_v texture_t ",
                                                                " red r diffuse_red ",
                                                                " green g diffuse_green ",
                                                                " blue b diffuse_blue ",
                                                                " alpha a "};
  const std::string word = fmt::format(" {} ", name);
  return std::find_if(slots.begin(), slots.end(),
                      [&](std::string_view names) { return names.find(word) != std::string_view::npos; }) -
         slots.begin();
}

class PlyReader {
 public:
  PlyReader(std::string_view bytes, PolygonMesh& mesh)
      : mesh_(mesh), words_(bytes, mesh.path), cursor_{{}, mesh.path} {}

  void read(Reading reading) {
    for (const PlyElement& element : read_header()) {
      if (element.name == "vertex") {
        read_vertices(element);
        if (reading == Reading::points) return;
      } else {
        read_other(element);
      }
    }
    for (PolygonMesh::Corner& corner : mesh_.corners) {
      if (!mesh_.normals.empty()) corner.normal = corner.point;
      if (has_vertex_uvs_) corner.uv = corner.point;
    }
  }

 private:
  PlyType type_named(std::string_view name) const {
    constexpr std::array<std::string_view, 16> names = {
        "char", "int8",  "uchar", "uint8",  "short", "int16",   "ushort", "uint16",
        "int",  "int32", "uint",  "uint32", "float", "float32", "double", "float64"};
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) words_.fail("has a type that PLY does not");
    return static_cast<PlyType>((found - names.begin()) / 2);
  }

  std::vector<PlyElement> read_header() {
    if (!words_.next_line() || words_.word() != "ply") throw io::Error(mesh_.path, "is not a PLY file");
    std::vector<PlyElement> elements;
    while (words_.next_line()) {
      const std::string_view keyword = words_.word();
      if (keyword == "format") {
        const std::string_view format = words_.word();
        is_text_ = format == "ascii";
        cursor_.big_endian = format == "binary_big_endian";
      } else if (keyword == "element") {
        elements.push_back({words_.word(), as_count(words_.number<double>())});
      } else if (keyword == "property" && !elements.empty()) {
        std::string_view type = words_.word();
        std::optional<PlyType> count_type;
        if (type == "list") {
          count_type = type_named(words_.word());
          type = words_.word();
        }
        elements.back().properties.push_back({words_.word(), type_named(type), count_type});
      } else if (keyword == "comment" && words_.word() == "TextureFile") {
        mesh_.ignored = "its texture is left out; export OBJ files for textures";
      } else if (keyword == "end_header") {
        cursor_.rest = words_.rest();
        return elements;
      }
    }
    throw io::Error(mesh_.path, "is cut off");
  }

  std::uint32_t as_count(double value) const {
    if (!(value >= 0 && value < PolygonMesh::none))
      throw io::Error(mesh_.path, "has a count or an index out of range");
    return static_cast<std::uint32_t>(value);
  }

  double take(PlyType type) {
    while (is_text_ && words_.at_end()) {
      if (!words_.next_line()) throw io::Error(mesh_.path, "is cut off");
    }
    if (is_text_) return words_.number<double>();
    switch (type) {
      case PlyType::i8: return cursor_.take<std::int8_t>();
      case PlyType::u8: return cursor_.take<std::uint8_t>();
      case PlyType::i16: return cursor_.take<std::int16_t>();
      case PlyType::u16: return cursor_.take<std::uint16_t>();
      case PlyType::i32: return cursor_.take<std::int32_t>();
      case PlyType::u32: return cursor_.take<std::uint32_t>();
      case PlyType::f32: return cursor_.take<float>();
      default: return cursor_.take<double>();
    }
  }

  std::uint32_t length_of(const PlyProperty& property) {
    return property.count_type ? as_count(take(*property.count_type)) : 1;
  }

  void read_vertices(const PlyElement& element) {
    using namespace slot;
    io::limits::model_vertices.check(element.count, mesh_.path);
    std::vector<std::size_t> slots;
    std::array<float, unused + 1> units{};  // 0 for a slot that the file lacks.
    for (const PlyProperty& property : element.properties) {
      const std::size_t own = slots.emplace_back(property.count_type ? unused : slot_of(property.name));
      const float full = property.type == PlyType::u16 ? 65535 : 255;
      units[own] = own >= red && property.type < PlyType::f32 ? 1 / full : 1;
    }
    if (units[x] * units[x + 1] * units[x + 2] == 0)
      throw io::Error(mesh_.path, "has vertices without x, y and z");
    if (!mesh_.points.empty() || !mesh_.uvs.empty())
      throw io::Error(mesh_.path, "has its vertices out of place");
    has_vertex_uvs_ = units[u] > 0;
    std::array<float, unused + 1> at{};
    at[red + 3] = 1;
    for (std::size_t vertex = 0; vertex < element.count; ++vertex) {
      for (std::size_t i = 0; i < slots.size(); ++i) {
        for (std::uint32_t left = length_of(element.properties[i]); left > 0; --left)
          at[slots[i]] = static_cast<float>(take(element.properties[i].type)) * units[slots[i]];
      }
      mesh_.points.emplace_back(at[x], at[x + 1], at[x + 2]);
      if (units[nx] > 0) mesh_.normals.emplace_back(at[nx], at[nx + 1], at[nx + 2]);
      if (has_vertex_uvs_) mesh_.uvs.emplace_back(at[u], 1 - at[u + 1]);
      if (units[red] > 0) mesh_.colors.emplace_back(at[red], at[red + 1], at[red + 2], at[red + 3]);
    }
  }

  void read_other(const PlyElement& element) {
    const bool is_face = element.name == "face";
    if (element.name == "tristrips") throw io::Error(mesh_.path, "has triangle strips; save it with faces");
    for (const PlyProperty& property : element.properties) {
      if (is_face && property.name == "red")
        mesh_.ignored = "its faces' colours are left out; colour its vertices";
    }
    for (std::size_t item = 0; item < element.count && !element.properties.empty(); ++item) {
      for (const PlyProperty& property : element.properties) {
        const bool has_corners = is_face && property.name.starts_with("vertex_ind");
        for (std::uint32_t left = length_of(property); left > 0; --left) {
          const double value = take(property.type);
          if (has_corners) mesh_.corners.push_back({as_count(value)});
        }
      }
      mesh_.end_polygon();
    }
  }

  PolygonMesh& mesh_;
  Words words_;
  ByteCursor cursor_;
  bool is_text_ = false;
  bool has_vertex_uvs_ = false;
};

}  // namespace

void parse_ply(std::string_view bytes, Reading reading, PolygonMesh& mesh) {
  PlyReader(bytes, mesh).read(reading);
}

}  // namespace zoetrope::anim
