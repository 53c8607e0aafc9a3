#include "zoetrope/io/zip/unicode.hpp"

#include <cstdlib>
#include <memory>
#include <optional>
#include <string_view>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>

// The browser has Unicode's tables, which would add 70 kB to a page. Returns -1 for what is not UTF-8.
// clang-format off
EM_JS(int, zoetrope_normalize, (const char* text, int bytes, bool composes, char* out, int room), {
  try {
    const decoded = new TextDecoder('utf-8', {fatal: true, ignoreBOM: true}).decode(HEAPU8.subarray(text, text + bytes));
    return new TextEncoder().encodeInto(decoded.normalize(composes ? 'NFC' : 'NFD'), HEAPU8.subarray(out, out + room)).written;
  } catch (error) {
    return -1;
  }
})
// clang-format on
#else
#include <utf8proc.h>
#endif

namespace zoetrope::io {

namespace {

std::optional<std::string> normal_form(const std::string& text, bool composes) {
#ifdef __EMSCRIPTEN__
  constexpr int most_growth = 3;
  std::string result(most_growth * text.size(), '\0');
  const int bytes = zoetrope_normalize(text.data(), static_cast<int>(text.size()), composes, result.data(),
                                       static_cast<int>(result.size()));
  return bytes < 0 ? std::nullopt : std::optional(result.substr(0, bytes));
#else
  const std::unique_ptr<void, void (*)(void*)> result(
      (composes ? utf8proc_NFC : utf8proc_NFD)(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())),
      std::free);
  return result ? std::optional<std::string>(static_cast<const char*>(result.get())) : std::nullopt;
#endif
}

std::string from_code_page_437(std::string_view written) {
  constexpr std::string_view upper_half =
      "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐"
      "└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00A0";
  std::string text;
  for (const unsigned char byte : written) {
    if (byte < 128) text += static_cast<char>(byte);
    int code = 127;
    for (const unsigned char part : upper_half) {
      code += int{part >= 0xC0};  // The first byte of each character.
      if (code == byte) text += static_cast<char>(part);
    }
  }
  return text;
}

}  // namespace

std::string composed(const std::string& text) { return normal_form(text, true).value_or(text); }

std::string decomposed(const std::string& text) { return normal_form(text, false).value_or(text); }

std::string zip_name(const std::string& written) {
  return normal_form(written, true).value_or(from_code_page_437(written));
}

}  // namespace zoetrope::io
