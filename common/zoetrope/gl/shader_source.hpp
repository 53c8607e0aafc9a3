// A shader's text with its includes expanded, and which file and line an error means.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "zoetrope/gl/device.hpp"

namespace zoetrope::gl {

/// The includes in shaders/scene, which the build embeds.
std::span<const io::EmbeddedFile> shader_files();

/// One stage, ready for the compiler.
struct ShaderSource {
  struct Origin {
    std::string file;
    int line = 0;
  };

  std::string text;
  std::vector<Origin> origins;  ///< One for each line of text.

  /// The first error in a driver's log, as "file:line" and its cause.
  std::pair<std::string, std::string> locate(const std::string& log) const;
};

}  // namespace zoetrope::gl
