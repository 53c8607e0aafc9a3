// Figures as people read them.
#pragma once

#include <array>
#include <cstdint>

namespace zoetrope::io {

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
