// A short line of text for a panel, formatted in place since a steady frame allocates nothing.
#pragma once

#include <array>
#include <string_view>
#include <utility>

#include <fmt/format.h>

namespace zoetrope::app::ui {

class Line {
 public:
  template <class... Values>
  explicit Line(fmt::format_string<Values...> format, Values&&... values) {
    fmt::format_to_n(characters_.data(), characters_.size() - 1, format, std::forward<Values>(values)...);
  }

  const char* c_str() const { return characters_.data(); }
  operator std::string_view() const { return c_str(); }

 private:
  std::array<char, 200> characters_{};
};

}  // namespace zoetrope::app::ui
