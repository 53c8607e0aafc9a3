// From text to terms, by recursive descent.
#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <cstring>
#include <numbers>
#include <utility>

#include <fmt/format.h>

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/rig/import/blockbench/molang.hpp"

namespace zoetrope::rig::molang {

namespace {

using Kind = Term::Kind;

/// Molang ignores white space and letter case.
std::string squeezed(std::string_view text) {
  std::string plain = io::lower_case(text);
  std::erase_if(plain, [](unsigned char letter) { return std::isspace(letter) != 0; });
  return plain;
}

std::string full_name(std::string name) {
  for (const std::string_view space : {"query", "variable", "temp", "context"}) {
    if (name.size() > 1 && name[0] == space[0] && name[1] == '.') return name.replace(0, 1, space);
  }
  return name;
}

class Parser {
 public:
  Parser(Names& names, std::string_view file) : names_(names), file_(file) {}

  Term script(std::string_view text) {
    const std::string plain = squeezed(text);
    io::limits::molang_letters.check(letters_ += plain.size() + 1, file_);
    const char* outer = std::exchange(next_, plain.c_str());
    Term all = statements();
    if (*next_ != 0) fail();
    next_ = outer;
    return all;
  }

 private:
  [[noreturn]] void fail() const {
    throw io::Error(file_,
                    *next_ == 0 ? "it ends too soon" : fmt::format(R"(it has "{:.20}" out of place)", next_));
  }

  bool take(std::string_view word) {
    const bool is_next = std::strncmp(next_, word.data(), word.size()) == 0;
    if (is_next) next_ += word.size();
    return is_next;
  }

  template <class... Operands>
  Term joined(Term term, Operands... operands) {
    (term.operands.push_back(std::move(operands)), ...);
    for (const Term& operand : term.operands) term.depth = std::max(term.depth, operand.depth + 1);
    io::limits::molang_depth.check(term.depth, file_);
    return term;
  }

  static Term call(std::string_view name) { return {.kind = Kind::call, .function = function_named(name)}; }

  Term statements() {
    Term block{.kind = Kind::block};
    do {
      if (*next_ == 0 || *next_ == ';' || *next_ == '}' || *next_ == ')') continue;
      block.operands.push_back(expression());
    } while (take(";"));
    return block.operands.size() == 1 ? std::move(block.operands[0]) : joined(std::move(block));
  }

  Term expression() {
    io::limits::nesting.check(++nesting_, file_);
    Term term = take("return") ? joined({.kind = Kind::result}, expression()) : operation(0);
    if (take("??")) {
      names_.assigned.insert(term.name);
      term = joined({.kind = Kind::fallback}, std::move(term), expression());
    } else if (take("?")) {
      term = joined({.kind = Kind::condition}, std::move(term), expression());
      if (take(":")) term = joined(std::move(term), expression());
    } else if (term.kind == Kind::variable && take("=")) {
      names_.assigned.insert(term.name);
      term = joined({.kind = Kind::assignment, .name = term.name}, expression());
    }
    --nesting_;
    return term;
  }

  /// Of the operators that bind at least as tightly as `level`.
  Term operation(int level) {
    static constexpr std::array<std::pair<std::string_view, int>, 12> operators = {{{"||", 0},
                                                                                    {"&&", 1},
                                                                                    {"==", 2},
                                                                                    {"!=", 2},
                                                                                    {"<=", 3},
                                                                                    {">=", 3},
                                                                                    {"<", 3},
                                                                                    {">", 3},
                                                                                    {"+", 4},
                                                                                    {"-", 4},
                                                                                    {"*", 5},
                                                                                    {"/", 5}}};
    Term term = signed_operand();
    while (true) {
      const auto found = std::find_if(operators.begin(), operators.end(), [&](const auto& one) {
        return one.second >= level && take(one.first);
      });
      if (found == operators.end()) return term;
      term = joined(call(found->first), std::move(term), operation(found->second + 1));
    }
  }

  Term signed_operand() {
    const std::string_view signs(next_, std::strspn(next_, "+-!"));
    next_ += signs.size();
    Term term = operand();
    for (auto sign = signs.rbegin(); sign != signs.rend(); ++sign) {
      if (*sign == '-') term = joined(call("-"), Term(), std::move(term));
      if (*sign == '!') term = joined(call("!"), std::move(term));
    }
    return term;
  }

  Term operand() {
    for (const std::string_view pair : {"()", "{}"}) {
      if (!take(pair.substr(0, 1))) continue;
      Term inner = statements();
      if (!take(pair.substr(1))) fail();
      return inner;
    }
    if (take("'")) {  // Text serves only to be compared, or to be given to a query.
      const std::string_view text(next_, std::strcspn(next_, "'"));
      next_ += text.size();
      if (!take("'")) fail();
      return {.number = 1.0 + static_cast<std::uint32_t>(std::hash<std::string_view>()(text))};
    }
    if (std::strspn(next_, "0123456789.") == 0) return named();
    char* end = nullptr;
    const double number = std::strtod(next_, &end);
    if (end == next_) fail();
    next_ = end;
    take("f");
    return {.number = number};
  }

  Term named() {
    const std::size_t letters = std::strspn(next_, "abcdefghijklmnopqrstuvwxyz0123456789_.");
    if (letters == 0) fail();
    const std::string name = full_name({next_, letters});
    next_ += letters;
    Term term = call(name);
    if (term.function == nullptr) term = {.kind = Kind::easing, .function = easing_named(name)};
    if (take("(") && !take(")")) {
      do term.operands.push_back(expression());
      while (take(","));
      if (!take(")")) fail();
    }
    if (term.function == nullptr) return value_named(name);
    if (name.starts_with("math.random") || name.starts_with("math.die_roll")) names_.random.insert(name);
    return joined(std::move(term));
  }

  Term value_named(const std::string& name) {
    if (name == "true" || name == "false") return {.number = name == "true" ? 1.0 : 0.0};
    if (name == "math.pi") return {.number = std::numbers::pi};
    if (name == "query.anim_time" || name == "time") return {.kind = Kind::anim_time};
    if (name == "query.life_time") return {.kind = Kind::life_time};
    if (name == "query.delta_time") return {.kind = Kind::delta_time};
    const auto placeholder = names_.placeholders.find(name);
    if (placeholder != names_.placeholders.end())
      return joined({.kind = Kind::variable, .name = name}, script(placeholder->second));
    names_.read.insert(name);
    return {.kind = Kind::variable, .name = name};
  }

  Names& names_;
  std::string_view file_;
  const char* next_ = "";
  std::uint64_t letters_ = 0;
  std::uint64_t nesting_ = 0;
};

}  // namespace

void Names::set_placeholders(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const std::size_t equals = line.find('=');
    if (equals != std::string_view::npos)
      placeholders[full_name(squeezed(line.substr(0, equals)))] = line.substr(equals + 1);
  }
}

std::vector<std::string> Names::unknown() const {
  std::vector<std::string> names;
  std::set_difference(read.begin(), read.end(), assigned.begin(), assigned.end(), std::back_inserter(names));
  return names;
}

Term parse(std::string_view text, Names& names, std::string_view file) {
  return Parser(names, file).script(text);
}

}  // namespace zoetrope::rig::molang
