// Base64, as text formats use it to carry bytes.
#pragma once

#include <optional>
#include <string>

#include "zoetrope/io/bytes.hpp"

namespace zoetrope::io {

/// Passes over white space and padding. Gives nothing if there is any other foreign character.
std::optional<Bytes> decode_base64(std::string_view text);

std::string encode_base64(ByteView bytes);

}  // namespace zoetrope::io
