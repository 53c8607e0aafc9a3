// Splits the arguments into options and inputs: hosts/command_line.cpp in a program, hosts/query.cpp in a
// page.
#pragma once

#include <map>

#include "zoetrope/app/options/options.hpp"

namespace zoetrope::app {

struct CommandLine {
  std::map<std::string, std::string> values;  ///< By the option's name; empty for a flag.
  std::vector<std::string> inputs;
  std::vector<std::string> ignored;
  bool is_address = false;  ///< A page goes on without an option that is wrong.
};

/// Nothing after printing --help or --version. Throws UsageError.
std::optional<CommandLine> read_command_line(std::span<const std::string> arguments,
                                             const Options::Program& program,
                                             const std::deque<Option>& options);

}  // namespace zoetrope::app
