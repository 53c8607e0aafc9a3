#include "zoetrope/app/files/input_files.hpp"

#include <algorithm>
#include <optional>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/zip/unicode.hpp"

namespace zoetrope::app {
namespace {

std::string key_of(std::string_view path) {
  return io::lower_case(io::composed(std::string(io::file_name(path))));
}

/// The path by which the source knows the file, whichever way each of them writes accents.
std::optional<std::string> spelling_in(const io::FileSource& source, const std::string& path) {
  if (source.is_file(path)) return path;
  for (const std::string& other : {io::composed(path), io::decomposed(path)}) {
    if (other != path && source.is_file(other)) return other;
  }
  return std::nullopt;
}

/// The files among the inputs and in their folders.
std::vector<std::string> files_of(const io::Inputs& inputs) {
  std::vector<std::string> paths = inputs.paths;
  for (std::size_t next = 0; next < paths.size() && paths.size() < io::limits::folder_entries.most; ++next) {
    if (!inputs.source->is_folder(paths[next])) continue;
    const std::vector<std::string> inside = inputs.source->list(paths[next]);
    paths.insert(paths.end(), inside.begin(), inside.end());
  }
  std::erase_if(paths, [&](const std::string& path) { return inputs.source->is_folder(path); });
  return paths;
}

}  // namespace

InputFiles::InputFiles(io::Inputs asked, bool linkable)
    : asked_(std::move(asked)), linkable_(linkable), paths_(asked_.paths) {
  for (std::string& path : paths_) {
    if (io::extension(path) != ".zip" || asked_.source->is_folder(path)) continue;
    path = zips_.emplace_back(std::make_unique<io::ZipFiles>(asked_.source->read(path), path))->root();
  }
}

io::Inputs InputFiles::open() {
  missing_.clear();
  return {shared_from_this(), paths_};
}

bool InputFiles::complete_with(const io::Inputs& more) {
  if (missing_.empty()) return false;
  const std::vector<std::string> files = files_of(more);
  const auto has = [&](const std::string& key) {
    const auto is_it = [&](const std::string& path) { return key_of(path) == key; };
    return std::any_of(files.begin(), files.end(), is_it) ||
           std::any_of(more.paths.begin(), more.paths.end(), is_it);
  };
  const auto is_again = [&](const std::string& path) { return has(key_of(path)); };
  if (std::none_of(missing_.begin(), missing_.end(), has) ||
      std::all_of(asked_.paths.begin(), asked_.paths.end(), is_again)) {
    return false;
  }
  // Each keeps the folders that it was given in, and no others.
  const std::size_t above = io::join(io::parent(more.paths.front()), "").size();
  for (const std::string& path : files)
    late_.add(path.substr(std::min(above, path.size())), more.source->read(path));
  return true;
}

const io::FileSource& InputFiles::source_of(const std::string& path) const {
  for (const auto& zip : zips_) {
    if (zip->covers(path)) return *zip;
  }
  return *asked_.source;
}

io::Bytes InputFiles::read(const std::string& path) const {
  const io::FileSource& source = source_of(path);
  if (const std::optional<std::string> found = spelling_in(source, path)) return source.read(*found);
  if (late_.is_file(path)) return late_.read(path);
  missing_.insert(key_of(path));
  return source.read(path);  // Throws with the cause.
}

bool InputFiles::is_file(const std::string& path) const {
  return spelling_in(source_of(path), path) || late_.is_file(path);
}

}  // namespace zoetrope::app
