// The sun, sky, haze, clouds and wind that everything in a scene shares. Colours are linear.
#pragma once

#include "zoetrope/scene/light.hpp"

namespace zoetrope::scene {

/// A heading is in degrees about the vertical: 0 points along -z, and 90 along +x.
glm::vec2 along_heading(float heading_deg);

/// For Lighting::toward_sun.
glm::vec3 toward_sky(float heading_deg, float elevation_deg);

/// Gusts and clouds are placed by the wind's heading times the time, so a change of heading would send them
/// racing. This makes up for it.
struct WindShift {
  glm::dvec2 gusts_m{};   ///< Along the wind and across it.
  glm::dvec2 clouds_s{};  ///< Seconds of travel along x and z.

  /// Keeps both where they are at this place and time, while the heading changes.
  void turn(float from_deg, float to_deg, glm::dvec2 origin_m, double time_s);

  /// A point of the world in the wind's own axes.
  glm::dvec2 in_wind_axes(float heading_deg, glm::dvec2 point_m) const;

  glm::dvec2 cloud_travel_s(float heading_deg, double time_s) const;
};

struct Wind {
  float strength = 0.5F;  ///< From calm at 0 to a gale at 1.
  float heading_deg = 110;
  WindShift shift;
};

struct Clouds {
  float cover = 0;         ///< From no cloud shadow at 0 to overcast at 1.
  float darkness = 0.68F;  ///< The share of sunlight that a cloud stops.
  float size_m = 36;
};

/// `display` is tone mapped and encoded as sRGB. `linear` is neither, and may exceed 1.
enum class ColorSpace { display, linear };

/// The defaults are a clear day without haze.
struct Environment {
  Lighting lighting;
  Clouds clouds;
  Wind wind;
  bool night = false;  ///< The sky shows stars and a moon in place of the sun.
  glm::vec3 toward_moon{0, 0.3F, -0.954F};
  float exposure = 1;
  ColorSpace output = ColorSpace::display;
};

/// A low, warm sun ahead of a camera that looks along -z, with clouds and haze.
Environment golden_hour();

}  // namespace zoetrope::scene
