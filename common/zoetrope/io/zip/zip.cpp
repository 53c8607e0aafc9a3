#include "zoetrope/io/zip/zip.hpp"

#include <algorithm>
#include <cstring>

#include <minizip/unzip.h>
#include <minizip/zip.h>

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files/lfs.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/write.hpp"
#include "zoetrope/io/zip/unicode.hpp"

namespace zoetrope::io {
namespace {

/// What minizip reads and writes in place of a file.
struct MemoryStream {
  Bytes bytes;
  std::uint64_t at = 0;

  static MemoryStream& of(void* stream) { return *static_cast<MemoryStream*>(stream); }

  static uLong read(void* /*opaque*/, void* stream, void* out, uLong count) {
    MemoryStream& self = of(stream);
    count = std::min<std::uint64_t>(count, self.bytes.size() - self.at);
    std::copy_n(self.bytes.data() + self.at, count, static_cast<std::uint8_t*>(out));
    self.at += count;
    return count;
  }

  /// Within the room that was reserved, so that nothing is thrown through C.
  static uLong write(void* /*opaque*/, void* stream, const void* data, uLong count) {
    MemoryStream& self = of(stream);
    if (self.at + count > self.bytes.capacity()) return 0;
    self.bytes.resize(std::max<std::uint64_t>(self.bytes.size(), self.at + count));
    std::copy_n(static_cast<const std::uint8_t*>(data), count, self.bytes.data() + self.at);
    self.at += count;
    return count;
  }

  static long seek(void* /*opaque*/, void* stream, ZPOS64_T offset, int origin) {
    MemoryStream& self = of(stream);
    if (origin == ZLIB_FILEFUNC_SEEK_CUR) offset += self.at;
    if (origin == ZLIB_FILEFUNC_SEEK_END) offset += self.bytes.size();
    if (offset > self.bytes.size()) return -1;
    self.at = offset;
    return 0;
  }

