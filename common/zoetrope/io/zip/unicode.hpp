// An accented letter may be one character, or a letter and then a mark. macOS writes the second in file
// names, and editors mostly the first.
#pragma once

#include <string>

namespace zoetrope::io {

/// Unicode's NFC and NFD. Text that is not UTF-8 stays as it is.
std::string composed(const std::string& text);
std::string decomposed(const std::string& text);

/// A name in a zip archive, as composed UTF-8. Windows writes code page 437, as the format says, and macOS
/// and Linux write UTF-8 without saying so.
std::string zip_name(const std::string& written);

}  // namespace zoetrope::io
