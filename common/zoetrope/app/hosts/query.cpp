// A page's arguments, which web/page.js makes of its query parameters: "--name" or "--name=value".
#include <algorithm>
#include <array>

#include "zoetrope/app/options/command_line.hpp"
#include "zoetrope/io/files/path.hpp"

namespace zoetrope::app {

std::optional<CommandLine> read_command_line(std::span<const std::string> arguments,
                                             const Options::Program& /*program*/,
                                             const std::deque<Option>& options) {
  constexpr std::array<std::string_view, 8> noes = {"false", "f", "off", "no", "n", "disable", "0", "-"};
  CommandLine line{.is_address = true};
  for (const std::string& argument : arguments.subspan(1)) {
    const std::string name = argument.substr(0, argument.find('='));
    const std::string value = argument.substr(std::min(name.size() + 1, argument.size()));
    const auto option =
        std::find_if(options.begin(), options.end(), [&](const Option& one) { return one.name == name; });
    if (option == options.end()) {
      line.ignored.push_back(name.substr(2));
    } else if (option->value_name.empty() &&
               std::count(noes.begin(), noes.end(), io::lower_case(value)) > 0) {
      line.values.erase(name);
    } else {
      std::string& given = line.values[name];
      given = option->repeats && !given.empty() ? given.append(",").append(value) : value;
    }
  }
  return line;
}

}  // namespace zoetrope::app
