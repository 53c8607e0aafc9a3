// Reads a binary file from front to back.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "zoetrope/io/error.hpp"

namespace zoetrope::anim {

/// Throws io::Error at the end of the bytes.
struct ByteCursor {
  std::string_view rest;
  const std::string& path;
  bool big_endian = false;

  std::string_view take_bytes(std::uint64_t size) {
    if (size > rest.size()) throw io::Error(path, "is cut off");
    const std::string_view taken = rest.substr(0, size);
    rest.remove_prefix(size);
    return taken;
  }

  template <class Number>
  Number take() {
    std::array<char, sizeof(Number)> bytes{};
    std::memcpy(bytes.data(), take_bytes(bytes.size()).data(), bytes.size());
    if (big_endian) std::reverse(bytes.begin(), bytes.end());
    Number number;
    std::memcpy(&number, bytes.data(), sizeof number);
    return number;
  }
};

}  // namespace zoetrope::anim
