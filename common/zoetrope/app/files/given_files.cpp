#include "zoetrope/app/files/given_files.hpp"

#include <algorithm>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/zip/unicode.hpp"

namespace zoetrope::app {
namespace {

/// 0 where the file does not fit the path with this key.
int fit_of(const GivenFile& file, const std::string& key) {
  const std::string own = "/" + GivenFiles::key_of(file.name);
  const std::string wanted = "/" + key;
  const auto end = std::mismatch(own.rbegin(), own.rend(), wanted.rbegin(), wanted.rend()).first;
  const auto equal_parts = static_cast<int>(std::count(own.rbegin(), end, '/'));
  const bool is_either_bare = end == own.rend() || (file.is_supplied() && key.find('/') == std::string::npos);
  if (equal_parts < 2 && !is_either_bare) return 0;
  const bool was_asked_for =
      std::any_of(file.supplied_for.begin(), file.supplied_for.end(),
                  [&](const std::string& path) { return GivenFiles::key_of(path) == key; });
  return 2 * equal_parts + int{was_asked_for};
}

}  // namespace

std::string GivenFiles::key_of(std::string_view path) {
  return io::lower_case(io::composed(io::normalised(path)));
}

const GivenFile* GivenFiles::Group::match(const std::string& key) const {
  const GivenFile* best = nullptr;
  int best_fit = 0;
  bool is_tied = false;
  for (const GivenFile& file : files) {
    const int fit = fit_of(file, key);
    if (fit == 0 || fit < best_fit || (!file.is_supplied() && requests.contains(key_of(file.path)))) continue;
    bool fits_another_better = false;
    bool fits_another_as_well = false;
    for (const auto& [other, request] : requests) {
      const int other_fit = other == key ? 0 : fit_of(file, other);
      fits_another_better |= other_fit > fit;
      fits_another_as_well |= other_fit == fit && !request.exists;
    }
    if (fits_another_better) continue;
    is_tied = fits_another_as_well || fit == best_fit;
    best = &file;
    best_fit = fit;
  }
  return is_tied ? nullptr : best;
}

bool GivenFiles::Group::is_in_use(const GivenFile& file) const {
  const auto is_its_own = [&](const auto& request) { return request.second.stand_in == &file; };
  return (!file.is_supplied() && requests.contains(key_of(file.path))) ||
         (has_stand_ins && std::any_of(requests.begin(), requests.end(), is_its_own));
}

/// Whether it is a file that already stands for one path, and fits no missing one better.
bool GivenFiles::Group::repeats(const GivenFile& file) const {
  int best_fit = 0;
  for (const std::string& path : file.supplied_for)
    best_fit = std::max(best_fit, fit_of(file, key_of(path)) / 2);
  return std::any_of(requests.begin(), requests.end(), [&](const auto& request) {
    const GivenFile* earlier = request.second.stand_in;
    return earlier != nullptr && fit_of(file, request.first) / 2 >= best_fit &&
           earlier->source->read(earlier->path) == file.source->read(file.path);
  });
}

template <class Predicate>
void GivenFiles::Group::remove(Predicate is_gone) {
  files.remove_if([&](const GivenFile& file) {
    if (!is_gone(file)) return false;
    for (auto& [key, request] : requests) {
      if (request.stand_in == &file) request.stand_in = nullptr;
    }
    return true;
  });
}

const GivenFiles::Group& GivenFiles::group_of(const std::string& key) const {
  static const Group empty;
  const auto found = groups_.find(io::file_name(key));
  return found == groups_.end() ? empty : found->second;
}

void GivenFiles::add(GivenFile file) {
  Group& group = groups_[key_of(io::file_name(file.name))];
  if (file.is_supplied()) {
    if (group.repeats(file)) return;
    // It takes the place of a file that was supplied for the same path, or of its own earlier self.
    const auto is_replaced = [&](const GivenFile& earlier) {
      if (earlier.source == file.source) return false;
      if (!group.is_in_use(earlier)) return earlier.name == file.name;
      return std::any_of(file.supplied_for.begin(), file.supplied_for.end(),
                         [&](const std::string& path) { return stand_in_for(path) == &earlier; });
    };
    group.remove(is_replaced);
  }
  group.files.push_back(std::move(file));
}

const GivenFile* GivenFiles::request(const std::string& path, bool exists) {
  const std::string key = key_of(path);
  Group& group = groups_[std::string(io::file_name(key))];
  const auto [entry, is_new] = group.requests.try_emplace(key, Request{path, exists});
  if (is_new && group.has_stand_ins) {
    for (const auto& [other, earlier] : group.requests)
      is_stale_ = is_stale_ || (earlier.stand_in != nullptr && earlier.stand_in != group.match(other));
  }
  if (exists) return nullptr;
  group.has_stand_ins = true;
  return entry->second.stand_in = group.match(key);
}

const GivenFile* GivenFiles::peek(const std::string& path) const {
  const std::string key = key_of(path);
  return group_of(key).match(key);
}

void GivenFiles::start_again() {
  is_stale_ = false;
  for (auto& [name, group] : groups_) {
    for (auto& [key, request] : group.requests) request.stand_in = nullptr;
  }
}

const GivenFile* GivenFiles::stand_in_for(const std::string& path) const {
  const std::string key = key_of(path);
  const Group& group = group_of(key);
  const auto found = group.requests.find(key);
  return found == group.requests.end() ? nullptr : found->second.stand_in;
}

std::vector<GivenFile> GivenFiles::namesakes(const std::string& path) const {
  const Group& group = group_of(key_of(path));
  std::vector<GivenFile> free;
  std::copy_if(group.files.begin(), group.files.end(), std::back_inserter(free),
               [&](const GivenFile& file) { return !group.is_in_use(file); });
  return free;
}

std::vector<std::string> GivenFiles::rivals(const std::string& path) const {
  const std::string key = key_of(path);
  std::vector<std::string> paths;
  for (const auto& [other, request] : group_of(key).requests) {
    if (other != key && !request.exists && peek(other) == nullptr) paths.push_back(request.path);
  }
  return paths;
}

void GivenFiles::bind(GivenFile file, const std::string& path) {
  const GivenFile* const before = stand_in_for(path);
  Group& group = groups_[key_of(io::file_name(path))];
  group.remove([&](const GivenFile& other) {
    return &other == before || (other.source == file.source && other.path == file.path);
  });
  file.name = path;
  file.supplied_for = {path};
  group.files.push_back(std::move(file));
}

std::vector<GivenFile> GivenFiles::unused() const {
  std::vector<GivenFile> files;
  for (const auto& [name, group] : groups_) {
    std::copy_if(group.files.begin(), group.files.end(), std::back_inserter(files),
                 [&group = group](const GivenFile& file) { return !group.is_in_use(file); });
  }
  std::sort(files.begin(), files.end(),
            [](const GivenFile& a, const GivenFile& b) { return io::natural_less(a.name, b.name); });
  return files;
}

}  // namespace zoetrope::app
