// What every 3D renderer is asked to draw: a view of an environment at a time. Colours are linear.
#pragma once

#include <glm/vec3.hpp>

#include "zoetrope/gl/program.hpp"
#include "zoetrope/scene/camera.hpp"

namespace zoetrope::scene {

/// Colours are linear. The defaults are a clear day.
struct Lighting {
  glm::vec3 toward_sun{0.42F, 0.76F, 0.50F};  ///< Of unit length.
  glm::vec3 sun{0.82F, 0.76F, 0.66F};
  glm::vec3 from_above{0.36F, 0.42F, 0.52F};  ///< Ambient light on what faces up...
  glm::vec3 from_below{0.20F, 0.20F, 0.15F};  ///< ...and down.
  glm::vec3 zenith{0.13F, 0.33F, 0.75F};
  glm::vec3 horizon{0.68F, 0.78F, 0.86F};  ///< Also the colour of haze.
  float haze_distance = 1e18F;             ///< Where half of a colour has turned to haze.
};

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

class ShadowMap;

/// In `depth` and `shadow`, renderers write depth and leave colour as it is. Only casters draw in `shadow`.
enum class Pass { color, depth, shadow };

struct Frame {
  /// In metres. In a large world, keep its eye near the origin and travel by `origin_m`.
  View view;
  Environment environment;
  double time_s = 0;

  /// The floating origin: the world's x and z at the origin of the view's space.
  glm::dvec2 origin_m{};

  const ShadowMap* shadows = nullptr;
  Pass pass = Pass::color;

  /// In a shadow pass, the view that the shadows are for.
  const View* camera = nullptr;
  /// They are for that view alone, so a caster whose shadow falls outside it may be left out.
  bool for_camera_alone = false;

  /// The same picture, with another floating origin.
  Frame about(glm::dvec2 other_origin_m) const;

  /// Sets the uniforms of shaders/scene/frame.glsl, for a shader of your own. Define SHADOW in it to receive
  /// shadows, and then call this before each draw, since all programs share the texture units.
  void set_uniforms(const gl::Program& program) const;
};

}  // namespace zoetrope::scene
