#include "zoetrope/io/text/text.hpp"

#include <cstdio>

namespace zoetrope::io {
namespace {

void append_utf8(std::string& text, char32_t code) {
  const int trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr std::array<char32_t, 4> lead = {0x00, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(lead[trailing] | code >> (6 * trailing));
  for (int i = trailing - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
}

std::string from_utf16(ByteView bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) -> char32_t {
    return big_endian ? bytes[at] << 8U | bytes[at + 1] : bytes[at + 1] << 8U | bytes[at];
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if ((code & 0xFC00) == 0xD800 && at + 3 < bytes.size()) {
      at += 2;
      code = 0x10000 + ((code & 0x3FF) << 10U | (unit(at) & 0x3FF));
    }
    append_utf8(text, code);
  }
  return text;
}

bool is_utf8(ByteView bytes) {
  int owed = 0;
  for (const std::uint8_t byte : bytes) {
    const bool trailing = (byte & 0xC0) == 0x80;
    if (trailing != (owed > 0) || byte > 0xF4) return false;
    owed = trailing ? owed - 1 : int{byte >= 0xC0} + int{byte >= 0xE0} + int{byte >= 0xF0};
  }
  return owed == 0;
}

}  // namespace

std::string decode_text(ByteView file) {
  const std::string_view raw = as_text(file);
  if (raw.starts_with("\xEF\xBB\xBF")) return std::string(raw.substr(3));
  if (raw.starts_with("\xFF\xFE")) return from_utf16(file.subspan(2), false);
  if (raw.starts_with("\xFE\xFF")) return from_utf16(file.subspan(2), true);
  if (is_utf8(file)) return std::string(raw);
  std::string text;
  for (const std::uint8_t byte : file) append_utf8(text, byte);
  return text;
}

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
