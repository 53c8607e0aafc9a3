#include "zoetrope/app/options/options.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include <fmt/format.h>

#include "zoetrope/app/options/command_line.hpp"

namespace zoetrope::app {
namespace {

template <class Variable>
Option& attach(Option& option, Variable& variable) {
  option.variable = &variable;
  option.address = &variable;
  return option.held_in(variable);
}

template <class Number>
Option& bind_number(Options& options, std::string_view spec, Number& value, Number least, Number most,
                    std::string&& help) {
  const auto parse = [&value, least, most](const std::string& text) {
    const double number = Options::parse_numbers(text, 1)[0];
    if (std::is_integral_v<Number> && number != std::floor(number))
      throw UsageError("expected a whole number");
    // Compared as a float where the bounds are floats, so that a bound written in decimal lies within them.
    const auto rounded =
        std::conditional_t<std::is_integral_v<Number>, double, Number>(std::clamp(number, -1e30, 1e30));
    if (rounded < least || rounded > most) {
      throw UsageError(fmt::format("expected a number from {} to {}", least, most));
    }
    value = static_cast<Number>(number);
  };
  Option& option =
      options.custom(spec, std::move(help), parse, [&value] { return fmt::format("{}", value); });
  option.range = {least, most};
  return attach(option, value);
}

}  // namespace

Option& Option::shown_as(Control how) {
  control = std::move(how);
  return *this;
}

Option& Option::of_input() {
  belongs_to_input = true;
  return *this;
}

Option& Option::printed_as(Print value) {
  print = std::move(value);
  return *this;
}

Option& Option::usually(Print value) {
  usual = std::move(value);
  return *this;
}

Option& Option::always_linked() {
  return usually([] { return std::string(); });
}

Option& Option::linked_if(std::function<bool()> condition) {
  linked = std::move(condition);
  return *this;
}

Option& Option::repeatable() {
  repeats = true;
  return *this;
}

Option& Option::unlinked() {
  return linked_if([] { return false; });
}

Option& Options::flag(std::string_view spec, bool& value, std::string help) {
  const bool set = !value;
  return attach(custom(
                    spec, std::move(help), [&value, set](const std::string&) { value = set; },
                    [&value, set] { return value == set ? "on" : ""; }),
                value);
}

Option& Options::number(std::string_view spec, int& value, int least, int most, std::string help) {
  return bind_number(*this, spec, value, least, most, std::move(help));
}

Option& Options::number(std::string_view spec, float& value, float least, float most, std::string help) {
  return bind_number(*this, spec, value, least, most, std::move(help));
}

Option& Options::number(std::string_view spec, double& value, double least, double most, std::string help) {
  return bind_number(*this, spec, value, least, most, std::move(help));
}

Option& Options::text(std::string_view spec, std::string& value, std::string help) {
  return custom(
             spec, std::move(help), [&value](const std::string& text) { value = text; },
             [&value] { return value; })
      .held_in(value);
}

Option& Options::color(std::string_view spec, glm::vec3& value, float most, std::string help) {
  const auto parse = [&value, most](const std::string& text) {
    const std::vector<double> channels = parse_numbers(text, 3);
    for (const double channel : channels) {
      if (channel < 0 || channel > most) throw UsageError(fmt::format("expected numbers from 0 to {}", most));
    }
    value = {channels[0], channels[1], channels[2]};
  };
  const auto print = [&value] { return fmt::format("{},{},{}", value.r, value.g, value.b); };
  return attach(custom(spec, std::move(help), parse, print), value);
}

Option& Options::bind_choice(std::string_view spec, const void* address, const Option::Choice& choice,
                             std::string help) {
  const auto parse = [choice](const std::string& text) {
    const auto found = std::find(choice.names.begin(), choice.names.end(), text);
    if (found != choice.names.end() && !text.empty())
      return choice.set(static_cast<int>(found - choice.names.begin()));
    std::string list;
    for (const std::string& name : choice.names) list += (list.empty() ? "" : ", ") + name;
    throw UsageError("expected one of " + list);
  };
  Option& option = custom(spec, std::move(help), parse, [choice] { return choice.names[choice.get()]; });
  option.variable = choice;
  option.address = address;
  option.remember = [choice]() -> Option::Restore {
    return [set = choice.set, index = choice.get()] { set(index); };
  };
  option.reset = option.remember();
  return option;
}

Option& Options::custom(std::string_view spec, std::string help, Option::Parse parse, Option::Print print) {
  Option& option = options_.emplace_back();
  option.name = spec.substr(0, spec.find(' '));
  option.value_name = spec.substr(std::min(option.name.size() + 1, spec.size()));
  option.help = std::move(help);
  option.parse = std::move(parse);
  option.print = std::move(print);
  if (option.print) option.usually([initial = option.print()] { return initial; });
  return option;
}

void Options::output(std::string_view spec, std::string help, Output output) {
  const bool takes_path = spec.find(' ') != std::string_view::npos;
  custom(spec, std::move(help), [this, takes_path, output = std::move(output)](const std::string& value) {
    if (takes_path && value.empty()) throw UsageError("expected a path");
    if (is_address_) throw UsageError("a page writes no files, so use the panel's buttons");
    outputs_.emplace_back(output, value);
  });
}

bool Options::given(std::string_view name) const { return named(name).given.has_value(); }

void Options::apply_again(std::string_view first, std::string_view last) const {
  bool within = false;
  for (const Option& option : options_) {
    within = within || option.name == first;
    if (within && option.given) option.parse(*option.given);
    if (option.name == last) return;
  }
}

const Option& Options::named(std::string_view name) const {
  for (const Option& option : options_) {
    if (option.name == name) return option;
  }
  throw std::logic_error("there is no option " + std::string(name));
}

const Option& Options::bound_to(const void* variable) const {
  for (const Option& option : options_) {
    if (option.address == variable) return option;
  }
  throw std::logic_error("a control has no option");
}

std::vector<double> Options::parse_numbers(const std::string& text, std::size_t count, char separator) {
  std::vector<double> numbers;
  for (std::size_t first = 0; first <= text.size();) {
    // Cut first: strtod would read "0x10" as one hexadecimal number.
    const std::string part = text.substr(first, text.find(separator, first) - first);
    char* end = nullptr;
    numbers.push_back(std::strtod(part.c_str(), &end));
    if (part.empty() || *end != '\0' || !std::isfinite(numbers.back())) count = 0;
    first += part.size() + 1;
  }
  if (numbers.size() == count) return numbers;
  throw UsageError("expected finite numbers, written as --help shows");
}

std::vector<std::string> Options::parse_list(std::string_view text, std::span<const std::string> known) {
  std::vector<std::string> items;
  while (!text.empty()) {
    std::size_t length = std::string_view::npos;
    for (const std::string& name : known) {
      const bool leads = text.starts_with(name) && (text.size() == name.size() || text[name.size()] == ',');
      if (leads) length = std::min(length, name.size());
    }
    items.emplace_back(text.substr(0, length != std::string_view::npos ? length : text.find(',')));
    text.remove_prefix(std::min(items.back().size() + 1, text.size()));
  }
  return items;
}

bool Options::parse(std::span<const std::string> arguments, const Program& program) {
  const std::optional<CommandLine> line = read_command_line(arguments, program, options_);
  if (!line) return false;
  input_paths_ = line->inputs;
  is_address_ = line->is_address;
  for (const std::string& name : line->ignored) ignored_.push_back(name + ": is not an option of this demo");
  for (const Option& option : options_) {
    const auto value = line->values.find(option.name);
    if (value == line->values.end()) continue;
    try {
      give(option.name, value->second);
    } catch (const UsageError& error) {
      if (!is_address_) throw;
      ignored_.emplace_back(std::string_view(error.what()).substr(2));
    }
  }
  return true;
}

void Options::give(std::string_view name, const std::string& value) {
  for (Option& option : options_) {
    if (option.name != name) continue;
    try {
      option.parse(value);
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("{} {}: {}", name, value, error.what()));
    }
    option.given = value;
    return;
  }
  throw UsageError(fmt::format("{} is no option of this demo", name));
}

