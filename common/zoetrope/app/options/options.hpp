// Settings, each declared once and bound to the variable that it sets. The declaration gives a program's
// flag, a page's query parameter, the panel's control (see ui/setting.hpp) and the part of a copied link.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace zoetrope::app {

/// A wrong command line: exit code 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// How the panel shows an option.
struct Control {
  const char* label = nullptr;
  const char* hint = nullptr;
  const char* format = "%.2f";  ///< Of a slider over fractions.
  bool logarithmic = false;
  std::optional<glm::dvec2> range;    ///< Where the slider's is narrower than the option's.
  std::vector<const char*> captions;  ///< Of a choice; by default its names.
};

struct Option {
  using Parse = std::function<void(const std::string&)>;
  using Print = std::function<std::string()>;
  using Restore = std::function<void()>;

  struct Choice {
    std::function<int()> get;
    std::function<void(int)> set;
    std::vector<std::string> names;

    const char* caption(int index, const Control& shown) const {
      return shown.captions.empty() ? names[index].c_str() : shown.captions[index];
    }
  };

  Option& shown_as(Control how);

  /// It makes sense for one input alone, as a clip's name does. When another opens, its variable has its
  /// default again, and a link without the input leaves it out. A custom one must be held_in() a variable.
  Option& of_input();

  /// The variable that a custom option sets. Its value now is the default.
  template <class Variable>
  Option& held_in(Variable& held) {
    remember = [&held]() -> Restore { return [&held, value = held] { held = value; }; };
    reset = remember();
    return *this;
  }
  /// For a variable that holds only what was asked for: what a link says instead.
  Option& printed_as(Print value);
  /// Given several times, its values are joined with commas. Otherwise the last one counts.
  Option& repeatable();

  /// For a default that depends on the scene. A link leaves the option out while it has this value.
  Option& usually(Print value);
  Option& always_linked();
  Option& linked_if(std::function<bool()> condition);
  Option& unlinked();

  std::string name;
  std::string value_name;  ///< Empty for a flag.
  std::string help;
  Parse parse;
  Print print;
  Print usual;
  Restore reset;  ///< Gives the variable its default again. Empty without a variable, like the next.
  std::function<Restore()> remember;
  std::function<bool()> linked;
  bool belongs_to_input = false;
  bool repeats = false;
  std::optional<std::string> given;

  Control control;
  std::variant<std::monostate, bool*, int*, float*, double*, glm::vec3*, Choice> variable;
  const void* address = nullptr;  ///< Of the variable.
  glm::dvec2 range{};
};

/// What an output option writes: the file that it names or, with `holds`, files in that folder.
struct Output {
  std::function<bool(std::string_view name)> holds;  ///< Whether a file of this name may be among them.
  bool is_document = false;                          ///< It may replace the JSON that it was read from.
  Option::Parse write;  ///< Runs once the input is open and updated for --time, with the option's value.
};

/// Each `spec` is the option as --help shows it: "--count N", or "--tour [STEP]" where the value may be left
/// out. A variable's value when it is bound is the default.
class Options {
 public:
  /// The flag turns the variable from its default, so "--no-culling" is bound to `culling = true`.
  Option& flag(std::string_view spec, bool& value, std::string help);
  Option& number(std::string_view spec, int& value, int least, int most, std::string help);
  Option& number(std::string_view spec, float& value, float least, float most, std::string help);
  Option& number(std::string_view spec, double& value, double least, double most, std::string help);
  Option& text(std::string_view spec, std::string& value, std::string help);

  /// Linear red, green and blue, from 0 to `most`.
  Option& color(std::string_view spec, glm::vec3& value, float most, std::string help);

  /// `names` follow the order of the enum.
  template <class Enum>
  Option& choice(std::string_view spec, Enum& value, std::vector<std::string> names, std::string help) {
    const Option::Choice choice{[&value] { return static_cast<int>(value); },
                                [&value](int index) { value = Enum(index); }, std::move(names)};
    return bind_choice(spec, static_cast<const void*>(&value), choice, std::move(help));
  }

  /// `parse` throws UsageError with the cause. Without `print` the option stays out of links.
  Option& custom(std::string_view spec, std::string help, Option::Parse parse, Option::Print print = {});

  /// Implies --headless.
  void output(std::string_view spec, std::string help, Output output);

  /// Whether the option `name`, such as "--count", was asked for.
  bool given(std::string_view name) const;

  /// Sets the variables of the given options from `first` to `last` again, after a file has set them.
  void apply_again(std::string_view first, std::string_view last) const;

  /// These throw std::logic_error if there is none.
  const Option& named(std::string_view name) const;
  const Option& bound_to(const void* variable) const;

  /// `count` finite numbers with `separator` between them, as in "3,-4.5". Throws UsageError.
  static std::vector<double> parse_numbers(const std::string& text, std::size_t count, char separator = ',');

  /// The items of "a,b,c". A `known` name that holds commas stays one item.
  static std::vector<std::string> parse_list(std::string_view text, std::span<const std::string> known = {});

  // For the framework.

  struct Program {
    std::string name;
    std::string summary;
    std::string inputs;
  };

  /// Sets the variables and input_paths(). Returns false after printing --help or --version. Throws
  /// UsageError.
  bool parse(std::span<const std::string> arguments, const Program& program);

  /// As if the command line had it. Throws UsageError, also if there is no such option.
  void give(std::string_view name, const std::string& value);

  /// As if the option had never been given. What a custom one has set outside its variable stays.
  void reset(std::string_view name);
  void reset_all();

  /// Names and values. A set flag has no value.
  using Changes = std::vector<std::pair<std::string, std::string>>;

  /// Those that are of_input(), and have been given.
  Changes given_for_input() const;

  /// An input starts to open. Each option of_input() has its `chosen` value, or else its default...
  void begin_input(const Changes& chosen);
  /// ...until it has opened. If it has not, they are as they were before.
  void end_input(bool opened);

  const std::vector<std::string>& input_paths() const { return input_paths_; }

  /// What is wrong with each query parameter that was passed over.
  const std::vector<std::string>& ignored() const { return ignored_; }

  /// Each output that was asked for, with its option's value.
  const std::vector<std::pair<Output, std::string>>& outputs() const { return outputs_; }

  /// The options that a link needs.
  Changes changed(bool with_input = true) const;

 private:
  Option& bind_choice(std::string_view spec, const void* address, const Option::Choice& choice,
                      std::string help);

  std::deque<Option> options_;
  std::vector<std::string> input_paths_;
  bool is_address_ = false;
  std::vector<std::string> ignored_;
  std::vector<Option::Restore> before_input_;
  std::vector<std::pair<Output, std::string>> outputs_;
};

}  // namespace zoetrope::app
