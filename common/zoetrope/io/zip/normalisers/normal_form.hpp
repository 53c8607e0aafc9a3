// A page uses the browser's tables of Unicode, as its own would add 70 kB. Elsewhere they are utf8proc's.
#pragma once

#include <optional>
#include <string>

namespace zoetrope::io {

/// NFC if it `composes`, or else NFD. Nothing for text that is not UTF-8.
std::optional<std::string> normal_form(const std::string& text, bool composes);

}  // namespace zoetrope::io
