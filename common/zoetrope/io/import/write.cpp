#include "zoetrope/io/write.hpp"

#include <cerrno>
#include <cstring>
#include <set>

#ifndef _WIN32
#include <unistd.h>
#endif

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files/disk.hpp"
#include "zoetrope/io/files/incomplete.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/import/interruption.hpp"
#include "zoetrope/io/import/staging.hpp"

namespace zoetrope::io {
namespace {

namespace fs = std::filesystem;

bool flush_to_disk(std::FILE* file) {
#ifdef _WIN32
  return std::fflush(file) == 0;
#else
  return std::fflush(file) == 0 && fsync(fileno(file)) == 0;
#endif
}

Error unwritable(const std::string& path, const std::string& cause) {
  return {path, "cannot be written: " + cause};
}

fs::path target_of(const std::string& path) { return link_target(system_path(path)); }

std::string plain_path(const std::string& folder, const std::string& name) {
  std::string path = join(folder, name);
  if (name.empty() || name == "." || name == ".." || name.find_first_of("/\\") != std::string::npos)
    throw Error(path, "is not a plain file name");
  return path;
}

void check_replaceable(const std::string& path) {
  std::error_code ignored;
  const fs::file_status existing = fs::status(system_path(path), ignored);
  if (!fs::exists(existing)) return;
  if (!fs::is_regular_file(existing)) throw unwritable(path, "it exists and is not a regular file");
#ifndef _WIN32
  // Renaming over a read-only file would succeed, so its permission is checked here.
  if (access(path.c_str(), W_OK) != 0) throw unwritable(path, std::strerror(errno));
#endif
}

/// Writes `contents` to `staged`, on its way to `path`.
void stage(const std::string& path, const fs::path& staged, ByteView contents) {
  std::error_code ignored;
  fs::remove(staged, ignored);  // A link left there must not be followed.
  const Stream stream = open_stream(staged, true);
  if (!stream) throw unwritable(path, std::strerror(errno));
  if (const fs::file_status existing = fs::status(system_path(path), ignored); fs::is_regular_file(existing))
    fs::permissions(staged, existing.permissions(), ignored);
  const bool written =
      contents.empty() || std::fwrite(contents.data(), contents.size(), 1, stream.get()) == 1;
  if (!written || !flush_to_disk(stream.get())) throw unwritable(path, std::strerror(errno));
}

void rename_staged(const std::vector<std::string>& paths, const std::vector<std::string>& stale) {
  for (const std::string& path : paths) {
    std::error_code failure;
    fs::rename(staging_path(target_of(path)), target_of(path), failure);
    if (failure) throw unwritable(path, failure.message());
  }
  for (const std::string& path : stale) {
    std::error_code failure;
    fs::remove(system_path(path), failure);
    if (failure) throw Error(path, "is of an earlier output, and cannot be removed: " + failure.message());
  }
}

/// Several renames are not one step, so a note says so until the last is done.
void rename_together(const std::string& folder, const std::vector<std::string>& paths,
                     const std::vector<std::string>& stale) {
  const FolderLock lock(system_path(folder));
  const std::string note_path = join(folder, incomplete_note);
  const DiskFiles disk;
  const std::string earlier(disk.is_file(note_path) ? as_text(disk.read(note_path)) : "");
  std::string note = "A run stopped while it replaced these files, so some are old and some new:\n";
  bool mends_earlier = earlier.empty();
  for (const std::string& path : paths) {
    const std::string line = std::string(file_name(path)) + '\n';
    mends_earlier |= earlier.find('\n' + line) != std::string::npos;
    note += line;
  }

  write_file(note_path, bytes_of(earlier + note));
  rename_staged(paths, stale);
  if (!mends_earlier) return write_file(note_path, bytes_of(earlier));
  std::error_code ignored;
  fs::remove(system_path(note_path), ignored);
}

}  // namespace

void check_writable(const std::string& path) {
  check_replaceable(path);
  std::error_code ignored;
  fs::path first_new = target_of(path);
  while (first_new.has_parent_path() && !fs::exists(first_new.parent_path(), ignored))
    first_new = first_new.parent_path();
  const SignalDelay delay;
  stage(path, staging_path(first_new), {});
  fs::remove(staging_path(first_new), ignored);
}

FolderWriter::FolderWriter(std::string folder) : folder_(std::move(folder)) {
  std::error_code failure;
  fs::create_directories(target_of(folder_), failure);
  if (failure) throw Error(folder_, "cannot be made a folder: " + failure.message());
  remove_abandoned(system_path(folder_));
}

FolderWriter::~FolderWriter() { discard(); }

void FolderWriter::discard() {
  std::error_code ignored;
  for (const std::string& path : staged_paths_) fs::remove(staging_path(target_of(path)), ignored);
  staged_paths_.clear();
  delay_.reset();
}

void FolderWriter::add(const std::string& name, ByteView contents) {
  const std::string path = plain_path(folder_, name);
  if (delay_ && SignalDelay::is_last_in_the_way()) {
    discard();
    throw unwritable(path, "the run was interrupted");
  }
  if (!delay_) delay_ = std::make_unique<SignalDelay>();
  check_replaceable(path);
  staged_paths_.push_back(path);
  stage(path, staging_path(target_of(path)), contents);
}

void FolderWriter::remove(const std::string& name) { stale_paths_.push_back(plain_path(folder_, name)); }

void FolderWriter::commit() {
  const std::set<std::string> replaced(staged_paths_.begin(), staged_paths_.end());
  std::erase_if(stale_paths_, [&](const std::string& path) { return replaced.contains(path); });
  staged_paths_.size() + stale_paths_.size() > 1 ? rename_together(folder_, staged_paths_, stale_paths_)
                                                 : rename_staged(staged_paths_, stale_paths_);
  staged_paths_.clear();
  stale_paths_.clear();
  delay_.reset();
}

void write_file(const std::string& path, ByteView contents) {
  FolderWriter writer{std::string(parent(path))};
  writer.add(std::string(file_name(path)), contents);
  writer.commit();
}

void write_folder(const std::string& folder, std::span<const OutputFile> files,
                  std::span<const std::string> earlier) {
  FolderWriter writer(folder);
  for (const std::string& name : earlier) writer.remove(name);
  for (const OutputFile& file : files) writer.add(file.name, file.contents);
  writer.commit();
}

}  // namespace zoetrope::io
