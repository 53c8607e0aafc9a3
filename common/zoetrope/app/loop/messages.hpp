// What the user is told. Errors, warnings and notices also go to standard error.
#pragma once

#include <string>

#include "zoetrope/io/error.hpp"

namespace zoetrope::app {

struct Messages {
  std::string error;      ///< Stays until it is dismissed or the user does something else.
  std::string remedy;     ///< The caption of a button that mends the error, such as "Align: bottom".
  io::Warnings warnings;  ///< About the scene that is shown.
  std::string notice;
  float notice_left_s = 0;
};

}  // namespace zoetrope::app
