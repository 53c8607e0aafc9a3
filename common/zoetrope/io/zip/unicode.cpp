#include "zoetrope/io/zip/unicode.hpp"

#include <string_view>

#include "zoetrope/io/zip/normalisers/normal_form.hpp"

namespace zoetrope::io {
namespace {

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
  const std::optional<std::string> name = normal_form(written, true);
  return name ? *name : from_code_page_437(written);
}

}  // namespace zoetrope::io
