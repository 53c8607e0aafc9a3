// Tiled's JSON holds what its XML does, under nearly the same names. This rearranges it to the XML's shape.
#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "zoetrope/io/text/json.hpp"
#include "zoetrope/tiles/import/tiled/document.hpp"

namespace zoetrope::tiles::tiled {
namespace {

constexpr const char* lifted_key = "zoetrope-lifted";

class Converter {
 public:
  /// A large layer is millions of numbers. Rather than have each become a JSON value, arrays named "data" are
  /// lifted out as the CSV that they are, and an index stands in their place. Lines keep their numbers.
  std::string lift_cell_arrays(std::string_view text) {
    constexpr std::string_view key = "\"data\"";
    const auto in_array = [](char c) { return (c >= '0' && c <= '9') || c == ',' || c <= ' '; };
    std::string rest;
    std::size_t copied = 0;
    for (std::size_t at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
      const std::size_t open = text.find_first_not_of(" \t\r\n:", at + key.size());
      if (open == std::string_view::npos || text[open] != '[') continue;
      const auto close = static_cast<std::size_t>(
          std::find_if_not(text.begin() + open + 1, text.end(), in_array) - text.begin());
      if (close == text.size() || text[close] != ']') continue;
      rest.append(text.substr(copied, open - copied));
      rest.append("{\"").append(lifted_key).append("\":").append(std::to_string(arrays_.size())).append("}");
      arrays_.push_back(text.substr(open + 1, close - open - 1));
      rest.append(std::count(arrays_.back().begin(), arrays_.back().end(), '\n'), '\n');
      copied = close + 1;
      at = close;
    }
    return rest.append(text.substr(copied));
  }

  /// Recursion is bounded by the JSON reader's limit on nesting.
  void add(pugi::xml_node parent, const char* tag, const io::JsonField& object) const {
    pugi::xml_node node = parent.append_child(tag);
    if (!object.json().is_object()) object.fail("must be an object");
    for (const auto& member : object.json().items()) {
      if (member.key() != "data") set(node, member.key().c_str(), member.value());
    }

    for (const io::JsonField& tileset : object["tilesets"].items()) add(node, "tileset", tileset);
    for (const io::JsonField& layer : object["layers"].items()) {
      const std::string type = layer["type"].text();
      add(node, type == "tilelayer" ? "layer" : type.c_str(), layer);
    }
    for (const io::JsonField& item : object["objects"].items()) add(node, "object", item);
    for (const char* part : {"tileoffset", "tileset", "object", "objectgroup"}) {
      if (object[part].exists()) add(node, part, object[part]);
    }
    add_shape(node, object);
    add_properties(node, object["properties"]);
    add_tiles(node, object["tiles"]);
    if (object["animation"].exists()) {
      const pugi::xml_node animation = node.append_child("animation");
      for (const io::JsonField& frame : object["animation"].items()) add(animation, "frame", frame);
    }
    if (object["image"].exists()) {
      pugi::xml_node image = node.append_child("image");
      image.append_attribute("source") = object["image"].text().c_str();
      image.append_attribute("trans") = object["transparentcolor"].text_or("").c_str();
    }
    if (std::string_view(tag) == "layer") add_data(node.append_child("data"), object);
    if (std::string_view(tag) == "chunk") add_cells(node, object["data"]);
  }

 private:
  static void set(pugi::xml_node node, const char* name, const io::Json& value) {
    if (value.is_string()) {
      node.append_attribute(name) = value.get_ref<const std::string&>().c_str();
    } else if (value.is_number() || value.is_boolean()) {
      node.append_attribute(name) = io::print_json_line(value).c_str();
    } else if (!value.is_null()) {
      node.append_attribute(name) = value.is_array() ? "[...]" : "{...}";
    }
  }

  static void add_shape(pugi::xml_node node, const io::JsonField& object) {
    if (const io::JsonField text = object["text"]; text.exists())
      node.append_child("text").text() = text.json().is_object() ? text["text"].text_or("").c_str() : "";
    for (const char* kind : {"ellipse", "capsule", "point"}) {
      if (object[kind].exists() && object[kind].json() == true) node.append_child(kind);
    }
    for (const char* kind : {"polygon", "polyline"}) {
      if (!object[kind].exists()) continue;
      std::string points;
      for (const io::JsonField& point : object[kind].items())
        points += fmt::format("{},{} ", point["x"].number(), point["y"].number());
      node.append_child(kind).append_attribute("points") = points.c_str();
    }
  }

