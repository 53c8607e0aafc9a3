// Everything that shapes and colours a meadow, as plain data. Colours are linear.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include <glm/vec3.hpp>

#include "zoetrope/scene/frame.hpp"
#include "zoetrope/scene/ground.hpp"

namespace zoetrope::grass {

/// The grass and flowers themselves, which is all that Blades reads.
struct Plants {
  // The field: `blades` stand on each square of side `field_m`.
  int blades = 250'000;
  float field_m = 50;
  float height_m = 0.85F;
  float width_m = 0.024F;
  float clumping = 0.7F;  ///< From an even lawn at 0 to tufts at 1.
  float flowers = 0.3F;   ///< From none at 0 to many at 1, like `plumes`.
  float plumes = 0.3F;

  // Their colours.
  glm::vec3 lush{0.05F, 0.18F, 0.035F};
  glm::vec3 dry{0.26F, 0.31F, 0.07F};
  glm::vec3 petal{0.95F, 0.90F, 0.78F};
  /// How far blades take scene::Ground::colors in place of `lush` and `dry`, from 0 to 1.
  float ground_color = 0;

  float range_m = 0;  ///< How far from the camera they grow; 0 chooses by its height and its lens.

  float blades_per_m2() const { return static_cast<float>(blades) / (field_m * field_m); }
  bool operator==(const Plants&) const = default;
};

struct Weather {
  // The air.
  float wind = 0.5F;  ///< From calm at 0 to a gale at 1.
  float wind_heading_deg = 110;
  float cloud_cover = 0.38F;

  // The light.
  float sun_heading_deg = 17;
  float sun_elevation_deg = 10;
  float haze_m = 520;  ///< Where half of a colour has turned to haze.
  glm::vec3 sun{2.25F, 1.45F, 0.56F};
  glm::vec3 ambient{0.38F, 0.53F, 0.64F};
  glm::vec3 zenith{0.045F, 0.2F, 0.44F};
  glm::vec3 horizon{0.62F, 0.6F, 0.46F};

  bool operator==(const Weather&) const = default;
};

struct Land {
  float relief_m = 48;         ///< From the lowest ground to the highest; 0 makes it level, at height 0.
  float map_size_m = 256;      ///< The longer side of a height map or a density map.
  float slope_limit_deg = 90;  ///< Steeper ground is bare.

  bool operator==(const Land&) const = default;
};

/// A whole meadow.
struct Settings : Plants, Weather, Land {
  /// Its light and wind, for the scene::Frame.
  scene::Environment environment() const;

  bool operator==(const Settings&) const = default;
};

struct Preset {
  const char* name;  ///< One lower-case word.
  const char* title;
  Settings settings;
};

/// The first has the default settings.
std::span<const Preset> presets();

/// What makes `tuned` fast. Each can be turned off to see what it buys.
struct Optimisations {
  bool cull = true;      ///< Skip tiles that are out of view.
  bool thin = true;      ///< Fewer, wider blades with distance.
  bool simplify = true;  ///< LODs: fewer segments with distance.
  bool batch = true;     ///< Several blades to an instance.
  bool sort = true;      ///< Near tiles first, so that hidden pixels fail the depth test.

  bool operator==(const Optimisations&) const = default;
};

/// A height map or a density map. Without one, both parts are empty.
struct MapFile {
  std::string name;
  std::shared_ptr<const scene::HeightMap> values{};  ///< From 0 to 1, centred on the origin.

  bool operator==(const MapFile& other) const {
    return name == other.name &&
           (values == other.values || (values && other.values && values->values == other.values->values));
  }
};

/// A mesh that takes the place of the hills or the height map.
struct TerrainFile {
  std::string name;
  std::vector<glm::vec3> positions_m;
  std::vector<std::uint32_t> indices;
  scene::Ground ground;  ///< Made from those.
  /// The mesh with its materials, for drawing, as a .glb whose longer side is to be scaled to `size_m`.
  std::vector<std::uint8_t> glb{};
  float size_m = 0;

  bool operator==(const TerrainFile& other) const {
    return name == other.name && positions_m == other.positions_m && indices == other.indices &&
           glb == other.glb && size_m == other.size_m;
  }
};

/// What a file of settings holds. docs/grass.md describes the format.
struct SettingsFile {
  Settings settings;
  Optimisations optimisations;
  bool grass = true;
  glm::vec2 scroll_m_s{0, -0.6F};  ///< Along x and z.
  MapFile height_map;
  MapFile density_map;
  std::optional<TerrainFile> terrain{};
  bool shadows = false;  ///< Of the land.
  /// The demo's options for its camera and its clock, by name. A game has its own.
  std::optional<std::map<std::string, std::string>> view{};

  /// The land of the terrain or the maps. Without either, it is rolling hills.
  scene::Ground ground() const;

  bool operator==(const SettingsFile&) const = default;
};

}  // namespace zoetrope::grass
