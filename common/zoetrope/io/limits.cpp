#include "zoetrope/io/limits.hpp"

#include <fmt/format.h>

#include "zoetrope/io/error.hpp"

namespace zoetrope::io {

void Limit::check(std::uint64_t count, std::string_view file) const {
  if (count > most) throw Error(file, fmt::format("has {} {}; the limit is {}", count, unit, most));
}

}  // namespace zoetrope::io
