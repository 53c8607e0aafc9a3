// Molang's operators and functions. What is random gives its mean, so that a clip is always the same.
#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/glm.hpp>

#include "zoetrope/rig/import/blockbench/molang.hpp"

namespace zoetrope::rig::molang {

namespace {

double truth(bool holds) { return holds ? 1 : 0; }
double shortest(double angle_deg) { return angle_deg - 360 * std::floor(angle_deg / 360 + 0.5); }

// Robert Penner's easings, each as it eases in. Two of them differ where they ease both in and out.
using Shape = double (*)(double along, bool both_ways);

template <int Power>
double power(double along, bool /*both_ways*/) {
  return std::pow(along, Power);
}
double sine(double along, bool /*both_ways*/) { return 1 - std::cos(along * std::numbers::pi / 2); }
double exponential(double along, bool /*both_ways*/) { return along == 0 ? 0 : std::exp2(10 * (along - 1)); }
double circle(double along, bool /*both_ways*/) { return 1 - std::sqrt(1 - along * along); }

double back(double along, bool both_ways) {
  const double overshoot = both_ways ? 2.5949095 : 1.70158;
  return along * along * (along + overshoot * (along - 1));
}

double elastic(double along, bool both_ways) {
  return exponential(along, false) * std::cos(2 * std::numbers::pi * (along - 1) / (both_ways ? 0.45 : 0.3));
}

/// Parabolas, each half as wide as the next.
double bounce(double along, bool /*both_ways*/) {
  const double fallen = 2.75 * (1 - along);
  const double peak = fallen < 1 ? 0 : fallen < 2 ? 1.5 : fallen < 2.5 ? 2.25 : 2.625;
  const double reach = 1 - peak / 3;
  return reach * reach - (fallen - peak) * (fallen - peak);
}

template <Shape In>
Function easing(std::string_view way) {
  if (way == "in") return [](double along, double, double) { return In(along, false); };
  if (way == "out") return [](double along, double, double) { return 1 - In(1 - along, false); };
  if (way != "in_out") return nullptr;
  return [](double along, double, double) {
    return along < 0.5 ? In(2 * along, true) / 2 : 1 - In(2 - 2 * along, true) / 2;
  };
}

}  // namespace

Function function_named(std::string_view name) {
  static const std::map<std::string_view, Function> functions = {
      {"+", [](double a, double b, double) { return a + b; }},
      {"-", [](double a, double b, double) { return a - b; }},
      {"*", [](double a, double b, double) { return a * b; }},
      {"/", [](double a, double b, double) { return b == 0 ? 0 : a / b; }},
      {"!", [](double a, double, double) { return truth(a == 0); }},
      {"&&", [](double a, double b, double) { return truth(a != 0 && b != 0); }},
      {"||", [](double a, double b, double) { return truth(a != 0 || b != 0); }},
      {"<", [](double a, double b, double) { return truth(a < b); }},
      {"<=", [](double a, double b, double) { return truth(a <= b); }},
      {">", [](double a, double b, double) { return truth(a > b); }},
      {">=", [](double a, double b, double) { return truth(a >= b); }},
      {"==", [](double a, double b, double) { return truth(a == b); }},
      {"!=", [](double a, double b, double) { return truth(a != b); }},
      {"math.abs", [](double a, double, double) { return std::abs(a); }},
      {"math.acos", [](double a, double, double) { return glm::degrees(std::acos(a)); }},
      {"math.asin", [](double a, double, double) { return glm::degrees(std::asin(a)); }},
      {"math.atan", [](double a, double, double) { return glm::degrees(std::atan(a)); }},
      {"math.atan2", [](double a, double b, double) { return glm::degrees(std::atan2(a, b)); }},
      {"math.ceil", [](double a, double, double) { return std::ceil(a); }},
      {"math.clamp", [](double a, double b, double c) { return std::max(std::min(a, c), b); }},
      {"math.copy_sign", [](double a, double b, double) { return std::abs(a) * glm::sign(b); }},
      {"math.cos", [](double a, double, double) { return std::cos(glm::radians(a)); }},
      {"math.die_roll", [](double a, double b, double c) { return a * (b + c) / 2; }},
      {"math.die_roll_integer", [](double a, double b, double c) { return std::floor(a * (b + c) / 2); }},
      {"math.exp", [](double a, double, double) { return std::exp(a); }},
      {"math.floor", [](double a, double, double) { return std::floor(a); }},
      {"math.hermite_blend", [](double a, double, double) { return a * a * (3 - 2 * a); }},
      {"math.inverse_lerp", [](double a, double b, double c) { return (c - a) / (b - a); }},
      {"math.lerp", [](double a, double b, double c) { return a + (b - a) * c; }},
      {"math.lerprotate", [](double a, double b, double c) { return a + shortest(b - a) * c; }},
      {"math.ln", [](double a, double, double) { return std::log(a); }},
      {"math.max", [](double a, double b, double) { return std::max(a, b); }},
      {"math.min", [](double a, double b, double) { return std::min(a, b); }},
      {"math.min_angle", [](double a, double, double) { return shortest(a); }},
      {"math.mod", [](double a, double b, double) { return std::fmod(a, b); }},
      {"math.pow", [](double a, double b, double) { return std::pow(a, b); }},
      {"math.random", [](double a, double b, double) { return (a + b) / 2; }},
      {"math.random_integer", [](double a, double b, double) { return std::floor((a + b) / 2); }},
      {"math.round", [](double a, double, double) { return std::floor(a + 0.5); }},
      {"math.sign", [](double a, double, double) { return glm::sign(a); }},
      {"math.sin", [](double a, double, double) { return std::sin(glm::radians(a)); }},
      {"math.sqrt", [](double a, double, double) { return std::sqrt(a); }},
      {"math.trunc", [](double a, double, double) { return std::trunc(a); }},
      {"query.in_range", [](double a, double b, double c) { return truth(a >= b && a <= c); }},
  };
  const auto found = functions.find(name);
  return found != functions.end() ? found->second : nullptr;
}

Function easing_named(std::string_view name) {
  static const std::map<std::string_view, Function (*)(std::string_view)> shapes = {
      {"quad", easing<power<2>>},  {"cubic", easing<power<3>>}, {"quart", easing<power<4>>},
      {"quint", easing<power<5>>}, {"sine", easing<sine>},      {"expo", easing<exponential>},
      {"circ", easing<circle>},    {"back", easing<back>},      {"elastic", easing<elastic>},
      {"bounce", easing<bounce>}};
  constexpr std::string_view prefix = "math.ease_";
  if (!name.starts_with(prefix)) return nullptr;
  name.remove_prefix(prefix.size());
  const std::size_t last = name.rfind('_');
  const auto found = shapes.find(name.substr(last + 1));
  return found != shapes.end() ? found->second(name.substr(0, last)) : nullptr;
}

}  // namespace zoetrope::rig::molang
