#include "zoetrope/io/text/base64.hpp"

#include <array>

namespace zoetrope::io {
namespace {

constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr int ignored = 64;
constexpr int foreign = 65;

constexpr std::array<std::uint8_t, 256> digit_values = [] {
  std::array<std::uint8_t, 256> values{};
  for (std::uint8_t& value : values) value = foreign;
  for (std::size_t i = 0; i < digits.size(); ++i) values[digits[i]] = static_cast<std::uint8_t>(i);
  for (const char c : std::string_view(" \t\r\n=")) values[c] = ignored;
  return values;
}();

}  // namespace

std::optional<Bytes> decode_base64(std::string_view text) {
  Bytes bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  unsigned pending = 0;
  int pending_bits = 0;
  for (const unsigned char c : text) {
    const unsigned value = digit_values[c];
    if (value == foreign) return std::nullopt;
    if (value == ignored) continue;
    pending = pending << 6U | value;
    pending_bits += 6;
    if (pending_bits >= 8) bytes.push_back(static_cast<std::uint8_t>(pending >> (pending_bits -= 8)));
  }
  return bytes;
}

std::string encode_base64(ByteView bytes) {
  std::string text;
  unsigned pending = 0;
  int pending_bits = 0;
  for (const std::uint8_t byte : bytes) {
    pending = pending << 8U | byte;
    for (pending_bits += 8; pending_bits >= 6;) text += digits[pending >> (pending_bits -= 6) & 63U];
  }
  if (pending_bits > 0) text += digits[pending << (6 - pending_bits) & 63U];
  return text.append((4 - text.size() % 4) % 4, '=');
}

}  // namespace zoetrope::io
