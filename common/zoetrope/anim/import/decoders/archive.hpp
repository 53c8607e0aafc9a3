// Plain data to bytes and back, between a program and a decoder that was built with it. A struct that is not
// trivially copyable lists its members in an overload of `fields_of`.
#pragma once

#include <cstring>
#include <stdexcept>
#include <tuple>

#include "zoetrope/io/bytes.hpp"

namespace zoetrope::anim {

/// Calls `copy(address, bytes)` for each piece of the value in turn. A list is resized to the count that it
/// leaves.
template <class Value, class Copy>
void visit_pieces(Value& value, Copy& copy) {
  if constexpr (std::is_trivially_copyable_v<Value>) {
    copy(&value, sizeof value);
  } else if constexpr (requires { value.resize(0); }) {
    auto count = static_cast<std::uint32_t>(value.size());
    visit_pieces(count, copy);
    value.resize(count);
    for (auto& item : value) visit_pieces(item, copy);
  } else {
    std::apply([&](auto&... field) { (visit_pieces(field, copy), ...); }, fields_of(value));
  }
}

template <class Value>
io::Bytes to_archive(Value value) {
  io::Bytes bytes;
  auto append = [&](const void* piece, std::size_t size) {
    bytes.insert(bytes.end(), static_cast<const std::uint8_t*>(piece),
                 static_cast<const std::uint8_t*>(piece) + size);
  };
  visit_pieces(value, append);
  return bytes;
}

template <class Value>
Value from_archive(io::ByteView bytes) {
  Value value{};
  auto take = [&](void* piece, std::size_t size) {
    if (size > bytes.size()) throw std::length_error("an archive is cut short");
    std::memcpy(piece, bytes.data(), size);
    bytes = bytes.subspan(size);
  };
  visit_pieces(value, take);
  return value;
}

}  // namespace zoetrope::anim
