// Files compiled into a program by zoetrope_embed in CMake.
#pragma once

#include <span>
#include <string_view>

namespace zoetrope::io {

struct EmbeddedFile {
  std::string_view path;
  std::string_view contents;
};

}  // namespace zoetrope::io