  zlib_filefunc64_def functions() {
    return {.zopen64_file = [](void* opaque, const void*, int) { return opaque; },
            .zread_file = read,
            .zwrite_file = write,
            .ztell64_file = [](void*, void* stream) -> ZPOS64_T { return of(stream).at; },
            .zseek64_file = seek,
            .zclose_file = [](void*, void*) { return 0; },
            .zerror_file = [](void*, void*) { return 0; },
            .opaque = this};
  }
};

bool is_hidden(const std::string& name) {
  return ("/" + name).find("/.") != std::string::npos || name.starts_with("__MACOSX/");
}

}  // namespace

struct ZipFiles::Archive {
  MemoryStream stream;
  std::unique_ptr<void, int (*)(unzFile)> handle{nullptr, unzClose};
};

ZipFiles::ZipFiles(Bytes archive, const std::string& path)
    : path_(normalised(path)), archive_(std::make_unique<Archive>()) {
  archive_->stream.bytes = std::move(archive);
  zlib_filefunc64_def functions = archive_->stream.functions();
  archive_->handle.reset(unzOpen2_64("", &functions));
  unzFile handle = archive_->handle.get();
  unz_global_info64 whole{};
  if (handle == nullptr || unzGetGlobalInfo64(handle, &whole) != UNZ_OK)
    throw Error(path, "is not a zip archive, or is cut short");
  limits::folder_entries.check(whole.number_entry, path);

  std::uint64_t unpacked = 0;
  std::string longest_name(0xFFFF, '\0');
  for (std::uint64_t index = 0; index < whole.number_entry; ++index) {
    unz_file_info64 entry{};
    unz64_file_pos place{};
    if ((index == 0 ? unzGoToFirstFile : unzGoToNextFile)(handle) != UNZ_OK ||
        unzGetCurrentFileInfo64(handle, &entry, longest_name.data(), longest_name.size(), nullptr, 0, nullptr,
                                0) != UNZ_OK ||
        unzGetFilePos64(handle, &place) != UNZ_OK) {
      throw Error(path, "is damaged: its list of files cannot be read");
    }
    const std::string written = zip_name(longest_name.substr(0, entry.size_filename));
    const std::string name = resolve("", written.substr(written.starts_with('/') ? 1 : 0));
    if (name.empty() || written.ends_with('/') || written.ends_with('\\') || is_hidden(name)) continue;
    limits::zip_bytes.check(entry.uncompressed_size, path);
    limits::zip_bytes.check(unpacked += entry.uncompressed_size, path);
    directory_.add(name, to_bytes(as_text(bytes_of(std::span(&place, 1)))));
  }
  if (directory_.list("").empty()) throw Error(path, "holds no files");
}

ZipFiles::~ZipFiles() = default;

std::string ZipFiles::root() const {
  const std::vector<std::string> top = list(path_);
  return top.size() == 1 && is_folder(top[0]) ? top[0] : path_;
}

bool ZipFiles::covers(std::string_view path) const {
  return (normalised(path) + '/').starts_with(path_ + '/');
}

std::string ZipFiles::inside(const std::string& path) const {
  const std::string whole = normalised(path);
  return covers(whole) ? whole.substr(std::min(path_.size() + 1, whole.size())) : whole;
}

Bytes ZipFiles::read(const std::string& path) const {
  if (!is_file(path)) throw Error(path, "is not in the archive");
  unz64_file_pos place{};
  std::memcpy(&place, directory_.read(inside(path)).data(), sizeof place);

  unzFile handle = archive_->handle.get();
  unz_file_info64 entry{};
  unzGoToFilePos64(handle, &place);
  unzGetCurrentFileInfo64(handle, &entry, nullptr, 0, nullptr, 0, nullptr, 0);
  if ((entry.flag & 1U) != 0) throw Error(path, "is protected by a password; unpack the archive first");
  if (entry.compression_method != 0 && entry.compression_method != Z_DEFLATED)
    throw Error(path, "is compressed by another method than Deflate; unpack the archive first");
  limits::file_bytes.check(entry.uncompressed_size, path);

  constexpr std::uint64_t best_ratio = 1032;  // Of Deflate.
  if (entry.uncompressed_size <= best_ratio * archive_->stream.bytes.size()) {
    Bytes contents(entry.uncompressed_size);
    const bool whole = unzOpenCurrentFile(handle) == UNZ_OK &&
                       (contents.empty() || unzReadCurrentFile(handle, contents.data(), contents.size()) ==
                                                static_cast<int>(contents.size()));
    if (unzCloseCurrentFile(handle) == UNZ_OK && whole) return unless_lfs_pointer(std::move(contents), path);
  }
  throw Error(path, "is damaged in the archive");
}

bool ZipFiles::is_file(const std::string& path) const { return directory_.is_file(inside(path)); }

bool ZipFiles::is_folder(const std::string& path) const { return directory_.is_folder(inside(path)); }

std::vector<std::string> ZipFiles::list(const std::string& folder) const {
  std::vector<std::string> paths = directory_.list(inside(folder));
  for (std::string& path : paths) path = join(path_, path);
  return paths;
}

// Stored, not compressed: what we put in one is mostly PNG, which would not shrink further.
Bytes zip(std::span<const OutputFile> files) {
  constexpr std::uint64_t header_bytes = 128;  // More than a file's two records take, or the archive's own.
  std::uint64_t room = header_bytes;
  for (const OutputFile& file : files) {
    room += header_bytes + 2 * file.name.size() + file.contents.size();
    if (files.size() >= 0xFFFF || room >= 0x7FFFFFFF)
      throw Error(file.name, "does not fit a zip archive of at most 65,534 files and 2 GiB");
  }
  MemoryStream stream;
  stream.bytes.reserve(room);
  zlib_filefunc64_def functions = stream.functions();
  zipFile handle = zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &functions);

  constexpr uLong utf8_name = 0x0800;
  const zip_fileinfo undated{.dosDate = 0x21U << 16U};  // 1 January 1980: equal contents, equal archives.
  const bool written = std::all_of(files.begin(), files.end(), [&](const OutputFile& file) {
    return zipOpenNewFileInZip4(handle, file.name.c_str(), &undated, nullptr, 0, nullptr, 0, nullptr, 0, 0, 0,
                                -MAX_WBITS, 8, Z_DEFAULT_STRATEGY, nullptr, 0, 0, utf8_name) == ZIP_OK &&
           (file.contents.empty() ||
            zipWriteInFileInZip(handle, file.contents.data(), file.contents.size()) == ZIP_OK) &&
           zipCloseFileInZip(handle) == ZIP_OK;
  });
  if (zipClose(handle, nullptr) != ZIP_OK || !written) throw std::bad_alloc();
  return std::move(stream.bytes);
}

}  // namespace zoetrope::io
