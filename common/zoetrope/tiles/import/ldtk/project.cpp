#include "zoetrope/tiles/import/ldtk/project.hpp"

#include <algorithm>

#include "zoetrope/io/limits.hpp"

namespace zoetrope::tiles::ldtk {
namespace {

Property value_of(const Project& project, const std::string& type, const Field& value) {
  using Type = Property::Type;
  const io::Json& json = value.json();
  Property property;
  if (json.is_array()) {
    property.type = Type::list;
    const std::string item_type = type.starts_with("Array<") ? type.substr(6, type.size() - 7) : type;
    for (const Field& item : value.items()) {
      if (item.exists() && !item.json().is_null())
        property.members.all.push_back(value_of(project, item_type, item));
    }
  } else if (type == "Point") {
    property = {.type = Type::point, .point = {value["cx"].number(), value["cy"].number()}};
    property.text = io::print_json_line(json["cx"]) + "," + io::print_json_line(json["cy"]);
  } else if (type == "EntityRef") {
    property = {.type = Type::object, .text = value["entityIid"].text()};
  } else if (json.is_object()) {
    property.type = Type::group;
    for (const std::string& key : value.keys()) {
      if (value[key].exists())
        property.members.all.emplace_back(value_of(project, "Int", value[key])).name = key;
    }
  } else if (json.is_boolean()) {
    property = {
        .type = Type::boolean, .text = io::print_json_line(json), .number = value.boolean() ? 1.0 : 0.0};
  } else if (json.is_number()) {
    property = {.type = type == "Int" ? Type::integer : Type::number,
                .text = io::print_json_line(json),
                .number = value.number()};
  } else if (type == "Color") {
    property = {.type = Type::color, .text = value.text(), .color = colour_in(value)};
  } else if (type == "FilePath") {
    property = {.type = Type::file, .text = project.files.locate(project.path, value.text())};
  } else {
    property.text = value.text();
  }
  return property;
}

/// In a linear layout, levels have no place of their own and follow each other.
void add_levels(const std::shared_ptr<Project>& project, const Field& holder, const std::string& name,
                World& world) {
  constexpr int farthest_px = 1'000'000'000;
  constexpr int longest_px = 1 << 20;
  const std::string layout = holder["worldLayout"].text_or("Free");
  std::vector<std::pair<int, WorldMap>> by_depth;
  Point next{0, 0};
  for (const Field& level : holder["levels"].items()) {
    io::limits::world_maps.check(world.maps.size() + by_depth.size() + 1, project->path);
    const Point size{level["pxWid"].integer(1, longest_px), level["pxHei"].integer(1, longest_px)};
    const Point position = layout.starts_with("Linear")
                               ? next
                               : Point{level["worldX"].integer(-farthest_px, farthest_px),
                                       level["worldY"].integer(-farthest_px, farthest_px)};
    next += layout == "LinearVertical" ? Point{0, size.y} : Point{size.x, 0};
    by_depth.emplace_back(
        level["worldDepth"].integer_or(0),
        WorldMap{level["identifier"].text(), name, position, {position, position + size}, [project, level] {
                   return start_level(project, level);
                 }});
  }
  std::stable_sort(by_depth.begin(), by_depth.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  for (auto& [depth, map] : by_depth) world.maps.push_back(std::move(map));
}

}  // namespace

const Field& Project::definition(const std::map<int, Field>& all, const Field& uid) {
  const auto found = all.find(uid.integer());
  if (found == all.end()) uid.fail("is not defined in the project");
  return found->second;
}

io::Rgba colour_in(const Field& field) {
  if (!field.exists()) return {};
  const std::optional<io::Rgba> colour = parse_colour(field.text());
  if (!colour) field.fail("must be a colour, #RRGGBB");
  return *colour;
}

Properties read_fields(const Project& project, const Field& owner) {
  Properties properties;
  for (const Field& field : owner["fieldInstances"].items()) {
    if (!field["__value"].exists()) continue;
    properties.all.emplace_back(value_of(project, field["__type"].text(), field["__value"])).name =
        field["__identifier"].text();
  }
  return properties;
}

World read_project(const io::FileSource& files, const std::string& path) {
  const auto project = std::make_shared<Project>(Project{files, path});
  project->document = io::parse_json(files.read(path), path);
  const Field root(project->document, project->path);
  if (!root["defs"].exists()) throw io::Error(path, "is not an LDtk project: it has no \"defs\"");
  for (const Field& layer : root["defs"]["layers"].items())
    project->layers.emplace(layer["uid"].integer(), layer);
  for (const Field& tileset : root["defs"]["tilesets"].items())
    project->tilesets.emplace(tileset["uid"].integer(), tileset);

  World world{.background = colour_in(root["bgColor"])};
  add_levels(project, root, "", world);
  for (const Field& holder : root["worlds"].items())
    add_levels(project, holder, holder["identifier"].text(), world);
  if (world.maps.empty()) throw io::Error(path, "has no levels");
  return world;
}

}  // namespace zoetrope::tiles::ldtk
