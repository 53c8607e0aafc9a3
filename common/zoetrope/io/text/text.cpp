#include "zoetrope/io/text/text.hpp"

#include <cstdio>

namespace zoetrope::io {

ShortText format_bytes(std::uint64_t bytes) {
  constexpr std::array units = {"B", "kB", "MB", "GB", "TB"};
  auto amount = static_cast<double>(bytes);
  std::size_t unit = 0;
  for (; amount >= 999.95 && unit + 1 < units.size(); ++unit) amount /= 1000;
  ShortText text;
  std::snprintf(text.characters.data(), text.characters.size(), "%.*f %s", unit == 0 ? 0 : 1, amount,
                units[unit]);
  return text;
}

ShortText format_count(std::uint64_t count) {
  std::array<char, 21> digits{};
  const int length =
      std::snprintf(digits.data(), digits.size(), "%llu", static_cast<unsigned long long>(count));
  ShortText text;
  char* out = text.characters.data();
  for (int i = 0; i < length; ++i) {
    if (i > 0 && (length - i) % 3 == 0) *out++ = ',';
    *out++ = digits[i];
  }
  return text;
}

}  // namespace zoetrope::io
