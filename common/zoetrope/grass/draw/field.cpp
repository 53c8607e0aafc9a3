#include "zoetrope/grass/draw/field.hpp"

#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>

#include "zoetrope/grass/tiles.hpp"
#include "zoetrope/scene/clouds.hpp"
#include "zoetrope/scene/shadow.hpp"

namespace zoetrope::grass {
namespace {

gl::Texture texture_of(gl::Device& device, const Layer& layer, gl::Format format, io::ByteView contents) {
  const gl::Wrap wrap = layer.mirrored ? gl::Wrap::mirror : gl::Wrap::repeat;
  return {device,
          {.width = layer.map.width,
           .height = layer.map.height,
           .format = format,
           .sampling = {gl::Filter::linear, gl::Filter::linear, wrap, wrap},
           .contents = contents}};
}

/// Half floats are the widest that ES 3.0 filters, and have 11 bits. So red holds a height's first 10 and
/// green the rest; blue and alpha hold its change from one texel to the next along x and z.
gl::Texture height_texture(gl::Device& device, const Layer& layer) {
  std::vector<glm::vec4> texels;
  texels.reserve(layer.map.pixels.size());
  for (int y = 0; y < layer.map.height; ++y) {
    for (int x = 0; x < layer.map.width; ++x) {
      const float steps = layer.map.at(x, y) * 1024;
      texels.emplace_back(std::floor(steps), steps - std::floor(steps),
                          512 * (layer.texel(x + 1, y) - layer.texel(x - 1, y)),
                          512 * (layer.texel(x, y + 1) - layer.texel(x, y - 1)));
    }
  }
  return texture_of(device, layer, gl::Format::rgba16f, io::bytes_of(texels));
}

gl::Texture density_texture(gl::Device& device, const Layer& layer) {
  std::vector<std::uint8_t> texels;
  texels.reserve(layer.map.pixels.size());
  for (const float density : layer.map.pixels)
    texels.push_back(static_cast<std::uint8_t>(std::lround(255 * density)));
  return texture_of(device, layer, gl::Format::r8, texels);
}

/// Texture coordinates at the view's origin, and their change over a metre.
glm::vec4 placement(const Layer& layer, glm::dvec2 scroll_m) {
  return {layer.uv_of(scroll_m), 1.0 / layer.size_m};
}

glm::vec3 noise_placement(glm::dvec2 point_m, double cell_m) {
  return {scene::noise_offset(point_m, cell_m), 1 / cell_m};
}

void set_wind(const gl::Program& program, const Settings& settings, const Frame& frame) {
  constexpr double gust_speed_m_s = 4.5;
  constexpr glm::dvec2 gust_size_m{4.5, 11};
  constexpr double sway_rad_s = 2.6;

  // Gusts are noise in the wind's own axes, long across it so that they come as fronts.
  const glm::dvec2 along = along_heading(settings.wind_heading_deg);
  const glm::dvec2 across(-along.y, along.x);
  const glm::dvec2 origin = frame.wind_shift.in_wind_axes(settings.wind_heading_deg, frame.scroll_m) -
                            glm::dvec2(gust_speed_m_s * frame.time_s, 0);
  program.set("u_wind_direction", glm::vec2(along));
  program.set("u_wind", settings.wind);
  program.set("u_gust_axes", glm::vec4(along / gust_size_m.x, across / gust_size_m.y));
  program.set("u_gust_origin", scene::noise_offset(origin / gust_size_m, 1));
  program.set("u_sway_phase", static_cast<float>(std::fmod(sway_rad_s * frame.time_s, 2 * std::numbers::pi)));
}

gl::ProgramOptions sources_of(Shader shader) {
  const char* const color = "grass/color.frag";
  switch (shader) {
    case Shader::classic: return {"grass/classic.vert", color};
    case Shader::blades: return {"grass/tuned.vert", color};
    case Shader::blossoms: return {"grass/flower.vert", color};
    case Shader::plumes: return {"grass/flower.vert", color, {"PLUME"}};
    case Shader::covered_ground: return {"grass/ground.vert", color, {"COVERED"}};
    case Shader::open_ground: return {"grass/ground.vert", "grass/ground.frag"};
    case Shader::mountains: return {"grass/mountains.vert", color};
    case Shader::sky: return {"grass/sky.vert", "grass/sky.frag"};
    case Shader::sun: return {"grass/sun.vert", "grass/sun.frag"};
  }
  return {};
}

}  // namespace

FieldResources::FieldResources(gl::Device& device)
    : device_(device),
      pushes_(device, {.width = PushMap::side, .height = PushMap::side, .sampling = gl::smooth}) {}

Field FieldResources::prepare(const Settings& settings, const Land& land, const Frame& frame) {
  if (land_revision_ != land.revision()) {
    heights_ = height_texture(device_, land.heights(settings));
    densities_ = density_texture(device_, land.densities(settings));
    land_revision_ = land.revision();
  }
  pushed_ = frame.grass && frame.method == Method::tuned && frame.trail != nullptr &&
            frame.trail->marks_at(frame.time_s) > 0;
  if (pushed_) {
    constexpr float ahead_m = 12;
    const glm::vec3 centre =
        frame.view.eye + frame.view.ray_through(frame.view.size_px / 2.0F).direction * ahead_m;
    frame.trail->paint(push_map_, frame.scroll_m + glm::dvec2(centre.x, centre.z), frame.time_s);
    pushes_.write({0, 0, PushMap::side, PushMap::side}, io::bytes_of(push_map_.image.pixels));
  }
  return {settings, land, frame, *this};
}

void FieldResources::set_land(const gl::Program& program, const Field& field) const {
  const glm::dvec2 scroll_m = field.frame.scroll_m;
  const Layer heights = field.land.heights(field.settings);
  program.set("u_heights", heights_);
  program.set("u_height_place", placement(heights, scroll_m));
  program.set("u_height_scale",
              field.settings.relief_m / 1024 * glm::vec2(1, heights.map.width / heights.size_m.x));
  program.set("u_heights_mirrored", heights.mirrored);
  program.set("u_densities", densities_);
  program.set("u_density_place", placement(field.land.densities(field.settings), scroll_m));

  constexpr double push_map_m = PushMap::side * PushMap::texel_m;
  program.set("u_pushes", pushes_);
  program.set("u_pushed", pushed_);
  program.set("u_push_place", glm::vec3((scroll_m - push_map_.corner_m) / push_map_m, 1 / push_map_m));
}

const gl::Program& Field::program(Shader shader) const {
  const FieldResources::Features features{land.has_densities(), frame.shadow != nullptr,
                                          frame.method == Method::tuned && frame.overlay != Overlay::none,
                                          frame.trail != nullptr, !frame.grass};
  auto found = resources.programs_.find({shader, features});
  if (found == resources.programs_.end()) {
    gl::ProgramOptions options = sources_of(shader);
    for (std::size_t i = 0; i < features.size(); ++i) {
      if (features[i]) options.defines.emplace_back(FieldResources::feature_defines[i]);
    }
    found = resources.programs_.emplace(std::pair(shader, features), gl::Program(resources.device_, options))
                .first;
  }
  set_uniforms(found->second);
  return found->second;
}

void Field::set_uniforms(const gl::Program& program) const {
  set_light(program, settings, frame);
  set_wind(program, settings, frame);
  resources.set_land(program, *this);
  if (frame.shadow != nullptr) frame.shadow->set_uniforms(program);

  program.set("u_seed", frame.seed);
  program.set("u_tile_size", tile_m);
  program.set("u_detail_eye", frame.chooser().eye);
  program.set("u_patch_place", noise_placement(frame.scroll_m, 7));
  program.set("u_region_place", noise_placement(frame.scroll_m, 47));
  program.set("u_grain_origin", scene::noise_offset(frame.scroll_m, 1));
  program.set("u_blade_size", glm::vec2(settings.width_m, settings.height_m));
  program.set("u_lush", settings.lush);
  program.set("u_dry", settings.dry);
  program.set("u_reach", reach_m());
  program.set("u_overlay", static_cast<int>(frame.overlay));
}

float Field::reach_m() const {
  return frame.method == Method::tuned ? reach_of(settings) : settings.field_m / 2;
}

}  // namespace zoetrope::grass
