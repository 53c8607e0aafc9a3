// What the user is told. Errors, warnings and notices also go to standard error.
#pragma once

#include <string>

#include "zoetrope/io/error.hpp"

namespace zoetrope::app {

struct Messages {
  std::string error;  ///< Stays until it is dismissed or something else is opened, like the warnings.
  io::Warnings warnings;
  std::string adapted;  ///< What was given up for speed.
  std::string notice;
  float notice_left_s = 0;
};

}  // namespace zoetrope::app
