#include "zoetrope/app/files/starter.hpp"

#include <fmt/format.h>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/zip/zip.hpp"

namespace zoetrope::app {
namespace {

void add_folder(const io::FileSource& source, const std::string& folder, std::string_view place,
                std::vector<io::OutputFile>& files) {
  for (const std::string& path : source.list(folder)) {
    std::string name = io::join(place, io::file_name(path));
    if (source.is_folder(path)) {
      add_folder(source, path, name, files);
    } else {
      files.push_back({std::move(name), source.read(path)});
    }
  }
}

}  // namespace

io::Bytes zip_project(const Starter& starter, std::span<const io::EmbeddedFile> assets,
                      std::span<const io::OutputFile> data) {
  std::vector<io::OutputFile> files;
  const io::ZipFiles players(io::MemoryFiles(assets).read("players.zip"), "players");
  add_folder(players, fmt::format("players/starters/{}-{}", starter.demo, starter.player), "", files);
  add_folder(players, fmt::format("players/{}", starter.player), starter.player_place, files);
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
