// An error that one of a program's options would avoid. A panel offers the control in place of the flag.
#pragma once

#include <utility>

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

}  // namespace zoetrope::io
