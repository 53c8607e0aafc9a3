// Storage on the desktop: a file for each key.
#pragma once

#include <utility>

#include "zoetrope/app/files/storage.hpp"
#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files.hpp"
#include "zoetrope/io/files/disk.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/write.hpp"

namespace zoetrope::app {

class FolderStorage final : public Storage {
 public:
  /// With no folder it holds nothing and refuses to write.
  explicit FolderStorage(std::string folder) : folder_(std::move(folder)) {}

  std::vector<std::string> keys() override {
    std::vector<std::string> names;
    if (folder_.empty() || !disk_.is_folder(folder_)) return names;
    for (const std::string& path : disk_.list(folder_)) names.emplace_back(io::file_name(path));
    return names;
  }

  std::optional<std::string> read(const std::string& key) override {
    if (folder_.empty() || !disk_.is_file(io::join(folder_, key))) return std::nullopt;
    return std::string(io::as_text(disk_.read(io::join(folder_, key))));
  }

  void write(const std::string& key, const std::string& text) override {
    if (folder_.empty()) throw io::Error(key, "there is no folder to keep it in");
    io::write_file(io::join(folder_, key), io::bytes_of(text));
  }

  void erase(const std::string& key) override {
    std::error_code ignored;
    if (!folder_.empty()) std::filesystem::remove(io::system_path(io::join(folder_, key)), ignored);
  }

 private:
  std::string folder_;
  io::DiskFiles disk_;
};

}  // namespace zoetrope::app
