// Errors that a choice would avoid. A panel offers buttons where a command line is told what to type.
#pragma once

#include <utility>
#include <vector>

#include "zoetrope/io/error.hpp"

namespace zoetrope::io {

struct Remedy {
  std::string option;  ///< Such as "--align".
  std::string value;
};

/// what() ends with the flag: "file: cause, as in --align bottom".
class RemediableError : public Error {
 public:
  RemediableError(std::string_view file, const std::string& cause, Remedy suggested)
      : Error(file, cause + ", as in " + suggested.option + " " + suggested.value),
        without_flag(Error(file, cause).what()),
        remedy(std::move(suggested)) {}

  std::string without_flag;
  Remedy remedy;
};

/// One way to take a user's files.
struct Reading {
  std::string caption;
  std::vector<std::string> paths;  ///< To open in place of the inputs; empty for the same ones.
  Remedy choice{};                 ///< An option to open them with, if any.
};

/// The files can be taken in several ways. what() is "file: cause; advice", and the advice names each way.
class AmbiguousError : public Error {
 public:
  AmbiguousError(std::string_view file, const std::string& cause, const std::string& advice,
                 std::vector<Reading> ways)
      : Error(file, cause + "; " + advice), question(Error(file, cause).what()), readings(std::move(ways)) {}

  std::string question;
  std::vector<Reading> readings;
};

}  // namespace zoetrope::io
