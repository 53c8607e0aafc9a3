// The two encodings that a glTF file's URIs use.
#pragma once

#include <optional>
#include <string>

#include "zoetrope/io/bytes.hpp"

namespace zoetrope::anim::gltf {

/// "a%20b+c" gives "a b+c". A percent sign without two hexadecimal digits stays.
std::string percent_decoded(std::string_view text);

/// The contents of a "data:" URI of any media type; nothing if it is malformed.
std::optional<io::Bytes> decode_data_uri(std::string_view uri);

}  // namespace zoetrope::anim::gltf
