// The text container: `Name: value, value { children }`, with arrays as `*3 { a: 1,2,3 }` and comments after
// a semicolon.
#include <algorithm>
#include <charconv>
#include <limits>

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include "zoetrope/anim/import/fbx/tree.hpp"

namespace zoetrope::anim::fbx {
namespace {

bool ends_word(char c) {
  return static_cast<unsigned char>(c) <= ' ' || c == ',' || c == ':' || c == '{' || c == '}' || c == '"' ||
         c == ';';
}

}  // namespace

bool take_number(std::string_view& text, Value& value) {
  const char* end = text.data() + text.size();
  double real = 0;
  const auto [after, fault] = fast_float::from_chars(text.data(), end, real);
  if (fault == std::errc::invalid_argument) return false;
  value = Value::of(real);
  // Identifiers and times need more digits than a double has.
  if (std::int64_t integer = 0;
      std::abs(real) > 1e15 && std::from_chars(text.data(), end, integer).ptr == after)
    value = {.integer = integer};
  const char* next = std::find_if(after, end, ends_word);
  // Microsoft's printf writes "1.#QNAN" and "-1.#IND".
  if (next != after && *after != '#') return false;
  if (next != after) value = Value::of(std::numeric_limits<double>::quiet_NaN());
  text.remove_prefix(next - text.data());
  return true;
}

class TextParser {
 public:
  TextParser(Tree& tree, std::string_view file) : tree_(tree), file_(file), rest_(file) {}

  void parse() {
    if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
    int depth = 0;
    for (skip_space(); !rest_.empty(); skip_space()) {
      if (depth > 0 && skip('}')) {
        tree_.close_record();
        --depth;
        continue;
      }
      const std::string_view name = take_word();
      if (name.empty() || !skip(':')) throw unexpected("a name and a colon");
      tree_.open_record(name);
      has_records_ = true;
      parse_values();
      if (depth == 1 && name == "FBXVersion" && tree_.version() == 0)
        tree_.set_version(Record(&tree_, tree_.open_.back()).integer_or(0));
      if (skip('{')) {
        ++depth;
      } else if (rest_.empty()) {
        throw tree_.cut_off();
      } else {
        tree_.close_record();
      }
    }
    if (depth > 0) throw tree_.cut_off();
    tree_.set_version(tree_.version());
  }

 private:
  io::Error unexpected(std::string_view wanted) const {
    if (!has_records_) return {tree_.path(), "is not an FBX file"};
    if (rest_.empty()) return tree_.cut_off();
    const auto line = 1 + std::count(file_.data(), rest_.data(), '\n');
    return tree_.damaged(fmt::format("line {} should have {}", line, wanted));
  }

  void skip_space() {
    while (!rest_.empty() && (static_cast<unsigned char>(rest_[0]) <= ' ' || rest_[0] == ';'))
      rest_.remove_prefix(rest_[0] == ';' ? std::min(rest_.find('\n'), rest_.size()) : 1);
  }

  bool skip(char mark) {
    skip_space();
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view take_word() {
    const std::string_view word =
        rest_.substr(0, std::find_if(rest_.begin(), rest_.end(), ends_word) - rest_.begin());
    rest_.remove_prefix(word.size());
    return word;
  }

  std::string_view take_until(char mark) {
    const std::string_view text = rest_.substr(0, rest_.find(mark));
    if (text.size() == rest_.size()) throw tree_.cut_off();
    rest_.remove_prefix(text.size() + 1);
    return text;
  }

  Value take_array() {
    Value count;
    if (!take_number(rest_, count) || !skip('{')) throw unexpected("an array's length and a brace");
    if (skip('a') && !skip(':')) throw unexpected("\"a:\"");
    const std::string_view numbers = take_until('}');
    if (!(count.number() >= 0 && 2 * count.number() <= static_cast<double>(numbers.size() + 1)))
      throw unexpected("as many numbers as its array states");
    return {Value::Kind::text_array, 0, static_cast<std::uint32_t>(count.number()), 0, numbers};
  }

  /// Any value may be left out, as the first of `Content: , "..."` is.
  void parse_values() {
    do {
      if (skip('"')) {
        tree_.add_value({.kind = Value::Kind::text, .bytes = take_until('"')});
      } else if (skip('*')) {
        tree_.add_value(take_array());
      } else if (Value number; take_number(rest_, number)) {
        tree_.add_value(number);
      } else {
        // A bare word is a value, such as T for true, unless it names the next record.
        const std::string_view before = rest_;
        const std::string_view word = take_word();
        if (rest_.starts_with(':')) {
          rest_ = before;
        } else if (!word.empty()) {
          tree_.add_value({.kind = Value::Kind::text, .bytes = word});
        }
      }
    } while (skip(','));
  }

  Tree& tree_;
  std::string_view file_;
  std::string_view rest_;
  bool has_records_ = false;
};

void Tree::parse_text(std::string_view file) { TextParser(*this, file).parse(); }

}  // namespace zoetrope::anim::fbx
