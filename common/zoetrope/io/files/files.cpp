#include "zoetrope/io/files.hpp"

#include <algorithm>

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files/lfs.hpp"
#include "zoetrope/io/files/path.hpp"

namespace zoetrope::io {
namespace {

OpenFile in_memory(const std::shared_ptr<const Bytes>& contents) {
  return {contents->size(), [contents](std::uint64_t offset, std::size_t count) {
            const ByteView piece = ByteView(*contents).subspan(offset, count);
            return Bytes(piece.begin(), piece.end());
          }};
}

}  // namespace

OpenFile FileSource::open(const std::string& path) const {
  return in_memory(std::make_shared<Bytes>(read(path)));
}

std::string FileSource::locate(std::string_view from, std::string_view reference) const {
  std::string tidy = resolve(from, reference);
  const std::string literal = join(parent(from), resolve("", reference));
  return literal.find("/../") == std::string::npos || is_file(tidy) || !is_file(literal) ? tidy : literal;
}

MemoryFiles::MemoryFiles(std::span<const EmbeddedFile> files) {
  for (const EmbeddedFile& file : files) add(std::string(file.path), to_bytes(file.contents));
}

void MemoryFiles::add(const std::string& path, Bytes contents) {
  files_[normalised(path)] = std::make_shared<Bytes>(std::move(contents));
}

void MemoryFiles::lend(const std::string& path, const Bytes& contents) {
  files_[normalised(path)] = {std::shared_ptr<void>(), &contents};
}

MemoryFiles::Files::const_iterator MemoryFiles::find(const std::string& path) const {
  const std::string wanted = normalised(path);
  if (const auto exact = files_.find(wanted); exact != files_.end()) return exact;
  const std::string lower = lower_case(wanted);
  return std::find_if(files_.begin(), files_.end(), [&](const auto& file) {
    return file.first.size() == lower.size() && lower_case(file.first) == lower;
  });
}

Bytes MemoryFiles::read(const std::string& path) const {
  const auto file = find(path);
  if (file == files_.end()) throw Error(path, "is not among the files given; open it too");

  return unless_lfs_pointer(*file->second, path);
}

OpenFile MemoryFiles::open(const std::string& path) const {
  const auto file = find(path);
  return file == files_.end() ? FileSource::open(path) : in_memory(file->second);
}

bool MemoryFiles::is_file(const std::string& path) const { return find(path) != files_.end(); }

bool MemoryFiles::is_folder(const std::string& path) const {
  const std::string prefix = join(normalised(path), "");
  const auto next = files_.lower_bound(prefix);
  return next != files_.end() && next->first.starts_with(prefix);
}

std::vector<std::string> MemoryFiles::list(const std::string& folder) const {
  const std::string prefix = join(normalised(folder), "");
  std::vector<std::string> paths;
  for (auto file = files_.lower_bound(prefix); file != files_.end() && file->first.starts_with(prefix);
       ++file) {
    paths.push_back(file->first.substr(0, file->first.find('/', prefix.size())));
  }
  std::sort(paths.begin(), paths.end(), natural_less);
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
  return paths;
}

std::vector<std::string> Inputs::with_extension(std::initializer_list<std::string_view> extensions) const {
  const auto wanted = [&](const std::string& path) {
    return std::find(extensions.begin(), extensions.end(), extension(path)) != extensions.end();
  };
  std::vector<std::string> matches;
  for (const std::string& path : paths) {
    if (!source->is_folder(path)) {
      if (wanted(path)) matches.push_back(path);
      continue;
    }
    for (const std::string& entry : source->list(path)) {
      if (wanted(entry) && !file_name(entry).starts_with('.') && source->is_file(entry))
        matches.push_back(entry);
    }
  }
  return matches;
}

}  // namespace zoetrope::io
