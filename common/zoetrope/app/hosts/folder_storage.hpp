// Storage on the desktop: a file for each key.
#pragma once

#include <map>

#include "zoetrope/app/files/storage.hpp"
#include "zoetrope/io/files.hpp"

namespace zoetrope::app {

class FolderStorage final : public Storage {
 public:
  /// With no folder it refuses every record.
  explicit FolderStorage(std::string folder) : folder_(std::move(folder)) {}
  FolderStorage(const FolderStorage&) = delete;
  FolderStorage& operator=(const FolderStorage&) = delete;
  ~FolderStorage() override;

  std::vector<std::string> keys() override;
  std::optional<std::string> read(const std::string& key, bool first_line_only) override;
  std::optional<Bookmark> take_bookmark() override;
  void write(const std::string& key, const std::string& text, const std::string& replaced) override;
  void erase(const std::string& key) override;
  std::vector<std::string> refused() override;
  void set_bookmark(const std::string& text) override;

 private:
  struct Refused {
    std::string text;
    std::string replaced;
  };

  bool store(const std::string& key, const std::string& text);
  bool remove(const std::string& key);

  std::string folder_;
  io::DiskFiles disk_;
  std::map<std::string, Refused> refused_;
  std::optional<std::string> bookmark_;
};

}  // namespace zoetrope::app