void Options::reset(std::string_view name) {
  for (Option& option : options_) {
    if (option.name != name) continue;
    if (option.reset) option.reset();
    option.given.reset();
  }
}

void Options::reset_all() {
  for (const Option& option : options_) reset(option.name);
}

Options::Changes Options::given_for_input() const {
  Changes changes;
  for (const Option& option : options_) {
    if (option.belongs_to_input && option.given) changes.emplace_back(option.name, *option.given);
  }
  return changes;
}

void Options::begin_input(const Changes& chosen) {
  const bool follows_an_open_one = before_input_.empty();
  for (const Option& option : options_) {
    if (!option.belongs_to_input) continue;
    if (follows_an_open_one) before_input_.push_back(option.remember());
    reset(option.name);
  }
  for (const auto& [name, value] : chosen) give(name, value);
}

void Options::end_input(bool opened) {
  for (const Option::Restore& restore : std::exchange(before_input_, {})) {
    if (!opened) restore();
  }
}

Options::Changes Options::changed(bool with_input) const {
  Changes changes;
  for (const Option& option : options_) {
    if (!option.print || (option.linked && !option.linked()) || (option.belongs_to_input && !with_input))
      continue;
    const std::string value = option.print();
    if (value != option.usual() && !value.empty())
      changes.emplace_back(option.name, option.value_name.empty() ? "" : value);
  }
  return changes;
}

}  // namespace zoetrope::app
