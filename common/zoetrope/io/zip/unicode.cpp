#include "zoetrope/io/zip/unicode.hpp"

#include <cstdlib>
#include <memory>
#include <optional>
#include <string_view>

#include <utf8proc.h>

namespace zoetrope::io {

namespace {

std::optional<std::string> normal_form(const std::string& text,
                                       utf8proc_uint8_t* (*convert)(const utf8proc_uint8_t*)) {
  const std::unique_ptr<void, void (*)(void*)> result(
      convert(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
  return result ? std::optional<std::string>(static_cast<const char*>(result.get())) : std::nullopt;
}

std::string from_code_page_437(std::string_view written) {
  constexpr std::u16string_view upper_half =
      u"ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐"
      u"└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00A0";
  static_assert(upper_half.size() == 128);
  std::string text;
  for (const unsigned char byte : written) {
    utf8proc_uint8_t code[4];
    text.append(code, code + utf8proc_encode_char(byte < 128 ? byte : upper_half[byte - 128], code));
  }
  return text;
}

}  // namespace

std::string composed(const std::string& text) { return normal_form(text, utf8proc_NFC).value_or(text); }

std::string decomposed(const std::string& text) { return normal_form(text, utf8proc_NFD).value_or(text); }

std::string zip_name(const std::string& written) {
  return normal_form(written, utf8proc_NFC).value_or(from_code_page_437(written));
}

}  // namespace zoetrope::io
