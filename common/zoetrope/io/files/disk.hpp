// What the disk reader and writer share: UTF-8 paths to and from the system's, and C streams.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>

namespace zoetrope::io {

inline std::filesystem::path system_path(const std::string& path) {
  return path.empty() ? u8"." : std::u8string(path.begin(), path.end());
}

inline std::string text_path(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

/// `path`, with each part that does not exist replaced by one that differs only in letter case.
std::filesystem::path on_disk(const std::string& path);

struct CloseStream {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using Stream = std::unique_ptr<std::FILE, CloseStream>;

/// Null on failure, with errno set.
inline Stream open_stream(const std::filesystem::path& path, bool writing) {
#ifdef _WIN32
  return Stream(_wfopen(path.c_str(), writing ? L"wb" : L"rb"));
#else
  return Stream(std::fopen(path.c_str(), writing ? "wb" : "rb"));
#endif
}

/// False on failure.
inline bool seek(std::FILE& file, std::uint64_t offset) {
#ifdef _WIN32
  return _fseeki64(&file, static_cast<std::int64_t>(offset), SEEK_SET) == 0;
#else
  return fseeko(&file, static_cast<off_t>(offset), SEEK_SET) == 0;
#endif
}

}  // namespace zoetrope::io
