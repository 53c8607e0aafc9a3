// The one interface that loaders read through: a disk, or a set of files dropped on a page or embedded.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "zoetrope/io/bytes.hpp"

namespace zoetrope::io {

/// A file that is read a piece at a time. It outlives its source.
struct OpenFile {
  std::uint64_t size = 0;
  /// The piece must lie within the file. Throws Error.
  std::function<Bytes(std::uint64_t offset, std::size_t count)> read;
};

class FileSource {
 public:
  virtual ~FileSource() = default;

  /// The whole file. Throws Error if it is missing, too large or not a regular file.
  virtual Bytes read(const std::string& path) const = 0;

  /// For a file that may be too large to hold. Unless overridden, it holds what read() gives.
  virtual OpenFile open(const std::string& path) const;

  virtual bool is_file(const std::string& path) const = 0;
  virtual bool is_folder(const std::string& path) const = 0;

  /// Paths of the files and folders directly in `folder`, in natural order.
  virtual std::vector<std::string> list(const std::string& folder) const = 0;

  /// Larger for a file that was written later; the same for all where the source does not know.
  virtual std::int64_t modified(const std::string& /*path*/) const { return 0; }

  /// The path of what the file `from` names as `reference`. In a folder that was reached through a symbolic
  /// link, "../" leads out of the link, or if nothing is there, out of the folder that it points to.
  std::string locate(std::string_view from, std::string_view reference) const;
};

/// Where no file has the exact name, one that differs only in letter case is taken, as on Windows and macOS.
class DiskFiles final : public FileSource {
 public:
  Bytes read(const std::string& path) const override;
  OpenFile open(const std::string& path) const override;
  bool is_file(const std::string& path) const override;
  bool is_folder(const std::string& path) const override;
  std::vector<std::string> list(const std::string& folder) const override;
  std::int64_t modified(const std::string& path) const override;
};

/// As on a disk, a path that differs only in letter case is taken where none is exact.
class MemoryFiles final : public FileSource {
 public:
  MemoryFiles() = default;
  explicit MemoryFiles(std::span<const EmbeddedFile> files);

  void add(const std::string& path, Bytes contents);
  /// Without a copy, so `contents` must outlive this and what it opens.
  void lend(const std::string& path, const Bytes& contents);

  Bytes read(const std::string& path) const override;
  OpenFile open(const std::string& path) const override;
  bool is_file(const std::string& path) const override;
  bool is_folder(const std::string& path) const override;
  std::vector<std::string> list(const std::string& folder) const override;

 private:
  using Files = std::map<std::string, std::shared_ptr<const Bytes>>;

  Files::const_iterator find(const std::string& path) const;

  Files files_;
};

/// What the user asked to open: files or folders, and the source that holds them and their neighbours.
struct Inputs {
  std::shared_ptr<const FileSource> source;
  std::vector<std::string> paths;

  /// One path of a source that must outlive the result.
  static Inputs borrowing(const FileSource& files, const std::string& path) {
    return {{std::shared_ptr<void>(), &files}, {path}};
  }

  /// The paths, and the files in those that are folders, that have one of `extensions` (".glb").
  /// Hidden files in folders are passed over.
  std::vector<std::string> with_extension(std::initializer_list<std::string_view> extensions) const;
};

}  // namespace zoetrope::io
