// Writing results so that a failure or a kill leaves what was there before intact. It is in no runtime
// target.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "zoetrope/io/bytes.hpp"

namespace zoetrope::io {

struct OutputFile {
  std::string name;  ///< With no folder, except in a zip archive.
  Bytes contents;
};

/// Throws the Error that write_file would, short of a full disk, and leaves nothing behind.
void check_writable(const std::string& path);

/// Writes beside `path`, or beside what it is a symbolic link to, then renames over it. A file that is
/// replaced keeps its mode. Makes missing folders. Throws Error.
void write_file(const std::string& path, ByteView contents);

class SignalDelay;

/// Collects files in a folder under temporary names; commit() gives them their own. Until then, and if it is
/// never called, the folder's earlier files stand. Files that are neither added nor removed stay as they are.
class FolderWriter {
 public:
  explicit FolderWriter(std::string folder);
  ~FolderWriter();
  FolderWriter(const FolderWriter&) = delete;
  FolderWriter& operator=(const FolderWriter&) = delete;

  void add(const std::string& name, ByteView contents);

  /// Has commit() remove a file of an earlier output, unless add() replaces it.
  void remove(const std::string& name);

  /// Renames in the order of add(), so add the file that names the others last. Processes take turns at it,
  /// and one that is killed part of the way leaves a note, for which our readers refuse the folder.
  void commit();

 private:
  void discard();

  std::string folder_;
  std::vector<std::string> staged_paths_;
  std::vector<std::string> stale_paths_;
  std::unique_ptr<SignalDelay> delay_;
};

/// `earlier` names the files of the output that this replaces.
void write_folder(const std::string& folder, std::span<const OutputFile> files,
                  std::span<const std::string> earlier = {});

}  // namespace zoetrope::io
