// Tiled's properties and objects, wherever they stand: in a map, a template or a tileset.
#pragma once

#include <glm/mat2x2.hpp>

#include "zoetrope/tiles/import/tiled/document.hpp"
#include "zoetrope/tiles/map.hpp"

namespace zoetrope::tiles::tiled {

/// An <object>, with its template behind it for what it does not say itself.
struct ObjectElement {
  Element own;
  Element inherited;

  const Element& source_of(const char* name) const { return own.has(name) ? own : inherited; }
  double number(const char* name, double fallback) const { return source_of(name).number(name, fallback); }
};

/// Of an object or a tile. Tiled 1.9 wrote "class", and releases before and after it "type".
std::string class_of(const Element& element);

/// Text, for a name that is not known.
Property::Type type_named(std::string_view name);

/// Gives a property that has its type the value that the file `path` spells so. A value that is not of its
/// type is kept as text.
void set_text(const io::FileSource& files, const std::string& path, std::string text, Property& property);

/// Adds the element's, over those that are there.
void read_properties(const io::FileSource& files, const Element& element, Properties& properties);

/// All but what comes of its tile. A stored point lies at `origin + axes * point`.
Object read_object(const io::FileSource& files, const ObjectElement& element, const glm::dmat2& axes,
                   glm::dvec2 origin);

}  // namespace zoetrope::tiles::tiled
