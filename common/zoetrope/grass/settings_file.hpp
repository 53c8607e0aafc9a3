// Settings as JSON: the format "zoetrope-grass", which docs/grass.md describes.
#pragma once

#include <array>
#include <string>

#include "zoetrope/grass/settings.hpp"
#include "zoetrope/io/bytes.hpp"
#include "zoetrope/io/error.hpp"
#include "zoetrope/io/text/json_fwd.hpp"

namespace zoetrope::grass {

inline constexpr int least_blades = 1'000;
inline constexpr int most_blades = 5'000'000;
inline constexpr float most_scroll_m_s = 100;
inline constexpr float brightest_color = 16;

/// A number of Settings, with its key and the values that it may take.
struct NumberSetting {
  const char* key;
  float Settings::*member;
  float least;
  float most;
};

const NumberSetting& number_setting(float Settings::*member);

/// Throws io::Error.
using MapDecoder = scene::Map (*)(io::ByteView file, std::string_view name);

inline constexpr std::array<std::pair<const char*, MapFile SettingsFile::*>, 2> map_files{
    {{"height_map", &SettingsFile::height_map}, {"density_map", &SettingsFile::density_map}}};

/// A map has 16 bits for each value.
std::uint16_t level_of(float value);
MapFile map_file(std::string name, scene::Map values);

/// All but the maps' pixels and the terrain's mesh.
io::Json json_of(const SettingsFile& file);

/// A key that is left out takes its default, and one that is unknown gets a warning. Throws io::Error.
SettingsFile read_settings(io::ByteView file, std::string_view name, MapDecoder decoder,
                           io::Warnings& warnings);

}  // namespace zoetrope::grass
