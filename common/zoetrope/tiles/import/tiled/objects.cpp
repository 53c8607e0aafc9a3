#include "zoetrope/tiles/import/tiled/objects.hpp"

#include <cmath>
#include <cstdlib>
#include <map>

#include "zoetrope/io/limits.hpp"
#include "zoetrope/tiles/import/loading.hpp"

namespace zoetrope::tiles::tiled {
namespace {

using Type = Property::Type;

void read_members(const io::FileSource& files, const Element& element, Properties& properties,
                  std::uint64_t depth);

Property read_property(const io::FileSource& files, const Element& element, std::uint64_t depth) {
  io::limits::nesting.check(depth, element.file());
  Property property{.name = std::string(element.text("name")), .type = type_named(element.text("type"))};
  if (property.type == Type::group) {
    property.text = element.text("propertytype");
    read_members(files, element, property.members, depth + 1);
  } else if (property.type == Type::list) {
    for (Element item = element.child("item"); item; item = item.next_alike())
      property.members.all.push_back(read_property(files, item, depth + 1));
  } else {
    // Text of several lines is the element's contents.
    set_text(files, element.file(),
             std::string(element.has("value") ? element.text("value") : element.contents()), property);
  }
  return property;
}

void read_members(const io::FileSource& files, const Element& element, Properties& properties,
                  std::uint64_t depth) {
  for (Element entry = element.child("properties").child("property"); entry; entry = entry.next_alike()) {
    properties.set(read_property(files, entry, depth));
    io::limits::map_properties.check(properties.all.size(), element.file());
  }
}

std::vector<glm::dvec2> points_in(const Element& shape) {
  std::vector<glm::dvec2> points;
  const std::string text(shape.text("points"));
  for (const char* at = text.c_str();
       text.find_first_not_of(" \t\r\n", at - text.c_str()) != std::string::npos;) {
    char* comma = nullptr;
    char* end = nullptr;
    const double x = std::strtod(at, &comma);
    const double y = *comma == ',' ? std::strtod(comma + 1, &end) : 0;
    if (comma == at || end == nullptr || !(std::abs(x) + std::abs(y) < 1e10))
      shape.fail("its points must be pairs of numbers, as in \"0,0 8,4\"");
    points.emplace_back(x, y);
    at = end;
  }
  return points;
}

/// From the object's position, before it is turned.
Shape stored_shape(const ObjectElement& element) {
  const glm::dvec2 size(element.number("width", 0), element.number("height", 0));
  const std::vector<glm::dvec2> box = {{0, 0}, {size.x, 0}, size, {0, size.y}};
  for (const Element& source : {element.own, element.inherited}) {
    if (source.child("ellipse")) return {Shape::Kind::ellipse, box};
    if (source.child("capsule")) return {Shape::Kind::capsule, box};
    if (source.child("point")) return {Shape::Kind::point, {{0, 0}}};
    if (source.child("polygon")) return {Shape::Kind::polygon, points_in(source.child("polygon"))};
    if (source.child("polyline")) return {Shape::Kind::polyline, points_in(source.child("polyline"))};
  }
  return {Shape::Kind::rectangle, box};
}

}  // namespace

Property::Type type_named(std::string_view name) {
  static const std::map<std::string_view, Type> types = {
      {"int", Type::integer}, {"float", Type::number},  {"bool", Type::boolean}, {"color", Type::color},
      {"file", Type::file},   {"object", Type::object}, {"class", Type::group},  {"list", Type::list}};
  const auto found = types.find(name);
  return found != types.end() ? found->second : Type::text;
}

void set_text(const io::FileSource& files, const std::string& path, std::string text, Property& property) {
  if (property.type == Type::integer || property.type == Type::number) {
    char* end = nullptr;
    property.number = std::strtod(text.c_str(), &end);
    if (*end != 0) property.type = Type::text;
  }
  if (property.type == Type::boolean) property.number = text == "true" || text == "1" ? 1 : 0;
  if (property.type == Type::color) property.color = parse_colour(text).value_or(io::Rgba{});
  property.text = property.type == Type::file && !text.empty() ? files.locate(path, text) : std::move(text);
}

std::string class_of(const Element& element) {
  return std::string(element.text(element.text("type").empty() ? "class" : "type"));
}

void read_properties(const io::FileSource& files, const Element& element, Properties& properties) {
  read_members(files, element, properties, 0);
}

Object read_object(const io::FileSource& files, const ObjectElement& element, const glm::dmat2& axes,
                   glm::dvec2 origin) {
  const auto& [own, inherited] = element;
  Object object{.id = std::string(own.text("id")),
                .name = std::string(element.source_of("name").text("name")),
                .class_name = class_of(class_of(own).empty() ? inherited : own),
                .visible = element.source_of("visible").flag("visible", true),
                .position = origin + axes * glm::dvec2(own.number("x", 0), own.number("y", 0)),
                .rotation_degrees = element.number("rotation", 0),
                .shape = stored_shape(element),
                .text = std::string((own.child("text") ? own : inherited).child("text").contents())};
  if (own.has("template")) read_properties(files, inherited, object.properties);
  read_properties(files, own, object.properties);
  // Tiled turns a shape on the screen, after the grid has projected it.
  const Sprite frame{
      .position = object.position, .size = {1, 1}, .rotation_degrees = object.rotation_degrees};
  for (glm::dvec2& point : object.shape.points) point = frame.point_at(axes * point);
  return object;
}

}  // namespace zoetrope::tiles::tiled
