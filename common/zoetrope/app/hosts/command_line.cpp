#include "zoetrope/app/options/command_line.hpp"

#include <cstdio>

#include <CLI/CLI.hpp>

namespace zoetrope::app {

std::optional<CommandLine> read_command_line(std::span<const std::string> arguments,
                                             const Options::Program& program,
                                             const std::deque<Option>& options) {
  CommandLine line;
  std::map<std::string, bool> flags;
  CLI::App cli(program.summary, program.name);
  cli.allow_windows_style_options(false);
  cli.set_version_flag("--version", program.name + " " ZOETROPE_VERSION, "Print the version and exit");
  if (!program.inputs.empty()) cli.add_option("INPUT", line.inputs, program.inputs)->type_name("");
  for (const Option& option : options) {
    if (option.value_name.empty()) {
      cli.add_flag(option.name, flags[option.name], option.help);
    } else {
      CLI::Option* added = cli.add_option(option.name, line.values[option.name], option.help)
                               ->type_name(option.value_name)
                               ->take_last();
      if (option.repeats) added->join(',');
      if (option.value_name.starts_with('[')) added->expected(0, 1);
    }
  }

  try {
    cli.parse(std::vector(arguments.rbegin(), arguments.rend() - 1));  // Last first, without the program.
  } catch (const CLI::CallForHelp&) {
    std::fputs(cli.help().c_str(), stdout);
    return std::nullopt;
  } catch (const CLI::CallForVersion& request) {
    std::puts(request.what());
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  std::erase_if(line.values, [&](const auto& value) { return cli.count(value.first) == 0; });
  for (const auto& [name, set] : flags) {
    if (set) line.values[name] = "";
  }
  return line;
}

}  // namespace zoetrope::app
