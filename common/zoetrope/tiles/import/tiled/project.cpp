#include "zoetrope/tiles/import/tiled/project.hpp"

#include <algorithm>
#include <utility>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/tiles/import/tiled/objects.hpp"

namespace zoetrope::tiles::tiled {

namespace {

/// Empty if there is none.
std::string find_project(const io::FileSource& files, const std::string& map_path) {
  constexpr int most_levels = 8;
  std::string up = ".";
  for (int level = 0; level < most_levels; ++level, up += "/..") {
    const std::string folder(io::parent(io::resolve(map_path, up + "/project")));
    try {
      for (const std::string& path : files.list(folder)) {
        if (io::extension(path) == ".tiled-project" && !io::file_name(path).starts_with('.')) return path;
      }
    } catch (const io::Error&) {
      break;  // No project that the user works in lies above a folder that they may not list.
    }
  }
  return {};
}

/// A member's value is bare JSON, so `property` brings its type.
void set_value(const io::FileSource& files, const std::string& path, const io::Json& value,
               Property& property) {
  if (property.type == Property::Type::group) {
    for (Property& member : property.members.all) {
      if (value.contains(member.name)) set_value(files, path, value[member.name], member);
    }
  } else if (value.is_primitive() && !value.is_null()) {
    set_text(files, path, value.is_string() ? value.get<std::string>() : io::print_json_line(value),
             property);
  }
}

}  // namespace

Project::Project(const io::FileSource& files, const std::string& map_path, io::Warnings& warnings)
    : path_(find_project(files, map_path)) {
  if (path_.empty()) return;
  try {
    const io::Json document = io::parse_json(files.read(path_), path_);
    Definitions definitions;
    for (const io::JsonField& type : io::JsonField(document, path_)["propertyTypes"].items()) {
      if (type["type"].text_or("") == "class") definitions.emplace(type["name"].text(), type);
    }
    for (const auto& [name, definition] : definitions) read_class(files, definitions, name, 0);
  } catch (const io::Error& error) {
    classes_.clear();
    warnings.push_back(std::string(error.what()) + "; the defaults of its classes are left out");
  }
}

const Project::Class& Project::read_class(const io::FileSource& files, const Definitions& definitions,
                                          const std::string& name, std::uint64_t depth) {
  io::limits::nesting.check(depth, path_);
  if (classes_.contains(name) || !definitions.contains(name)) return classes_[name];
  Class read;
  for (const io::JsonField& member : definitions.at(name)["members"].items()) {
    Property property{.name = member["name"].text(), .type = type_named(member["type"].text_or(""))};
    std::uint64_t count = 1;
    if (property.type == Property::Type::group) {
      property.text = member["propertyType"].text_or("");
      const Class& inner = read_class(files, definitions, property.text, depth + 1);
      property.members = inner.members;
      count += inner.count;
    }
    if (member["value"].exists()) set_value(files, path_, member["value"].json(), property);
    io::limits::map_defaults.check(members_read_ += count, path_);
    read.count += count;
    read.members.set(std::move(property));
    io::limits::map_properties.check(read.members.all.size(), path_);
  }
  return classes_[name] = std::move(read);
}

void Project::add_defaults(const std::string& class_name, Properties& properties,
                           std::uint64_t& added) const {
  const auto found = classes_.find(class_name);
  if (found != classes_.end()) {
    io::limits::map_defaults.check(added += found->second.count, path_);
    for (Property& own : std::exchange(properties, found->second.members).all) properties.set(std::move(own));
  }
  for (Property& property : properties.all) {
    // A member that came from the class has its defaults already.
    const bool is_member = found != classes_.end() && found->second.members.find(property.name) != nullptr;
    if (!is_member && property.type >= Property::Type::group)
      add_defaults(property.text, property.members, added);
  }
}

}  // namespace zoetrope::tiles::tiled
