// The byte types that every reader and writer shares, and views between bytes, text and plain data.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace zoetrope::io {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

/// The memory of a vector, array, span or string of plain values.
template <class Container>
ByteView bytes_of(const Container& values) {
  static_assert(std::is_trivially_copyable_v<std::remove_reference_t<decltype(*values.data())>>);
  return {reinterpret_cast<const std::uint8_t*>(values.data()), values.size() * sizeof(*values.data())};
}

inline Bytes to_bytes(std::string_view text) { return {text.begin(), text.end()}; }

inline std::string_view as_text(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

struct EmbeddedFile {
  std::string_view path;
  std::string_view contents;
};

}  // namespace zoetrope::io
