// Options, each bound to the variable that it sets. They are a program's flags and a page's query parameters.
#pragma once

#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace zoetrope::app {

/// A wrong command line: exit code 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Each `spec` is the option as --help shows it: "--count N". A variable's value when it is bound is the
/// default.
class Options {
 public:
  using Parse = std::function<void(const std::string&)>;
  using Print = std::function<std::string()>;

  void flag(std::string_view spec, bool& value, std::string help);
  void number(std::string_view spec, int& value, int least, int most, std::string help);
  void number(std::string_view spec, float& value, float least, float most, std::string help);
  void number(std::string_view spec, double& value, double least, double most, std::string help);
  void text(std::string_view spec, std::string& value, std::string help);

  /// `names` follow the order of the enum.
  template <class Enum>
  void choice(std::string_view spec, Enum& value, const std::vector<std::string>& names,
              std::string_view help) {
    custom(
        spec, std::string(help),
        [&value, names](const std::string& text) { value = Enum(index_of(text, names)); },
        [&value, names] { return names[static_cast<std::size_t>(value)]; });
  }

  /// `parse` throws UsageError with the cause. Without `print` the option stays out of changed().
  void custom(std::string_view spec, std::string help, Parse parse, Print print = {});

  /// Implies --headless. `write` runs once the input is open and updated for --time, and gets the option's
  /// value, if its spec has one.
  void output(std::string_view spec, std::string help, Parse write);

  /// Whether the command line had the option `name`, such as "--count".
  bool given(std::string_view name) const;

  /// `count` finite numbers with `separator` between them, as in "3,-4.5". Throws UsageError.
  static std::vector<double> parse_numbers(const std::string& text, std::size_t count, char separator = ',');

  // For the framework.

  struct Program {
    std::string name;
    std::string summary;
    std::string inputs;
  };

  /// Sets the variables and input_paths(). Returns false after printing --help or --version. Throws
  /// UsageError.
  bool parse(std::span<const std::string> arguments, const Program& program);

  const std::vector<std::string>& input_paths() const { return input_paths_; }
  bool has_outputs() const { return !outputs_.empty(); }
  void write_outputs() const;

  /// Name and value of each option whose variable no longer holds its default. A set flag has no value.
  using Changes = std::vector<std::pair<std::string, std::string>>;
  Changes changed() const;

 private:
  struct Entry {
    std::string name;
    std::string value_name;
    std::string help;
    Parse parse;
    Print print;
    std::string initial;
    bool given = false;
  };

  static int index_of(const std::string& text, const std::vector<std::string>& names);

  std::vector<Entry> entries_;
  std::vector<std::string> input_paths_;
  std::vector<std::function<void()>> outputs_;
};

}  // namespace zoetrope::app
