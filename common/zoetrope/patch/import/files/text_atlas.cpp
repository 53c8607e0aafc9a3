// Starling's XML, and the .atlas of libGDX and Spine.
#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/text/json.hpp"
#include "zoetrope/patch/import/files/readers.hpp"

namespace zoetrope::patch {

namespace {

using io::Json;

/// Frames whose names differ only in the number at their end are an animation, if there are several such.
void add_animations(Json& sheet) {
  std::map<std::string, std::vector<std::string>> series;
  for (const Json& page : sheet["textures"]) {
    for (const Json& frame : page["frames"]) {
      const std::string name = frame["filename"];
      std::string stem(io::extension(name) == ".png" ? name.substr(0, name.size() - 4) : name);
      stem.erase(stem.find_last_not_of("0123456789") + 1);
      stem.erase(stem.find_last_not_of(" _-/") + 1);
      series[stem].push_back(name);
    }
  }
  for (auto& [stem, names] : series) {
    std::sort(names.begin(), names.end(), io::natural_less);
    if (series.size() > 1 && names.size() > 1) sheet["animations"][stem] = names;
  }
}

/// The values of a libGDX region, by key.
class Region {
 public:
  void set(const std::string& key, std::string values) {
    if (values == "true") values = key == "rotate" ? "90" : "1";
    std::replace(values.begin(), values.end(), ',', ' ');
    std::istringstream stream(values);
    values_[key].assign(std::istream_iterator<int>(stream), {});
  }

  std::int64_t at(const std::string& key, std::size_t index, std::int64_t otherwise) const {
    const auto found = values_.find(key);
    return found != values_.end() && index < found->second.size() ? found->second[index] : otherwise;
  }

  /// Newer files have `bounds` and `offsets`. Offsets count from the bottom left, and turns are
  /// anticlockwise.
  Json frame(const std::string& name) const {
    const std::int64_t width = at("bounds", 2, at("size", 0, 0));
    const std::int64_t height = at("bounds", 3, at("size", 1, 0));
    const std::int64_t whole_height = at("offsets", 3, at("orig", 1, height));
    const std::int64_t index = at("index", 0, -1);
    return {{"filename", index < 0 ? name : fmt::format("{}_{}", name, index)},
            {"frame",
             {{"x", at("bounds", 0, at("xy", 0, 0))},
              {"y", at("bounds", 1, at("xy", 1, 0))},
              {"w", width},
              {"h", height}}},
            {"quarter_turns", (4 - at("rotate", 0, 0) / 90 % 4) % 4},
            {"spriteSourceSize",
             {{"x", at("offsets", 0, at("offset", 0, 0))},
              {"y", whole_height - height - at("offsets", 1, at("offset", 1, 0))}}},
            {"sourceSize", {{"w", at("offsets", 2, at("orig", 0, width))}, {"h", whole_height}}}};
  }

 private:
  std::map<std::string, std::vector<int>> values_;
};

std::string trimmed(const std::string& text) {
  const std::size_t first = text.find_first_not_of(" \t\r");
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(" \t\r") + 1 - first);
}

}  // namespace

Json read_starling(io::ByteView file, const std::string& path) {
  pugi::xml_document document;
  if (const pugi::xml_parse_result result = document.load_buffer(file.data(), file.size()); !result)
    throw io::Error(path,
                    fmt::format("is not valid XML: {} at byte {}", result.description(), result.offset));
  const pugi::xml_node atlas = document.child("TextureAtlas");
  Json frames = Json::array();
  std::map<std::string, std::array<double, 2>>
      pivots;  // Only an animation's first frame need state its pivot.
  for (const pugi::xml_node texture : atlas.children("SubTexture")) {
    io::limits::animation_frames.check(frames.size() + 1, path);
    const auto number = [&](const char* key) { return std::int64_t{texture.attribute(key).as_int()}; };
    const std::string name = texture.attribute("name").value();
    const bool rotated = texture.attribute("rotated").as_bool();
    const std::int64_t width = number(rotated ? "height" : "width");
    const std::int64_t height = number(rotated ? "width" : "height");
    const std::int64_t whole_width = number("frameWidth") > 0 ? number("frameWidth") : width;
    const std::int64_t whole_height = number("frameHeight") > 0 ? number("frameHeight") : height;
    Json& frame = frames.emplace_back(
        Json{{"filename", name},
             {"frame", {{"x", number("x")}, {"y", number("y")}, {"w", width}, {"h", height}}},
             {"rotated", rotated},
             {"spriteSourceSize", {{"x", -number("frameX")}, {"y", -number("frameY")}}},
             {"sourceSize", {{"w", whole_width}, {"h", whole_height}}}});
    if (!texture.attribute("pivotX").empty())
      pivots[without_digits(name)] = {texture.attribute("pivotX").as_double(),
                                      texture.attribute("pivotY").as_double()};
    if (const auto pivot = pivots.find(without_digits(name)); pivot != pivots.end())
      frame["pivot"] = {{"x", pivot->second[0] / static_cast<double>(whole_width)},
                        {"y", pivot->second[1] / static_cast<double>(whole_height)}};
  }
  if (frames.empty()) return Json::object();
  Json sheet;
  Json& page = sheet["textures"].emplace_back(Json{{"frames", std::move(frames)}});
  if (!atlas.attribute("imagePath").empty()) page["image"] = atlas.attribute("imagePath").value();
  add_animations(sheet);
  return sheet;
}

Json read_libgdx(io::ByteView file, const std::string& path) {
  // A page starts after a blank line, with its image's name. Each other line without a colon names a region.
  struct Entry {
    std::string name;
    bool is_page;
    Region values{};
  };
  std::vector<Entry> entries;
  const std::string_view text = io::as_text(file);
  std::istringstream lines{std::string(text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0))};
  bool is_page = true;
  for (std::string line; std::getline(lines, line);) {
    line = trimmed(line);
    const std::size_t colon = line.find(':');
    if (line.empty()) {
      is_page = true;
    } else if (colon == std::string::npos) {
      io::limits::animation_frames.check(entries.size(), path);
      entries.push_back({line, std::exchange(is_page, false)});
    } else if (!entries.empty()) {
      entries.back().values.set(trimmed(line.substr(0, colon)), trimmed(line.substr(colon + 1)));
    }
  }
  if (entries.size() < 2) throw io::Error(path, "lists no regions");
  Json sheet = {{"textures", Json::array()}};
  bool is_premultiplied = false;
  for (const Entry& entry : entries) {
    if (entry.is_page) {
      sheet["textures"].push_back({{"image", entry.name}, {"frames", Json::array()}});
      is_premultiplied = entry.values.at("pma", 0, 0) != 0;
    } else {
      sheet["textures"].back()["frames"].emplace_back(entry.values.frame(entry.name))["premultiplied"] =
          is_premultiplied;
    }
  }
  add_animations(sheet);
  return sheet;
}

}  // namespace zoetrope::patch