  /// Where no `type` is given, as for a class's members, the value's own tells it.
  static void set_property(pugi::xml_node property, std::string type, const io::Json& value) {
    if (type.empty()) {
      type = value.is_object()         ? "class"
             : value.is_array()        ? "list"
             : value.is_boolean()      ? "bool"
             : value.is_number_float() ? "float"
             : value.is_number()       ? "int"
                                       : "string";
    }
    property.append_attribute("type") = type.c_str();
    if (value.is_object()) return add_members(property.append_child("properties"), value);
    if (!value.is_array()) return set(property, "value", value);
    for (const io::Json& item : value) add_typed(property.append_child("item"), item);
  }

  static void add_typed(pugi::xml_node property, const io::Json& entry) {
    if (!entry.contains("value")) return set_property(property, "", entry);
    for (const char* key : {"name", "propertytype"}) {
      if (entry.contains(key)) set(property, key, entry[key]);
    }
    set_property(property,
                 entry.contains("type") && entry["type"].is_string() ? entry["type"].get<std::string>() : "",
                 entry["value"]);
  }

  static void add_members(pugi::xml_node properties, const io::Json& members) {
    for (const auto& member : members.items()) {
      pugi::xml_node property = properties.append_child("property");
      property.append_attribute("name") = member.key().c_str();
      set_property(property, "", member.value());
    }
  }

  /// Before Tiled 1.2 they were an object, keyed by name.
  static void add_properties(pugi::xml_node node, const io::JsonField& list) {
    if (!list.exists() || !list.json().is_structured()) return;
    pugi::xml_node properties = node.append_child("properties");
    if (list.json().is_object()) return add_members(properties, list.json());
    for (const io::Json& entry : list.json()) add_typed(properties.append_child("property"), entry);
  }

  /// Before Tiled 1.2 they were an object, keyed by id.
  void add_tiles(pugi::xml_node tileset, const io::JsonField& tiles) const {
    if (tiles.exists() && tiles.json().is_object()) {
      for (const std::string& id : tiles.keys()) {
        add(tileset, "tile", tiles[id]);
        tileset.last_child().append_attribute("id") = id.c_str();
      }
    } else {
      for (const io::JsonField& tile : tiles.items()) add(tileset, "tile", tile);
    }
  }

  void add_data(pugi::xml_node data, const io::JsonField& layer) const {
    data.append_attribute("encoding") = layer["encoding"].text_or("csv").c_str();
    data.append_attribute("compression") = layer["compression"].text_or("").c_str();
    for (const io::JsonField& chunk : layer["chunks"].items()) add(data, "chunk", chunk);
    if (!layer["chunks"].exists()) add_cells(data, layer["data"]);
  }

  void add_cells(pugi::xml_node node, const io::JsonField& cells) const {
    if (cells.json().is_string()) {
      node.text() = cells.json().get_ref<const std::string&>().c_str();
    } else if (cells.json().contains(lifted_key)) {
      const int index = cells[lifted_key].integer(0, static_cast<int>(arrays_.size()) - 1);
      node.text() = std::string(arrays_[index]).c_str();
    } else {
      // Not lifted: it has comments in it, or numbers such as 1.0, or a fault.
      if (!cells.json().is_array()) cells.fail("must be an array or text");
      std::string csv;
      for (const io::Json& cell : cells.json()) {
        csv += io::print_json_line(cell);
        if (csv.ends_with(".0")) csv.resize(csv.size() - 2);
        csv += ',';
      }
      node.text() = csv.c_str();
    }
  }

  std::vector<std::string_view> arrays_;
};

}  // namespace

void convert_json(std::string_view text, const std::string& path, const char* kind,
                  pugi::xml_document& tree) {
  Converter converter;
  const io::Json json = io::parse_json(io::bytes_of(converter.lift_cell_arrays(text)), path);
  const io::JsonField root(json, path);
  converter.add(tree, root["type"].text_or(kind).c_str(), root);
}

}  // namespace zoetrope::tiles::tiled
