#include <emscripten.h>

#include "zoetrope/io/zip/normalisers/normal_form.hpp"

// Returns the bytes written, or -1.
// clang-format off
EM_JS(int, page_normalise, (const char* text, int bytes, bool composes, char* out, int room), {
  try {
    const decoded = new TextDecoder('utf-8', {fatal: true, ignoreBOM: true}).decode(HEAPU8.slice(text, text + bytes));
    const encoded = new TextEncoder().encode(decoded.normalize(composes ? 'NFC' : 'NFD'));
    HEAPU8.subarray(out, out + room).set(encoded);
    return encoded.length;
  } catch (error) {
    return -1;
  }
})
// clang-format on

namespace zoetrope::io {

std::optional<std::string> normal_form(const std::string& text, bool composes) {
  constexpr int most_growth = 3;
  std::string result(most_growth * text.size(), '\0');
  const int bytes = page_normalise(text.data(), static_cast<int>(text.size()), composes, result.data(),
                                   static_cast<int>(result.size()));
  return bytes < 0 ? std::nullopt : std::optional(result.substr(0, bytes));
}

}  // namespace zoetrope::io
