#include "zoetrope/app/files/starter.hpp"

#include <fmt/format.h>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/zip/zip.hpp"

namespace zoetrope::app {

io::Bytes zip_project(const Starter& starter, std::span<const io::EmbeddedFile> players,
                      std::span<const io::OutputFile> data) {
  std::vector<io::OutputFile> files;
  const auto add_folder = [&](const std::string& folder, std::string_view place) {
    for (const io::EmbeddedFile& file : players) {
      if (file.path.starts_with(folder))
        files.push_back({io::join(place, file.path.substr(folder.size())), io::to_bytes(file.contents)});
    }
  };
  add_folder(fmt::format("starters/{}-{}/", starter.demo, starter.player), "");
  add_folder(fmt::format("{}/", starter.player), starter.player_place);
  for (const io::OutputFile& file : data)
    files.push_back({io::join(starter.data_place, file.name), file.contents});
  return io::zip(files);
}

io::Inputs data_of_project(io::Inputs inputs, std::string_view manifest) {
  if (inputs.paths.size() != 1) return inputs;
  const auto holds = [&](std::string_view name) {
    return inputs.source->is_file(io::join(inputs.paths[0], name));
  };
  if (holds(manifest) && (holds("package.json") || holds("project.godot")))
    inputs.paths[0] = io::join(inputs.paths[0], io::parent(manifest));
  return inputs;
}

}  // namespace zoetrope::app
