// Checks on the messages that bad input produces.
#pragma once

#include <ostream>
#include <string>

#include <doctest/doctest.h>

#include "zoetrope/io/error.hpp"

namespace zoetrope::test {

/// Checks that `action` throws an io::Error whose message holds all of `parts`.
template <class Action>
void check_refused(Action action, std::initializer_list<std::string_view> parts) {
  std::string message = "(nothing was thrown)";
  try {
    action();
  } catch (const io::Error& error) {
    message = error.what();
  }
  for (const std::string_view part : parts) {
    CHECK_MESSAGE(message.find(part) != std::string::npos, "expected \"", part, "\" in: ", message);
  }
}

}  // namespace zoetrope::test
