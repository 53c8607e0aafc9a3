// Shader text: where it comes from, how includes are expanded, and which file and line an error means.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "zoetrope/io/embedded.hpp"

namespace zoetrope::gl {

enum class Dialect { es300, core330 };

/// The folders of shaders/ that belong to the libraries in this program.
std::span<const io::EmbeddedFile> embedded_shaders();

/// A library adds its shaders to those by defining one of these beside its renderer.
struct LinkedShaders {
  explicit LinkedShaders(std::span<const io::EmbeddedFile> files) noexcept;
};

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

class ShaderLibrary {
 public:
  ShaderLibrary();

  /// Adds a file or replaces its text. Paths are relative to shaders/.
  void set(const std::string& path, std::string text);

  /// Counts the calls to set() that changed a file.
  unsigned revision() const { return revision_; }

  /// Puts the version, high precision and `defines` ("NAME" or "NAME value") before the file, and expands
  /// each `#include "path"` once. Throws io::Error if a file is missing.
  ShaderSource assemble(const std::string& path, std::span<const std::string> defines, Dialect dialect) const;

  /// Hears of a changed shader that does not compile; its program keeps the last text that did.
  std::function<void(const std::string& message)> on_reload_error;

 private:
  void expand(const std::string& path, ShaderSource& source, std::vector<std::string>& included) const;

  std::map<std::string, std::string> files_;
  unsigned revision_ = 0;
};

}  // namespace zoetrope::gl
