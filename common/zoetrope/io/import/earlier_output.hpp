// Finds the files that an earlier run wrote into a folder, by what its manifest names.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace zoetrope::io {

/// The texts anywhere in a JSON file on disk that `is_own` takes for the name of one of our files. None if
/// the file is missing or is not JSON.
std::vector<std::string> files_named_in(const std::string& manifest,
                                        const std::function<bool(std::string_view name)>& is_own);

}  // namespace zoetrope::io
