// Settings as JSON.
#include "zoetrope/grass/settings_file.hpp"

#include <doctest/doctest.h>

#include "zoetrope/grass/import/maps.hpp"
#include "zoetrope/grass/map_file.hpp"
#include "zoetrope/io/random.hpp"

#include "support/errors.hpp"

using namespace zoetrope;
using namespace zoetrope::grass;

namespace {

SettingsFile read_members(const std::string& members, io::Warnings& warnings) {
  const std::string text = R"({"format": "zoetrope-grass", "version": 1, )" + members + "}";
  return read_settings(io::bytes_of(text), "meadow.json", decode_png_or_raw, warnings);
}

}  // namespace

TEST_CASE("presets and random settings come back exactly") {
  io::Random random(9);
  for (int trial = 0; trial < 60; ++trial) {
    SettingsFile file{.settings = presets()[trial % presets().size()].settings};
    if (trial >= int(presets().size())) {
      file.settings.blades = random.integer(least_blades, most_blades);
      for (const auto member : std::array<float Settings::*, 3>{&Settings::width_m, &Settings::height_m,
                                                                &Settings::wind_heading_deg}) {
        const NumberSetting& range = number_setting(member);
        file.settings.*member = trial % 7 == 0   ? range.least
                                : trial % 7 == 1 ? range.most
                                                 : random.uniform(range.least, range.most);
      }
      file.settings.dry.g = file.scroll_m_s.x = random.uniform();
      file.grass = file.optimisations.thin = trial % 2 == 0;
      MapFile& map = trial % 3 == 0 ? file.height_map : file.density_map;
      scene::Map values(trial, 3);
      for (float& value : values.pixels) value = random.uniform();
      map = map_file(trial % 2 == 0 ? "\"丘\".png" : "hills.r16", values);
    }
    io::Warnings warnings;
    CHECK((read_settings(io::bytes_of(print_settings(file)), "meadow.json", decode_png_or_raw, warnings) ==
           file));
    CHECK(warnings.empty());
  }
}

TEST_CASE("what is left out takes its default, and an unknown key is named") {
  io::Warnings warnings;
  CHECK((read_members(R"("wind": 1, "colors": {"lsuh": [0, 0, 0]})", warnings) ==
         SettingsFile{.settings = {{}, {.wind = 1}}}));
  CHECK(warnings == io::Warnings{"meadow.json: \"lsuh\" is not a setting"});
}

TEST_CASE("a wrong value is refused with its place") {
  io::Warnings warnings;
  const auto refused = [&](const char* members, std::string_view place) {
    test::check_refused([&] { read_members(members, warnings); }, {"meadow.json", place});
  };
  refused(R"("blades": 1e12)", "blades");
  refused(R"("field_m": 0)", "field_m");
  refused(R"("wind": "gale")", "wind");
  refused(R"("colors": {"sun": [1, 1]})", "colors.sun");
  refused(R"("colors": {"dry": [1, -1, 1]})", "colors.dry[1]");
  refused(R"("colors": 3)", "colors");
  refused(R"("optimisations": {"cull": 1})", "optimisations.cull");
  const std::string newer = R"({"format": "zoetrope-grass", "version": 3})";
  test::check_refused([&] { read_settings(io::bytes_of(newer), "new.json", decode_png_or_raw, warnings); },
                      {"new.json", "version"});
}
