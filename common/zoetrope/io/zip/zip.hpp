// Zip archives: read as a folder, and made from files.
#pragma once

#include "zoetrope/io/files.hpp"
#include "zoetrope/io/write.hpp"

namespace zoetrope::io {

/// Its files have paths that start with the archive's own: "knight.zip/bake.json". Each is unpacked when it
/// is read. Hidden files, and the copies that macOS adds, are left out.
class ZipFiles final : public FileSource {
 public:
  /// Throws Error.
  ZipFiles(Bytes archive, const std::string& path);
  ~ZipFiles() override;

  /// What to open: the archive, or the one folder that holds all of its files.
  std::string root() const;

  /// Whether `path` is the archive's, or lies under it.
  bool covers(std::string_view path) const;

  Bytes read(const std::string& path) const override;
  bool is_file(const std::string& path) const override;
  bool is_folder(const std::string& path) const override;
  std::vector<std::string> list(const std::string& folder) const override;

 private:
  struct Archive;

  std::string inside(const std::string& path) const;

  std::string path_;
  std::unique_ptr<Archive> archive_;
  MemoryFiles directory_;  ///< Holds, in place of each file, where it is in the archive.
};

/// The files as one uncompressed zip archive, for a download.
Bytes zip(std::span<const OutputFile> files);

}  // namespace zoetrope::io
