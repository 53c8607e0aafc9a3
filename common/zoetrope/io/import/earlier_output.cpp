#include "zoetrope/io/import/earlier_output.hpp"

#include "zoetrope/io/files.hpp"
#include "zoetrope/io/text/json.hpp"

namespace zoetrope::io {

std::vector<std::string> files_named_in(const std::string& manifest,
                                        const std::function<bool(std::string_view name)>& is_own) {
  std::vector<std::string> names;
  const auto note = [&](int /*depth*/, Json::parse_event_t event, Json& value) {
    if (event != Json::parse_event_t::value || !value.is_string()) return true;
    const auto& name = value.get_ref<const std::string&>();
    if (is_own(name) && name.find_first_of("/\\") == std::string::npos) names.push_back(name);
    return false;
  };
  try {
    parse_json(DiskFiles().read(manifest), manifest, note);
  } catch (const Error&) {
    return {};
  }
  return names;
}

}  // namespace zoetrope::io
