// The grass demo's options, each with its control.
#include <cmath>

#include <fmt/format.h>

#include "zoetrope/grass/import/maps.hpp"
#include "zoetrope/io/write.hpp"

#include "demo.hpp"

namespace zoetrope::grass {
namespace {

struct NumberOption {
  const char* spec;
  float Settings::*member;
  const char* help;
  const char* label;
  const char* format = "%.2f";
  bool logarithmic = false;
};

constexpr NumberOption number_options[] = {
    {"--height METRES", &Settings::height_m, "Of a blade", "Height", "%.2f m"},
    {"--width METRES", &Settings::width_m, "Of a blade", "Width", "%.3f m", true},
    {"--clumping SHARE", &Settings::clumping, "From an even lawn at 0 to tufts at 1", "Clumping"},
    {"--flowers SHARE", &Settings::flowers, "From none at 0 to many at 1", "Flowers"},
    {"--plumes SHARE", &Settings::plumes, "From none at 0 to many at 1", "Plumes"},
    {"--ground-color SHARE", &Settings::ground_color, "How far blades take a terrain mesh's colours",
     "Colour from the mesh"},
    {"--wind SHARE", &Settings::wind, "From calm at 0 to a gale at 1", "Wind"},
    {"--wind-heading DEGREES", &Settings::wind_heading_deg, "0 is along -z, and 90 along +x", "Wind heading",
     "%.0f°"},
    {"--clouds SHARE", &Settings::cloud_cover, "From clear at 0 to overcast at 1", "Clouds"},
    {"--sun-height DEGREES", &Settings::sun_elevation_deg, "Above the horizon", "Sun height", "%.0f°"},
    {"--sun-heading DEGREES", &Settings::sun_heading_deg, "0 is along -z, and 90 along +x", "Sun heading",
     "%.0f°"},
    {"--visibility METRES", &Settings::haze_m, "Where half of a colour is haze", "Visibility", "%.0f m",
     true},
    {"--field-size METRES", &Settings::field_m, "The side of the square that --blades stand on", "Field size",
     "%.0f m"},
    {"--relief METRES", &Settings::relief_m, "From the lowest ground to the highest", "Relief", "%.0f m"},
    {"--map-size METRES", &Settings::map_size_m, "The longer side of a map", "Map size", "%.0f m", true},
    {"--slope-limit DEGREES", &Settings::slope_limit_deg, "Steeper ground is bare", "Slope limit", "%.0f°"},
    {"--range METRES", &Settings::range_m, "How far blades reach; 0 chooses by the camera", "Range",
     "%.0f m"},
};

struct ColorOption {
  const char* spec;
  glm::vec3 Settings::*member;
  const char* help;
  const char* label = nullptr;
};

constexpr ColorOption color_options[] = {
    {"--lush-color R,G,B", &Settings::lush, "Of lush grass, linear like the next", "Lush"},
    {"--dry-color R,G,B", &Settings::dry, "Of dry grass", "Dry"},
    {"--petal-color R,G,B", &Settings::petal, "Of flowers", "Petals"},
    {"--sky-color R,G,B", &Settings::zenith, "Of the sky overhead", "Sky"},
    {"--horizon-color R,G,B", &Settings::horizon, "Of the horizon and the haze", "Horizon"},
    {"--sun-color R,G,B", &Settings::sun, "Of sunlight"},
    {"--ambient-color R,G,B", &Settings::ambient, "Of the light in shade"},
};

}  // namespace

void GrassDemo::declare_options(app::Options& options) {
  std::vector<std::string> preset_names;
  for (const Preset& preset : presets()) preset_names.emplace_back(preset.name);
  options.choice("--preset golden|spring|pampas|storm", preset_, preset_names, "Plants, weather and light");
  declare_meadow(options);
  const auto declare_file = [&](const char* spec, std::string& asked, const std::string& shown,
                                const char* help) {
    options.text(spec, asked, help).of_input().printed_as([&shown] { return shown; });
  };
  declare_file("--height-map FILE", maps_[0].asked, maps_[0].address,
               "The land: black is low and white is high");
  declare_file("--density-map FILE", maps_[1].asked, maps_[1].address,
               "Where grass grows: black is bare and white is full");
  declare_file("--terrain FILE", asked_mesh_.address, mesh_address_,
               "A glTF mesh to grow on, in place of the hills");
  options
      .number("--terrain-size METRES", asked_mesh_.size_m, 0, 8192,
              "Its longer side; 0 takes its units for metres")
      .of_input()
      .printed_as([this] { return fmt::to_string(mesh_size_m_); });

  walker_.declare(options);
  declare_inspection(options);
  options.output("--save-settings OUT.json", "Write the settings, with the maps and the terrain in them",
                 {.is_document = true,
                  .write = [this](const std::string& path) { io::write_file(path, saved_settings()); }});
}

/// What a settings file holds. A link has those that differ from the preset, or all if it also names a file.
void GrassDemo::declare_meadow(app::Options& options) {
  Settings& settings = file_.settings;
  const auto unless_from_file = [this](const std::string& usual) {
    return maps_are_inputs_ || mesh_ ? "" : usual;
  };
  options
      .number("--blades N", settings.blades, least_blades, most_blades,
              "Blades on each square of the field's size")
      .shown_as({.label = "Blades",
                 .hint = "On each square of the field's size. Near the camera both modes draw all of them.",
                 .logarithmic = true,
                 .range = {{10'000, most_blades}}});
  for (const NumberOption& number : number_options) {
    const NumberSetting& range = number_setting(number.member);
    options.number(number.spec, settings.*number.member, range.least, range.most, number.help)
        .shown_as({.label = number.label, .format = number.format, .logarithmic = number.logarithmic})
        .usually([=, this] {
          return unless_from_file(fmt::to_string(presets()[preset_].settings.*number.member));
        });
  }
  for (const ColorOption& color : color_options) {
    options.color(color.spec, settings.*color.member, brightest_color, color.help)
        .shown_as({color.label})
        .usually([=, this] {
          const glm::vec3 usual = presets()[preset_].settings.*color.member;
          return unless_from_file(fmt::format("{},{},{}", usual.r, usual.g, usual.b));
        });
  }

  const auto parse_scroll = [this](const std::string& text) {
    const std::vector<double> numbers = app::Options::parse_numbers(text, 2);
    if (std::hypot(numbers[0], numbers[1]) > most_scroll_m_s) {
      throw app::UsageError(fmt::format("expected a speed of up to {}", most_scroll_m_s));
    }
    file_.scroll_m_s = {numbers[0], numbers[1]};
  };
  options.custom("--scroll X,Z", "The camera's speed, in metres a second", parse_scroll,
                 [this] { return fmt::format("{},{}", file_.scroll_m_s.x, file_.scroll_m_s.y); });
  options.flag("--shadows", file_.shadows, "Let the land cast shadows").shown_as({"Shadows of the land"});
  options.flag("--no-grass", file_.grass, "Draw only the land and the sky").shown_as({"Grass"});

  Optimisations& use = file_.optimisations;
  options.flag("--no-culling", use.cull, "tuned: draw the tiles that are out of view too")
      .shown_as({"Cull tiles", "Skips the tiles that are out of view."});
  options.flag("--no-thinning", use.thin, "tuned: draw every blade however far")
      .shown_as({"Thin with distance", "Draws fewer, wider blades far away."});
  options.flag("--no-simplifying", use.simplify, "tuned: give far blades all their triangles")
      .shown_as({"LODs", "Gives far blades fewer triangles."});
  options.flag("--no-batching", use.batch, "tuned: draw one blade with each instance")
      .shown_as({"Batch blades", "Draws many blades with each instance instead of one."});
  options.flag("--no-sorting", use.sort, "tuned: draw tiles in any order")
      .shown_as({"Near tiles first", "Lets the depth test skip what is hidden."});
}

void GrassDemo::declare_inspection(app::Options& options) {
  options
      .choice("--overlay none|tiles|levels|mask", overlay_, {"none", "tiles", "levels", "mask"},
              "What tuned colours the blades by")
      .shown_as({.label = "Colour by", .captions = {"Light", "Tile", "LOD", "Coverage"}});
  options
      .choice("--diagram NAME", diagram_, {"none", "blade", "wind"},
              "Draw one blade large: its triangles, or what wind does")
      .shown_as({.label = "Diagram", .captions = {"None", "One blade", "Shear and bend"}});
  options.number("--apart SHARE", apart_, 0, 1, "Pull the diagram's triangles apart")
      .shown_as({"Pull apart"});
  options.flag("--freeze-culling", frozen_, "Cull for --frozen-orbit, wherever --orbit is")
      .shown_as(
          {"Freeze culling", "Keeps the tiles and LODs of this view. Zoom out to see them from outside."});
  options
      .custom(
          "--frozen-orbit YAW,PITCH,DISTANCE", "The camera to cull for (default: the first one)",
          [this](const std::string& text) { app::parse_orbit(text, frozen_orbit_); },
          [this] { return app::print_orbit(frozen_orbit_); })
      .linked_if([this] { return frozen_; });

  const auto parse_shift = [this](const std::string& text) {
    const std::vector<double> numbers = app::Options::parse_numbers(text, 4);
    wind_shift_ = {{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
  };
  const auto print_shift = [&shift = wind_shift_] {
    return fmt::format("{:.3f},{:.3f},{:.3f},{:.3f}", shift.gusts_m.x, shift.gusts_m.y, shift.clouds_s.x,
                       shift.clouds_s.y);
  };
  options
      .custom("--wind-shift A,B,C,D", "Where turning the wind has left the gusts and the clouds", parse_shift,
              print_shift)
      .linked_if([this] { return shell_.clock().paused; });
}

}  // namespace zoetrope::grass
