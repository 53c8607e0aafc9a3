// What write.cpp needs of the system: where a file waits for its name, and turns for writers of one folder.
#pragma once

#include <filesystem>

namespace zoetrope::io {

/// Where `path` leads through symbolic links, whether or not a file is there yet.
std::filesystem::path link_target(std::filesystem::path path);

/// A hidden name beside `target` that no other process uses.
std::filesystem::path staging_path(const std::filesystem::path& target);

/// Removes the staged files of processes that are gone.
void remove_abandoned(const std::filesystem::path& folder);

/// Waits until no other process holds the folder. Where the file system has no locks, it holds nothing.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  [[maybe_unused]] int descriptor_ = -1;
};

}  // namespace zoetrope::io
