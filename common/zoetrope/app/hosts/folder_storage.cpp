#include "zoetrope/app/hosts/folder_storage.hpp"

#include <utility>

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files/disk.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/write.hpp"

namespace zoetrope::app {
namespace {

constexpr const char* bookmark_key = "bookmark";

/// A copy of the bookmark, which a run writes as it ends and the next one removes.
constexpr const char* left_key = "bookmark-left";

}  // namespace

FolderStorage::~FolderStorage() {
  if (bookmark_ && store(bookmark_key, *bookmark_)) store(left_key, *bookmark_);
}

bool FolderStorage::store(const std::string& key, const std::string& text) {
  if (folder_.empty()) return false;
  try {
    io::write_file(io::join(folder_, key), io::bytes_of(text));
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

bool FolderStorage::remove(const std::string& key) {
  std::error_code ignored;
  return !folder_.empty() && !key.empty() &&
         std::filesystem::remove(io::system_path(io::join(folder_, key)), ignored);
}

std::vector<std::string> FolderStorage::keys() {
  std::vector<std::string> names;
  if (!folder_.empty() && disk_.is_folder(folder_)) {
    for (const std::string& path : disk_.list(folder_)) names.emplace_back(io::file_name(path));
  }
  for (const auto& [key, record] : refused_) {
    std::erase(names, key);
    std::erase(names, record.replaced);
    names.push_back(key);
  }
  return names;
}

std::optional<std::string> FolderStorage::read(const std::string& key, bool first_line_only) {
  std::string text;
  if (const auto held = refused_.find(key); held != refused_.end()) {
    text = held->second.text;
  } else if (!folder_.empty() && disk_.is_file(io::join(folder_, key))) {
    text = io::as_text(disk_.read(io::join(folder_, key)));
  } else {
    return std::nullopt;
  }
  return first_line_only ? text.substr(0, text.find('\n')) : text;
}

void FolderStorage::write(const std::string& key, const std::string& text, const std::string& replaced) {
  const auto earlier = refused_.extract(key);
  const std::string parent = earlier ? earlier.mapped().replaced : replaced;
  if (store(key, text)) {
    remove(parent);
  } else {
    refused_[key] = {text, parent};
  }
}

void FolderStorage::erase(const std::string& key) {
  if (const auto held = refused_.extract(key)) remove(held.mapped().replaced);
  remove(key);
  for (const auto& [other, record] : std::exchange(refused_, {})) write(other, record.text, record.replaced);
}

std::vector<std::string> FolderStorage::refused() {
  std::vector<std::string> names;
  names.reserve(refused_.size());
  for (const auto& [key, record] : refused_) names.push_back(key);
  return names;
}

std::optional<Storage::Bookmark> FolderStorage::take_bookmark() {
  const std::optional<std::string> text = read(bookmark_key, false);
  if (!text) return std::nullopt;
  return Bookmark{.text = *text, .is_inherited = read(left_key, false) == text && remove(left_key)};
}

void FolderStorage::set_bookmark(const std::string& text) {
  bookmark_ = text;
  store(bookmark_key, text);
}

}  // namespace zoetrope::app
