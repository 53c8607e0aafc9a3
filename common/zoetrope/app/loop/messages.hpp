// What the user is told. Errors, warnings and notices also go to standard error.
#pragma once

#include <functional>
#include <string>

#include "zoetrope/io/error.hpp"

namespace zoetrope::app {

struct Choice {
  std::string caption;
  std::function<void()> action;
};

struct Messages {
  std::string error;                 ///< Stays until it is dismissed or the user does something else.
  std::vector<std::string> missing;  ///< The paths that an opening is waiting for.
  std::vector<Choice> choices;       ///< Buttons that answer the error, or supply what is missing.
  io::Warnings warnings;             ///< About the scene that is shown.
  std::string notice;
  float notice_left_s = 0;
  bool shows_all_warnings = false;
  std::function<void()> chosen;  ///< The action of the button that has just been pressed.

  bool has_problems() const { return !error.empty() || !warnings.empty() || !missing.empty(); }
};

}  // namespace zoetrope::app
