#include "zoetrope/io/import/staging.hpp"

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <vector>

#ifdef _WIN32
#include <process.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#endif

#include "zoetrope/io/files/disk.hpp"

namespace zoetrope::io {

namespace fs = std::filesystem;

constexpr std::string_view staging_mark = ".zoetrope-part-";

fs::path link_target(fs::path path) {
  constexpr int most_links = 40;
  std::error_code ignored;
  for (int links = 0; links < most_links && fs::is_symlink(path, ignored); ++links)
    path = path.parent_path() / fs::read_symlink(path, ignored);
  return path;
}

fs::path staging_path(const fs::path& target) {
  const std::string name = "." + text_path(target.filename()) + std::string(staging_mark);
  return target.parent_path() / system_path(name + std::to_string(getpid()));
}

#if defined(_WIN32) || defined(__EMSCRIPTEN__)

void remove_abandoned(const fs::path& /*folder*/) {}
FolderLock::FolderLock(const fs::path& /*folder*/) {}
FolderLock::~FolderLock() = default;

#else

void remove_abandoned(const fs::path& folder) {
  std::error_code failure;
  std::vector<fs::path> abandoned;
  for (fs::directory_iterator entry(folder, failure), end; !failure && entry != end;
       entry.increment(failure)) {
    const std::string name = entry->path().filename();
    const std::size_t mark = name.rfind(staging_mark);
    if (!name.starts_with('.') || mark == std::string::npos) continue;
    const int writer = std::atoi(&name[mark + staging_mark.size()]);
    if (writer > 0 && kill(writer, 0) != 0 && errno == ESRCH) abandoned.push_back(entry->path());
  }
  for (const fs::path& path : abandoned) fs::remove(path, failure);
}

FolderLock::FolderLock(const fs::path& folder) : descriptor_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
  while (flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
  }
}

FolderLock::~FolderLock() { close(descriptor_); }

#endif

}  // namespace zoetrope::io
