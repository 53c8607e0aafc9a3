// How the library fails: with one line that names the file and the cause.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace zoetrope::io {

/// A problem with an input or an output. what() is "file: cause", always on one line.
class Error : public std::runtime_error {
 public:
  Error(std::string_view file, std::string_view cause);
};

/// What a reader passed over in a file that it could still open, one line each.
using Warnings = std::vector<std::string>;

/// Adds "file: cause" unless it is there already.
void warn(Warnings& warnings, std::string_view file, std::string_view cause);

/// Adds warnings to the caller's `place` for them. Where that is null, they go to standard error.
void report(const Warnings& warnings, Warnings* place);

}  // namespace zoetrope::io
