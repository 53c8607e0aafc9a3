#include "zoetrope/rig/import/blockbench/molang.hpp"

#include <algorithm>
#include <cmath>

namespace zoetrope::rig::molang {

namespace {

double value_of(const Term& term, Scope& scope) {
  using Kind = Term::Kind;
  ++scope.steps;
  const auto operand = [&](std::size_t index) {
    return index < term.operands.size() ? value_of(term.operands[index], scope) : 0;
  };
  switch (term.kind) {
    case Kind::number: return term.number;
    case Kind::anim_time: return scope.anim_time_s;
    case Kind::life_time: return scope.life_time_s;
    case Kind::delta_time: return scope.delta_time_s;
    case Kind::variable: {
      const auto known = scope.variables.find(term.name);
      return known != scope.variables.end() ? known->second : operand(0);
    }
    case Kind::call:
    case Kind::easing: {
      const double first = operand(0);
      const double second = operand(1);
      const double third = operand(2);
      return term.kind == Kind::call ? term.function(first, second, third)
                                     : first + (second - first) * term.function(third, 0, 0);
    }
    case Kind::assignment: scope.variables[term.name] = operand(0); return 0;
    case Kind::condition: return operand(operand(0) != 0 ? 1 : 2);
    case Kind::fallback: {
      const Term& first = term.operands[0];
      return operand(first.kind == Kind::variable && first.operands.empty() &&
                             !scope.variables.contains(first.name)
                         ? 1
                         : 0);
    }
    case Kind::block: {
      double last = 0;
      for (std::size_t i = 0; i < term.operands.size() && !scope.has_returned; ++i) last = operand(i);
      return last;
    }
    case Kind::result: {
      const double result = operand(0);
      scope.has_returned = true;
      return result;
    }
  }
  return 0;
}

}  // namespace

bool Term::depends_on_time() const {
  // Another script may have set a variable from the time.
  return kind == Kind::anim_time || kind == Kind::life_time || kind == Kind::variable ||
         std::any_of(operands.begin(), operands.end(),
                     [](const Term& term) { return term.depends_on_time(); });
}

double evaluate(const Term& script, Scope& scope) {
  scope.has_returned = false;
  const double value = value_of(script, scope);
  return std::isfinite(value) ? value : 0;
}

}  // namespace zoetrope::rig::molang
