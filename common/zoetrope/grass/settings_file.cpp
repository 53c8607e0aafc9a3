#include "zoetrope/grass/settings_file.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

#include <fmt/format.h>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/text/base64.hpp"
#include "zoetrope/io/text/json.hpp"

namespace zoetrope::grass {
namespace {

constexpr std::string_view format = "zoetrope-grass";
constexpr int newest_version = 2;

constexpr std::array<NumberSetting, 17> numbers{{
    {"field_m", &Settings::field_m, 20, 200},
    {"height_m", &Settings::height_m, 0.05F, 2},
    {"width_m", &Settings::width_m, 0.002F, 0.1F},
    {"clumping", &Settings::clumping, 0, 1},
    {"flowers", &Settings::flowers, 0, 1},
    {"plumes", &Settings::plumes, 0, 1},
    {"ground_color", &Settings::ground_color, 0, 1},
    {"relief_m", &Settings::relief_m, 0, 200},
    {"map_size_m", &Settings::map_size_m, 16, 8192},
    {"wind", &Settings::wind, 0, 1},
    {"wind_heading_deg", &Settings::wind_heading_deg, -180, 180},
    {"cloud_cover", &Settings::cloud_cover, 0, 1},
    {"sun_heading_deg", &Settings::sun_heading_deg, -180, 180},
    {"sun_elevation_deg", &Settings::sun_elevation_deg, 1, 89},
    {"haze_m", &Settings::haze_m, 20, 2000},
    {"range_m", &Settings::range_m, 0, 400},
    {"slope_limit_deg", &Settings::slope_limit_deg, 1, 90},
}};

template <class Member>
using Named = std::pair<const char*, Member>;

constexpr std::array<Named<glm::vec3 Settings::*>, 7> colors{{{"sun", &Settings::sun},
                                                              {"ambient", &Settings::ambient},
                                                              {"zenith", &Settings::zenith},
                                                              {"horizon", &Settings::horizon},
                                                              {"lush", &Settings::lush},
                                                              {"dry", &Settings::dry},
                                                              {"petal", &Settings::petal}}};

constexpr std::array<Named<bool Optimisations::*>, 5> switches{{{"cull", &Optimisations::cull},
                                                                {"thin", &Optimisations::thin},
                                                                {"simplify", &Optimisations::simplify},
                                                                {"batch", &Optimisations::batch},
                                                                {"sort", &Optimisations::sort}}};

/// The double nearest the float's shortest decimal, so that 0.85 is not written as 0.8500000238418579.
double decimal(float value) { return std::strtod(fmt::format("{}", value).c_str(), nullptr); }

template <int Length>
void read_vector(const io::JsonField& field, glm::vec<Length, float>& value, double least, double most) {
  if (!field.exists()) return;
  const std::vector<io::JsonField> items = field.items();
  if (items.size() != Length) field.fail(fmt::format("expected {} numbers", Length));
  for (int i = 0; i < Length; ++i) value[i] = static_cast<float>(items[i].number(least, most));
}

template <class Item>
std::vector<Item> read_array(const io::JsonField& field) {
  const std::optional<io::Bytes> bytes = io::decode_base64(field.text());
  if (!bytes || bytes->empty() || bytes->size() % sizeof(Item) != 0)
    field.fail(fmt::format("must be items of {} bytes, in base64", sizeof(Item)));
  std::vector<Item> items(bytes->size() / sizeof(Item));
  std::memcpy(items.data(), bytes->data(), bytes->size());
  return items;
}

TerrainFile read_terrain(const io::JsonField& field) {
  constexpr float farthest_m = 1e9;
  TerrainFile terrain{.name = std::string(io::file_name(field["name"].text_or("terrain"))),
                      .positions_m = read_array<glm::vec3>(field["positions"]),
                      .indices = read_array<std::uint32_t>(field["indices"]),
                      .glb = read_array<std::uint8_t>(field["glb"]),
                      .size_m = static_cast<float>(field["size_m"].number(1e-3, 8200))};
  const auto is_near = [](glm::vec3 point) {
    return glm::all(glm::lessThan(glm::abs(point), glm::vec3(farthest_m)));
  };
  if (!std::all_of(terrain.positions_m.begin(), terrain.positions_m.end(), is_near))
    field["positions"].fail("must be finite, and within a million kilometres");
  if (terrain.indices.size() % 3 != 0 ||
      *std::max_element(terrain.indices.begin(), terrain.indices.end()) >= terrain.positions_m.size())
    field["indices"].fail("must be three positions for each triangle");
  try {
    terrain.ground = scene::ground_from_mesh(terrain.positions_m, terrain.indices);
  } catch (const std::invalid_argument& refusal) {
    field.fail(refusal.what());
  }
  if (field["colors"].exists()) {
    const std::vector<std::uint8_t> png = read_array<std::uint8_t>(field["colors"]);
    const io::ImageSize size = io::image_size(png, terrain.name);
    if (std::max(size.width, size.height) > scene::map_side)
      field["colors"].fail("must be at most 2048 pixels on a side");
    terrain.ground.colors = std::make_shared<io::Image>(io::decode_image(png, terrain.name));
  }
  return terrain;
}

void warn_of_strangers(const io::JsonField& object, const io::Json& known, std::string_view name,
                       io::Warnings& warnings) {
  constexpr std::size_t most_warnings = 10;
  for (const std::string& key : object.keys()) {
    if (known.contains(key)) {
      if (known[key].is_object()) warn_of_strangers(object[key], known[key], name, warnings);
    } else if (warnings.size() < most_warnings) {
      io::warn(warnings, name, fmt::format("\"{:.60}\" is not a setting", key));
    }
  }
}

}  // namespace

const NumberSetting& number_setting(float Settings::*member) {
  return *std::find_if(numbers.begin(), numbers.end(),
                       [&](const NumberSetting& number) { return number.member == member; });
}

io::Json json_of(const SettingsFile& file) {
  io::Json json{{"format", format},
                {"version", file.terrain ? 2 : 1},
                {"grass", file.grass},
                {"blades", file.settings.blades}};
  for (const NumberSetting& number : numbers) json[number.key] = decimal(file.settings.*number.member);
  json["scroll_m_s"] = {decimal(file.scroll_m_s.x), decimal(file.scroll_m_s.y)};
  for (const auto& [key, member] : colors) {
    const glm::vec3 color = file.settings.*member;
    json["colors"][key] = {decimal(color.r), decimal(color.g), decimal(color.b)};
  }
  for (const auto& [key, member] : switches) json["optimisations"][key] = file.optimisations.*member;
  for (const auto& [key, member] : map_files) {
    if (const MapFile& map = file.*member; map.values) json[key] = {{"name", map.name}, {"base64", ""}};
  }
  json["shadows"] = file.shadows;
  if (file.view) json["view"] = *file.view;
  if (file.terrain) {
    json["terrain"] = {{"name", file.terrain->name},
                       {"size_m", decimal(file.terrain->size_m)},
                       {"positions", ""},
                       {"indices", ""},
                       {"glb", ""}};
    if (file.terrain->ground.colors) json["terrain"]["colors"] = "";
  }
  return json;
}

std::uint16_t level_of(float value) {
  return static_cast<std::uint16_t>(std::lround(std::clamp(value, 0.0F, 1.0F) * 65535));
}

MapFile map_file(std::string name, scene::Map values) {
  for (float& value : values.pixels) value = static_cast<float>(level_of(value)) / 65535;
  return {std::move(name), std::make_shared<const scene::HeightMap>(std::move(values))};
}

SettingsFile read_settings(io::ByteView file, std::string_view name, MapDecoder decoder,
                           io::Warnings& warnings) {
  const io::Json json = io::parse_json(file, name);
  const io::JsonField root(json, name);
  root.version_of(format, newest_version);

  SettingsFile result;
  Settings& settings = result.settings;
  result.grass = root["grass"].boolean_or(result.grass);
  if (root["blades"].exists()) settings.blades = root["blades"].integer(least_blades, most_blades);
  for (const NumberSetting& number : numbers) {
    if (const io::JsonField field = root[number.key]; field.exists()) {
      settings.*number.member = static_cast<float>(field.number(decimal(number.least), decimal(number.most)));
    }
  }
  read_vector(root["scroll_m_s"], result.scroll_m_s, -most_scroll_m_s, most_scroll_m_s);
  for (const auto& [key, member] : colors)
    read_vector(root["colors"][key], settings.*member, 0, brightest_color);
  for (const auto& [key, member] : switches)
    result.optimisations.*member = root["optimisations"][key].boolean_or(true);
  for (const auto& [key, member] : map_files) {
    if (!root[key].exists()) continue;
    std::optional<io::Bytes> contents = io::decode_base64(root[key]["base64"].text());
    if (!contents || contents->empty()) root[key]["base64"].fail("must be an image file in base64");
    std::string map_name(io::file_name(root[key]["name"].text_or("")));
    if (map_name.empty()) map_name = key;
    result.*member = map_file(map_name, decoder(*contents, map_name));
  }
  result.shadows = root["shadows"].boolean_or(false);
  if (root["terrain"].exists()) result.terrain = read_terrain(root["terrain"]);
  if (const io::JsonField view = root["view"]; view.exists()) {
    result.view.emplace();
    for (const std::string& key : view.keys()) (*result.view)[key] = view[key].text();
  }

  warn_of_strangers(root, json_of(result), name, warnings);
  return result;
}

}  // namespace zoetrope::grass
