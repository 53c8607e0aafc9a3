#include "cpp_pose.hpp"

#include <cstdlib>

#include "zoetrope/io/text/json.hpp"

namespace zoetrope::rig {
namespace {

/// The three numbers after the first brace, or null.
io::Json triple_in(const std::string& line) {
  const std::size_t brace = line.find('{');
  if (brace == std::string::npos) return {};
  io::Json numbers = io::Json::array();
  for (const char* next = line.c_str() + brace + 1; numbers.size() < 3;) {
    char* end = nullptr;
    numbers.push_back(std::strtod(next, &end));
    if (end == next) return {};
    for (next = end; *next == 'f' || *next == 'F' || *next == ',';) ++next;
  }
  return numbers;
}

}  // namespace

std::string pose_as_json(const Rig& rig, const std::string& text) {
  io::Json pose = io::Json::object();
  std::string array;
  std::size_t row = 0;
  for (std::size_t first = 0; first < text.size();) {
    const std::string line = text.substr(first, text.find('\n', first) - first);
    first += line.size() + 1;
    const std::string code = line.substr(0, line.find("//"));
    for (const char* name : {"shift", "rotations", "translations", "scales"}) {
      if (code.find(std::string("float pose_") + name + '[') == std::string::npos) continue;
      array = name;
      row = 0;
    }
    const io::Json numbers = array.empty() ? io::Json() : triple_in(code);
    if (numbers.is_null()) continue;
    if (array == "shift") {
      pose[array] = numbers;
      continue;
    }
    const io::Json comment =
        io::Json::parse(line.substr(std::min(code.size() + 2, line.size())), nullptr, false);
    const std::string in_place = row < rig.parts.size() ? rig.parts[row].name : std::to_string(row);
    pose[array][comment.is_string() ? comment.get<std::string>() : in_place] = numbers;
    ++row;
  }
  return pose.empty() ? text : io::print_json_line(pose);
}

}  // namespace zoetrope::rig
