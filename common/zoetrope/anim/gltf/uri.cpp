#include "zoetrope/anim/gltf/uri.hpp"

#include <cctype>

#include "zoetrope/io/text/base64.hpp"

namespace zoetrope::anim::gltf {

std::string percent_decoded(std::string_view text) {
  const auto is_hex = [&](std::size_t at) {
    return at < text.size() && std::isxdigit(static_cast<unsigned char>(text[at])) != 0;
  };
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '%' && is_hex(at + 1) && is_hex(at + 2)) {
      decoded += static_cast<char>(std::stoi(std::string(text.substr(at + 1, 2)), nullptr, 16));
      at += 2;
    } else {
      decoded += text[at];
    }
  }
  return decoded;
}

std::optional<io::Bytes> decode_data_uri(std::string_view uri) {
  const std::size_t comma = uri.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  const std::string data = percent_decoded(uri.substr(comma + 1));
  return uri.substr(0, comma).ends_with(";base64") ? io::decode_base64(data) : io::to_bytes(data);
}

}  // namespace zoetrope::anim::gltf
