// The typed values that an editor attaches to maps, layers, tiles and objects. LDtk calls them fields.
#pragma once

#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "zoetrope/io/image.hpp"

namespace zoetrope::tiles {

struct Property;

struct Properties {
  std::vector<Property> all;

  /// Null if there is none.
  const Property* find(std::string_view name) const;

  /// Each gives `otherwise` if there is none of that name and of a type that fits.
  bool flag(std::string_view name, bool otherwise = false) const;
  double number(std::string_view name, double otherwise = 0) const;
  std::string text(std::string_view name, std::string_view otherwise = {}) const;

  /// Adds it, or replaces the one of its name. A group's members are replaced one by one.
  void set(Property property);
};

struct Property {
  enum class Type {
    text,     ///< Also an enum's value.
    file,     ///< `text` is its path, as resolved from the file that names it.
    integer,  ///< `number` holds this and the next two.
    number,
    boolean,
    color,
    point,   ///< A cell.
    object,  ///< `text` is its Object::id.
    group,   ///< A Tiled class, or an LDtk tile's rectangle.
    list,    ///< Its members have no names.
  };

  std::string name;
  Type type = Type::text;
  std::string text;  ///< For all but groups and lists: the value as the file has it.
  double number = 0;
  io::Rgba color;
  glm::dvec2 point{};
  Properties members;
};

}  // namespace zoetrope::tiles
