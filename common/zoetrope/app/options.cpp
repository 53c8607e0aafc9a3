#include "zoetrope/app/options.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <fmt/core.h>

#include "zoetrope/app/command_line.hpp"

namespace zoetrope::app {
namespace {

template <class Number>
void bind_number(Options& options, std::string_view spec, Number& value, Number least, Number most,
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
  options.custom(spec, std::move(help), parse, [&value] { return fmt::format("{}", value); });
}

}  // namespace

void Options::flag(std::string_view spec, bool& value, std::string help) {
  custom(
      spec, std::move(help), [&value](const std::string&) { value = true; },
      [&value] { return value ? "on" : ""; });
}

void Options::number(std::string_view spec, int& value, int least, int most, std::string help) {
  bind_number(*this, spec, value, least, most, std::move(help));
}

void Options::number(std::string_view spec, float& value, float least, float most, std::string help) {
  bind_number(*this, spec, value, least, most, std::move(help));
}

void Options::number(std::string_view spec, double& value, double least, double most, std::string help) {
  bind_number(*this, spec, value, least, most, std::move(help));
}

void Options::text(std::string_view spec, std::string& value, std::string help) {
  custom(
      spec, std::move(help), [&value](const std::string& text) { value = text; }, [&value] { return value; });
}

void Options::custom(std::string_view spec, std::string help, Parse parse, Print print) {
  const std::string_view name = spec.substr(0, spec.find(' '));
  std::string initial = print ? print() : "";
  entries_.push_back({std::string(name), std::string(spec.substr(std::min(name.size() + 1, spec.size()))),
                      std::move(help), std::move(parse), std::move(print), std::move(initial)});
}

void Options::output(std::string_view spec, std::string help, Parse write) {
  const bool takes_path = spec.find(' ') != std::string_view::npos;
  custom(spec, std::move(help), [this, takes_path, write = std::move(write)](const std::string& value) {
    if (takes_path && value.empty()) throw UsageError("expected a path");
    outputs_.emplace_back([write, value] { write(value); });
  });
}

bool Options::given(std::string_view name) const {
  return std::any_of(entries_.begin(), entries_.end(),
                     [&](const Entry& entry) { return entry.name == name && entry.given; });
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

int Options::index_of(const std::string& text, const std::vector<std::string>& names) {
  const auto found = std::find(names.begin(), names.end(), text);
  if (found != names.end() && !text.empty()) return static_cast<int>(found - names.begin());
  std::string list;
  for (const std::string& name : names) list += (list.empty() ? "" : ", ") + name;
  throw UsageError("expected one of " + list);
}

bool Options::parse(std::span<const std::string> arguments, const Program& program) {
  std::vector<Argument> declared;
  declared.reserve(entries_.size());
  for (const Entry& entry : entries_) declared.push_back({entry.name, entry.value_name, entry.help});
  if (!read_command_line(arguments, program, ZOETROPE_VERSION, declared, input_paths_)) return false;

  for (std::size_t i = 0; i < entries_.size(); ++i) {
    Entry& entry = entries_[i];
    entry.given = declared[i].given;
    try {
      if (entry.given) entry.parse(declared[i].value);
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("{} {}: {}", entry.name, declared[i].value, error.what()));
    }
  }
  return true;
}

void Options::write_outputs() const {
  for (const auto& write : outputs_) write();
}

Options::Changes Options::changed() const {
  Changes changes;
  for (const Entry& entry : entries_) {
    if (!entry.print) continue;
    const std::string value = entry.print();
    if (value != entry.initial && !value.empty()) {
      changes.emplace_back(entry.name, entry.value_name.empty() ? "" : value);
    }
  }
  return changes;
}

}  // namespace zoetrope::app
