#include <algorithm>
#include <cerrno>
#include <cstring>

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files.hpp"
#include "zoetrope/io/files/disk.hpp"
#include "zoetrope/io/files/lfs.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::io {
namespace {

namespace fs = std::filesystem;

fs::file_type type_of(const fs::path& path) {
  std::error_code ignored;
  return fs::status(path, ignored).type();
}

}  // namespace

fs::path on_disk(const std::string& path) {
  fs::path exact = system_path(path);
  if (type_of(exact) != fs::file_type::not_found) return exact;

  fs::path found = ".";
  for (const fs::path& part : exact) {
    fs::path next = found / part;
    if (type_of(next) == fs::file_type::not_found) {
      const std::string wanted = lower_case(text_path(part));
      std::error_code ignored;
      const auto match = std::find_if(fs::directory_iterator(found, ignored), {}, [&](const auto& entry) {
        return lower_case(text_path(entry.path().filename())) == wanted;
      });
      if (match == fs::directory_iterator()) return exact;
      next = match->path();
    }
    found = std::move(next);
  }
  return found;
}

OpenFile DiskFiles::open(const std::string& path) const {
  const fs::path location = on_disk(path);
  std::error_code failure;
  const fs::file_type type = fs::status(location, failure).type();
  if (type == fs::file_type::not_found) throw Error(path, "no such file");
  if (failure) throw Error(path, failure.message());
  if (type == fs::file_type::directory) throw Error(path, "is a folder, not a file");
  // Devices and pipes never end or never answer, and another file may be the one naming them.
  if (type != fs::file_type::regular) throw Error(path, "is not a regular file");

  const std::uintmax_t size = fs::file_size(location, failure);
  if (failure) throw Error(path, failure.message());

  const std::shared_ptr<std::FILE> stream = open_stream(location, false);
  if (!stream) throw Error(path, std::strerror(errno));
  return {size, [stream, path](std::uint64_t offset, std::size_t count) {
            Bytes piece(count);
            if (count > 0 &&
                !(seek(*stream, offset) && std::fread(piece.data(), 1, count, stream.get()) == count))
              throw Error(path, "could not be read to its end");
            return piece;
          }};
}

Bytes DiskFiles::read(const std::string& path) const {
  const OpenFile file = open(path);
  limits::file_bytes.check(file.size, path);
  return unless_lfs_pointer(file.read(0, file.size), path);
}

bool DiskFiles::is_file(const std::string& path) const {
  return type_of(on_disk(path)) == fs::file_type::regular;
}

bool DiskFiles::is_folder(const std::string& path) const {
  return type_of(on_disk(path)) == fs::file_type::directory;
}

std::int64_t DiskFiles::modified(const std::string& path) const {
  std::error_code ignored;
  return static_cast<std::int64_t>(fs::last_write_time(on_disk(path), ignored).time_since_epoch().count());
}

std::vector<std::string> DiskFiles::list(const std::string& folder) const {
  std::vector<std::string> paths;
  std::error_code failure;
  for (fs::directory_iterator entry(on_disk(folder), failure), end; !failure && entry != end;
       entry.increment(failure)) {
    paths.push_back(join(folder, text_path(entry->path().filename())));
    limits::folder_entries.check(paths.size(), folder);
  }
  if (failure) throw Error(folder, failure.message());
  std::sort(paths.begin(), paths.end(), natural_less);
  return paths;
}

}  // namespace zoetrope::io
