#include "zoetrope/app/command_line.hpp"

#include <cstdio>
#include <utility>

#include <CLI/CLI.hpp>

namespace zoetrope::app {

bool read_command_line(std::span<const std::string> arguments, const Options::Program& program,
                       const char* version, std::vector<Argument>& declared,
                       std::vector<std::string>& inputs) {
  CLI::App cli(program.summary, program.name);
  cli.allow_windows_style_options(false);
  cli.set_version_flag("--version", program.name + " " + version, "Print the version and exit");
  cli.add_option("INPUT", inputs, program.inputs)->type_name("");
  for (Argument& argument : declared) {
    if (argument.value_name.empty()) {
      cli.add_flag(argument.name, argument.given, std::as_const(argument.help));
    } else {
      cli.add_option(argument.name, argument.value, argument.help)
          ->type_name(argument.value_name)
          ->take_last();
    }
  }

  try {
    cli.parse(std::vector(arguments.rbegin(), arguments.rend() - 1));  // Last first, without the program.
  } catch (const CLI::CallForHelp&) {
    std::fputs(cli.help().c_str(), stdout);
    return false;
  } catch (const CLI::CallForVersion& request) {
    std::puts(request.what());
    return false;
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  for (Argument& argument : declared) {
    if (!argument.value_name.empty()) argument.given = cli.count(argument.name) > 0;
  }
  return true;
}

}  // namespace zoetrope::app
