// Splits a command line with CLI11, which is slow enough to compile to be kept in a file of its own.
#pragma once

#include "zoetrope/app/options.hpp"

namespace zoetrope::app {

struct Argument {
  std::string name;
  std::string value_name;  ///< Empty for a flag.
  std::string help;
  bool given = false;
  std::string value;
};

/// Fills in `declared` and `inputs`. Returns false after printing --help or --version. Throws UsageError.
bool read_command_line(std::span<const std::string> arguments, const Options::Program& program,
                       const char* version, std::vector<Argument>& declared,
                       std::vector<std::string>& inputs);

}  // namespace zoetrope::app
