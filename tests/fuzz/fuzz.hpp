// What the fuzz targets share. Each defines `load`, which may throw io::Error and must do nothing worse.
#pragma once

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files.hpp"
#include "zoetrope/io/task.hpp"

namespace zoetrope::fuzz {

/// An input is a set of files, each after a line "@@@ name". The first is the one to open.
void load(const io::Inputs& inputs);

inline io::Bytes first_file(const io::Inputs& inputs) { return inputs.source->read(inputs.paths[0]); }

/// Returns whether the task ended. One that is merely long is not worth the fuzzer's time.
inline bool run_briefly(io::Task& task) {
  for (int steps = 0; steps < 600; ++steps) {
    if (!task.step()) return true;
  }
  return false;
}

}  // namespace zoetrope::fuzz
