// Settings as JSON: the format "zoetrope-grass", which docs/grass.md describes.
#pragma once

#include <string>

#include "zoetrope/grass/settings.hpp"
#include "zoetrope/io/bytes.hpp"
#include "zoetrope/io/error.hpp"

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

/// Gives a map its `values`.
void decode(MapFile& map, MapDecoder decoder);

/// A key that is left out takes its default, and one that is unknown gets a warning. Throws io::Error.
SettingsFile read_settings(io::ByteView file, std::string_view name, MapDecoder decoder,
                           io::Warnings& warnings);

/// Reading the result gives back exactly the same.
std::string print_settings(const SettingsFile& file);

}  // namespace zoetrope::grass
