// Molang, the expression language of Minecraft's animations. molang_parse.cpp reads it, molang.cpp evaluates
// it, and molang_math.cpp has its functions.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace zoetrope::rig::molang {

/// What an evaluation may read and write.
struct Scope {
  double anim_time_s = 0;
  double life_time_s = 0;
  double delta_time_s = 1.0 / 60;
  std::map<std::string, double> variables{};
  std::uint64_t steps = 0;  ///< Terms evaluated so far.
  bool has_returned = false;
};

/// Missing arguments are 0. Angles are in degrees.
using Function = double (*)(double, double, double);

struct Term {
  enum class Kind {
    number,
    anim_time,
    life_time,
    delta_time,
    variable,
    call,
    easing,
    assignment,
    condition,
    fallback,
    block,
    result
  };
  Kind kind = Kind::number;
  std::vector<Term> operands{};
  double number = 0;
  std::string name{};
  Function function = nullptr;
  int depth = 1;

  bool depends_on_time() const;
};

/// What is not a finite number gives 0.
double evaluate(const Term& script, Scope& scope);

/// Of a name such as "math.sin", or of an operator. Null if there is none.
Function function_named(std::string_view name);

/// Of a name such as "math.ease_in_quad": a function of the share of the way. Null if there is none.
Function easing_named(std::string_view name);

/// The names that a project's scripts use.
struct Names {
  std::map<std::string, std::string> placeholders;  ///< Blockbench's stand-ins for what a game would supply.
  std::set<std::string> read;
  std::set<std::string> assigned;
  std::set<std::string> random;

  /// From lines of `name = script`.
  void set_placeholders(std::string_view text);

  /// Those that were read, and that nothing gives a value.
  std::vector<std::string> unknown() const;
};

/// Throws io::Error, naming `file`, if the text is not Molang or is beyond the limits.
Term parse(std::string_view text, Names& names, std::string_view file);

}  // namespace zoetrope::rig::molang
