// A repository that is cloned without Git LFS has a few lines of text in place of each large file.
#pragma once

#include <string_view>

#include "zoetrope/io/bytes.hpp"
#include "zoetrope/io/error.hpp"

namespace zoetrope::io {

/// Returns `contents`, or throws Error if they are such a pointer.
inline Bytes unless_lfs_pointer(Bytes contents, std::string_view path) {
  if (as_text(contents).starts_with("version https://git-lfs"))
    throw Error(path, "is a Git LFS pointer; fetch the file itself with git lfs pull");
  return contents;
}

}  // namespace zoetrope::io
