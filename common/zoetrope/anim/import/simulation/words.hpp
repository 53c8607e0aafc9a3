// Reads lines of words and numbers, as OBJ, MTL and PLY files have them.
#pragma once

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <glm/vec3.hpp>

#include "zoetrope/io/error.hpp"

namespace zoetrope::anim {

class Words {
 public:
  /// Both must outlive it.
  Words(std::string_view text, std::string_view path) : rest_(text), path_(path) {
    if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
  }

  /// False at the end of the text. A line that ends in a backslash runs on.
  bool next_line() {
    if (rest_.empty()) return false;
    std::size_t end = 0;
    do {
      end = std::min(rest_.find('\n', end), rest_.size() - 1) + 1;
      line_ = rest_.substr(0, end);
      ++line_number_;
    } while (end < rest_.size() && !line_.starts_with('#') &&
             (line_.ends_with(" \\\n") || line_.ends_with(" \\\r\n")));
    rest_.remove_prefix(end);
    return true;
  }

  /// Whether only space or a comment is left of the line.
  bool at_end() {
    while (!line_.empty() &&
           (is_space(line_[0]) || (line_[0] == '\\' && line_.size() > 1 && is_space(line_[1]))))
      line_.remove_prefix(1);
    return line_.empty() || line_[0] == '#';
  }

  /// Empty at the line's end.
  std::string_view word() {
    std::size_t size = 0;
    if (at_end()) return {};
    while (size < line_.size() && !is_space(line_[size])) ++size;
    const std::string_view taken = line_.substr(0, size);
    line_.remove_prefix(size);
    return taken;
  }

  /// All that is left of the line, since a name may have spaces.
  std::string_view name() {
    at_end();
    while (!line_.empty() && is_space(line_.back())) line_.remove_suffix(1);
    return line_;
  }

  template <class Number = float>
  Number number() {
    if (at_end()) fail("lacks a number");
    if (line_[0] == '+') line_.remove_prefix(1);
    Number value = 0;
    const char* end = line_.data() + line_.size();
    const auto [after, fault] = fast_float::from_chars(line_.data(), end, value);
    if (fault == std::errc::invalid_argument || (after != end && !is_space(*after)))
      fail(fmt::format("has \"{:.40}\" where a number should be", word()));
    line_.remove_prefix(after - line_.data());
    return value;
  }

  glm::vec3 three_numbers() { return {number(), number(), number()}; }

  /// What follows this line.
  std::string_view rest() const { return rest_; }

  [[noreturn]] void fail(std::string_view cause) const {
    throw io::Error(path_, fmt::format("line {} {}", line_number_, cause));
  }

 private:
  static bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

  std::string_view rest_;
  std::string_view line_;
  std::string_view path_;
  std::size_t line_number_ = 0;
};

}  // namespace zoetrope::anim
