// The classes of a .tiled-project, which give properties their defaults.
#pragma once

#include <map>
#include <string>

#include "zoetrope/io/text/json.hpp"
#include "zoetrope/tiles/map.hpp"

namespace zoetrope::tiles::tiled {

class Project {
 public:
  /// The nearest one in the map's folder or above it. It has no classes if there is none, or with a warning
  /// if that cannot be read.
  Project(const io::FileSource& files, const std::string& map_path, io::Warnings& warnings);

  /// Puts the defaults of a class under `properties`, and those of their own classes under each of them.
  /// `added` counts them over a map. Throws io::Error at the limit.
  void add_defaults(const std::string& class_name, Properties& properties, std::uint64_t& added) const;

 private:
  struct Class {
    Properties members;
    std::uint64_t count = 0;  ///< With those in groups.
  };
  using Definitions = std::map<std::string, io::JsonField>;

  const Class& read_class(const io::FileSource& files, const Definitions& definitions,
                          const std::string& name, std::uint64_t depth);

  std::string path_;
  std::map<std::string, Class> classes_;
  std::uint64_t members_read_ = 0;
};

}  // namespace zoetrope::tiles::tiled
