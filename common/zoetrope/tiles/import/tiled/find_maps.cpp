#include <algorithm>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/tiles/import/importer.hpp"

namespace zoetrope::tiles {
namespace {

/// Tilesets, templates and much else are saved as .json and .xml too.
bool is_map(const io::FileSource& files, const std::string& path) {
  const std::string extension = io::extension(path);
  if (extension != ".json" && extension != ".xml")
    return extension == ".tmx" || extension == ".tmj" || is_world_file(path);
  const io::Bytes contents = files.read(path);
  const auto has = [text = io::as_text(contents)](std::string_view word) {
    return text.find(word) != std::string_view::npos;
  };
  return extension == ".json" ? has("\"layers\"") && has("\"tilewidth\"") && has("\"tileheight\"")
                              : has("<map") && has("tilewidth");
}

}  // namespace

std::vector<std::string> find_maps(const io::Inputs& inputs) {
  constexpr int most_depth = 8;
  const io::FileSource& files = *inputs.source;
  // A file that is named by itself is the map, whatever it is called; the loader says what is wrong with it.
  if (inputs.paths.size() == 1 && !files.is_folder(inputs.paths.front())) return inputs.paths;

  std::vector<std::string> maps;
  std::vector<std::string> level = inputs.paths;
  std::uint64_t entries = 0;
  for (int depth = 0; depth <= most_depth && !level.empty(); ++depth) {
    std::vector<std::string> deeper;
    for (const std::string& path : level) {
      if (depth > 0 && io::file_name(path).starts_with('.')) continue;
      if (files.is_folder(path)) {
        const std::vector<std::string> inside = files.list(path);
        io::limits::folder_entries.check(entries += inside.size(), inputs.paths.front());
        deeper.insert(deeper.end(), inside.begin(), inside.end());
      } else if ((depth == 0 || files.is_file(path)) && is_map(files, path)) {
        maps.push_back(path);
      }
    }
    if (depth == 0 && !maps.empty()) break;
    level = std::move(deeper);
  }
  if (maps.empty()) {
    throw io::Error(inputs.paths.empty() ? "." : inputs.paths.front(),
                    "no Tiled map (.tmx or .tmj), world or LDtk project was found");
  }
  std::stable_partition(maps.begin(), maps.end(),
                        [](const std::string& path) { return !is_world_file(path); });
  return maps;
}

}  // namespace zoetrope::tiles
