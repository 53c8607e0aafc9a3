// Text files as editors save them, and figures as people read them.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "zoetrope/io/bytes.hpp"

namespace zoetrope::io {

/// UTF-8 without a byte order mark, from UTF-8, UTF-16 with a mark, or else Latin-1.
std::string decode_text(ByteView file);

/// A few characters held in place, so that a panel can show figures without allocating.
struct ShortText {
  std::array<char, 32> characters{};
  const char* c_str() const { return characters.data(); }
};

/// "512 B", "1.5 kB", "64.0 MB": powers of 1000.
ShortText format_bytes(std::uint64_t bytes);

/// "1,234,567".
ShortText format_count(std::uint64_t count);

}  // namespace zoetrope::io
