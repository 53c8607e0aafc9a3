// The disk as a run reads it, which sees to it that no write replaces a file that the run has read.
#pragma once

#include <set>

#include "zoetrope/app/options/options.hpp"
#include "zoetrope/io/files.hpp"

namespace zoetrope::app {

class GuardedDisk final : public io::FileSource {
 public:
  /// Call before any reading. Throws io::Error if `path` cannot be written. Reading a file that the output
  /// would replace, by any path or link, then throws, and not an io::Error, which a loader may pass over.
  void expect(const Output& output, const std::string& path);

  /// Throws io::Error if `path` is a file that has been read.
  void check_unread(const std::string& path, bool is_document) const;

  io::Bytes read(const std::string& path) const override { return disk_.read(noted(path)); }
  io::OpenFile open(const std::string& path) const override { return disk_.open(noted(path)); }
  bool is_file(const std::string& path) const override { return disk_.is_file(path); }
  bool is_folder(const std::string& path) const override { return disk_.is_folder(path); }
  std::vector<std::string> list(const std::string& folder) const override { return disk_.list(folder); }
  std::int64_t modified(const std::string& path) const override { return disk_.modified(path); }

 private:
  struct Replaced {
    std::string path;
    bool by_document = false;
  };

  const std::string& noted(const std::string& path) const;

  io::DiskFiles disk_;
  std::multimap<std::int64_t, Replaced> replaced_;  ///< By modified(), which all names of a file share.
  mutable std::set<std::string> read_;
};

}  // namespace zoetrope::app
