// An LDtk project: its definitions, and its levels as a World. All here throws io::Error.
#pragma once

#include "zoetrope/io/text/json.hpp"
#include "zoetrope/tiles/import/loading.hpp"
#include "zoetrope/tiles/map.hpp"

namespace zoetrope::tiles::ldtk {

using Field = io::JsonField;

/// Its fields point into it, so it stays where it is made.
struct Project {
  const io::FileSource& files;
  std::string path;
  io::Json document;
  std::map<int, Field> layers{};  ///< Definitions, by uid.
  std::map<int, Field> tilesets{};
  WorldCache images{};

  static const Field& definition(const std::map<int, Field>& all, const Field& uid);
};

World read_project(const io::FileSource& files, const std::string& path);

/// `level` is the project's own entry for it.
std::unique_ptr<io::TaskOf<Map>> start_level(std::shared_ptr<Project> project, const Field& level);

/// The "fieldInstances" of a level or an entity. Those without a value are left out.
Properties read_fields(const Project& project, const Field& owner);

io::Rgba colour_in(const Field& field);

}  // namespace zoetrope::tiles::ldtk
