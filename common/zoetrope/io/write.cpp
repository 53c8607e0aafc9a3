#include "zoetrope/io/write.hpp"

#include <cerrno>
#include <cstring>

#ifndef _WIN32
#include <unistd.h>
#endif

#include "zoetrope/io/disk.hpp"
#include "zoetrope/io/error.hpp"
#include "zoetrope/io/path.hpp"

namespace zoetrope::io {
namespace {

namespace fs = std::filesystem;

fs::path staging_path(const std::string& path) {
  return system_path(join(parent(path), "." + std::string(file_name(path)) + ".part"));
}

bool flush_to_disk(std::FILE* file) {
#ifdef _WIN32
  return std::fflush(file) == 0;
#else
  return std::fflush(file) == 0 && fsync(fileno(file)) == 0;
#endif
}

}  // namespace

FolderWriter::FolderWriter(std::string folder) : folder_(std::move(folder)) {
  std::error_code failure;
  fs::create_directories(system_path(folder_), failure);
  if (failure) throw Error(folder_, "cannot be made a folder: " + failure.message());
}

FolderWriter::~FolderWriter() {
  std::error_code ignored;
  for (const std::string& path : staged_paths_) fs::remove(staging_path(path), ignored);
}

void FolderWriter::add(const std::string& name, ByteView contents) {
  const std::string path = join(folder_, name);
  if (name.empty() || name == "." || name == ".." || name.find_first_of("/\\") != std::string::npos) {
    throw Error(path, "is not a plain file name");
  }
  std::error_code ignored;
  const fs::file_status existing = fs::status(system_path(path), ignored);
  if (fs::exists(existing) && !fs::is_regular_file(existing)) {
    throw Error(path, "cannot be written: it exists and is not a regular file");
  }

  staged_paths_.push_back(path);
  fs::remove(staging_path(path), ignored);  // A link left there must not be followed.
  const Stream stream = open_stream(staging_path(path), true);
  const bool written =
      stream && (contents.empty() || std::fwrite(contents.data(), contents.size(), 1, stream.get()) == 1);
  if (!written || !flush_to_disk(stream.get())) {
    throw Error(path, std::string("cannot be written: ") + std::strerror(errno));
  }
}

void FolderWriter::commit() {
  for (const std::string& path : staged_paths_) {
    std::error_code failure;
    fs::rename(staging_path(path), system_path(path), failure);
    if (failure) throw Error(path, "cannot be written: " + failure.message());
  }
  staged_paths_.clear();
}

void write_file(const std::string& path, ByteView contents) {
  FolderWriter writer{std::string(parent(path))};
  writer.add(std::string(file_name(path)), contents);
  writer.commit();
}

void write_folder(const std::string& folder, std::span<const OutputFile> files) {
  FolderWriter writer(folder);
  for (const OutputFile& file : files) writer.add(file.name, file.contents);
  writer.commit();
}

}  // namespace zoetrope::io
