#include "zoetrope/io/error.hpp"

#include <algorithm>
#include <cstdio>

namespace zoetrope::io {
namespace {

/// Names and causes can quote a file's contents, which must not break the line or steer a terminal.
std::string printable(std::string_view text) {
  constexpr std::size_t longest = 1000;
  std::string line(text.substr(0, longest));
  std::replace_if(
      line.begin(), line.end(), [](unsigned char c) { return c < 0x20 || c == 0x7f; }, ' ');
  line.erase(line.find_last_not_of(' ') + 1);
  return text.size() > longest ? line + "..." : line;
}

std::string message(std::string_view file, std::string_view cause) {
  return printable(file) + ": " + printable(cause);
}

}  // namespace

Error::Error(std::string_view file, std::string_view cause) : std::runtime_error(message(file, cause)) {}

void warn(Warnings& warnings, std::string_view file, std::string_view cause) {
  constexpr std::size_t most_warnings = 100;
  std::string line = message(file, cause);
  if (warnings.size() < most_warnings &&
      std::find(warnings.begin(), warnings.end(), line) == warnings.end()) {
    warnings.push_back(std::move(line));
  }
}

void report(const Warnings& warnings, Warnings* place) {
  if (place != nullptr) {
    place->insert(place->end(), warnings.begin(), warnings.end());
    return;
  }
  for (const std::string& warning : warnings) std::fprintf(stderr, "warning: %s\n", warning.c_str());
}

}  // namespace zoetrope::io
