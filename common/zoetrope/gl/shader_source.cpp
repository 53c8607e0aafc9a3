#include "zoetrope/gl/shader_source.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

#include <fmt/format.h>

#include "zoetrope/io/error.hpp"

namespace zoetrope::gl {
namespace {

/// Phones lower the default precision of integers and samplers; desktops would hide that.
constexpr std::array precise_types = {"float",      "int",        "sampler2D",       "sampler2DArray",
                                      "usampler2D", "isampler2D", "usampler2DArray", "sampler2DShadow"};

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

void append(ShaderSource& source, std::string_view line, const ShaderSource::Origin& origin) {
  source.text.append(line).append("\n");
  source.origins.push_back(origin);
}

}  // namespace

std::pair<std::string, std::string> ShaderSource::locate(const std::string& log) const {
  // As Mesa, ANGLE and NVIDIA write the place.
  constexpr std::array patterns = {"%*d:%d(%*d): error: %n", "ERROR: %*d:%d: %n", "%*d(%d) : error %n"};
  for (std::string_view rest = log; !rest.empty();) {
    const std::string entry(take_line(rest));
    for (const char* pattern : patterns) {
      int line = 0;
      int cause = 0;
      std::sscanf(entry.c_str(), pattern, &line, &cause);
      if (cause == 0 || line < 1) continue;
      const Origin& origin = origins[std::min<std::size_t>(line, origins.size()) - 1];
      return {fmt::format("{}:{}", origin.file, origin.line), entry.substr(cause)};
    }
  }
  return {origins.back().file, log};
}

ShaderLibrary::ShaderLibrary() { add(shader_files()); }

void ShaderLibrary::add(std::span<const io::EmbeddedFile> files) {
  for (const io::EmbeddedFile& file : files) files_.try_emplace(std::string(file.path), file.contents);
}

void ShaderLibrary::set(const std::string& path, std::string text) {
  const auto [file, added] = files_.try_emplace(path);
  if (!added && file->second != text) ++revision_;
  file->second = std::move(text);
}

ShaderSource ShaderLibrary::assemble(const std::string& path, std::span<const std::string> defines,
                                     Dialect dialect) const {
  if (!files_.contains(path)) throw io::Error(path, "no such shader");
  ShaderSource source;
  const ShaderSource::Origin prelude{path, 0};
  if (dialect == Dialect::es300) {
    append(source, "#version 300 es", prelude);
    for (const char* type : precise_types) append(source, fmt::format("precision highp {};", type), prelude);
  } else {
    append(source, "#version 330 core", prelude);
    append(source, "#extension GL_ARB_shading_language_packing : enable", prelude);
  }
  for (const std::string& define : defines) append(source, "#define " + define, prelude);
  std::vector<std::string> included;
  expand(path, source, included);
  return source;
}

void ShaderLibrary::expand(const std::string& path, ShaderSource& source,
                           std::vector<std::string>& included) const {
  if (std::find(included.begin(), included.end(), path) != included.end()) return;
  included.push_back(path);

  constexpr std::string_view directive = "#include \"";
  std::string_view rest = files_.at(path);
  for (int number = 1; !rest.empty(); ++number) {
    std::string_view line = take_line(rest);
    if (!line.starts_with(directive)) {
      append(source, line, {path, number});
      continue;
    }
    line.remove_prefix(directive.size());
    const std::string other(line.substr(0, line.find('"')));
    if (!files_.contains(other))
      throw io::Error(fmt::format("{}:{}", path, number), "cannot include " + other);
    expand(other, source, included);
  }
}

}  // namespace zoetrope::gl
