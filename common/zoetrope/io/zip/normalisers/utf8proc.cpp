#include <cstdlib>
#include <memory>

#include <utf8proc.h>

#include "zoetrope/io/zip/normalisers/normal_form.hpp"

namespace zoetrope::io {

std::optional<std::string> normal_form(const std::string& text, bool composes) {
  const std::unique_ptr<void, void (*)(void*)> result(
      (composes ? utf8proc_NFC : utf8proc_NFD)(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())),
      std::free);
  return result ? std::optional<std::string>(static_cast<const char*>(result.get())) : std::nullopt;
}

}  // namespace zoetrope::io
