// Names the JSON type for declarations, without the cost of compiling its library.
#pragma once

#include <nlohmann/json_fwd.hpp>

namespace zoetrope::io {

/// Keeps an object's keys in the order written.
using Json = nlohmann::ordered_json;
class JsonField;

}  // namespace zoetrope::io
