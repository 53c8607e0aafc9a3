// zoetrope-grass. demo.cpp opens, moves and draws; panel.cpp has the controls.
#pragma once

#include "zoetrope/app/demo.hpp"
#include "zoetrope/grass/meadow.hpp"
#include "zoetrope/grass/settings_file.hpp"

#include "walker.hpp"

namespace zoetrope::grass {

class GrassDemo final : public app::Demo {
 public:
  static const app::DemoInfo info;

  explicit GrassDemo(app::Shell& shell);

  void open(const io::Inputs& inputs) override;
  void update(const app::Frame& frame) override;
  void draw(const app::Frame& frame) override;
  void panel() override;
  void release_gpu() override { meadow_.reset(); }
  bool on_event(const app::Event& event) override;
  Load load() override { return {&file_.settings.blades, Settings().blades, "--blades", "blades"}; }
  void describe(io::Json& state) const override;

 private:
  enum class MapKind { heights, densities };

  void declare_options(app::Options& options);
  void start(const SettingsFile& asked, const io::FileSource& source);
  void choose_preset(std::size_t index);
  Settings with_preset(std::size_t index) const;
  void open_map(MapKind kind, const io::FileSource& source, const std::string& path);
  void set_map(MapKind kind, Map map, std::string_view path);
  void freeze(bool frozen);
  void push_with_pointer(const app::Frame& frame);

  void meadow_controls();
  void inspection_controls();
  void plant_controls();
  void light_controls();
  void land_controls();
  void map_controls(MapKind kind, const char* open_label, const char* remove_label);

  app::Shell& shell_;

  // What the options ask of the start.
  std::array<std::string, 2> first_maps_;  ///< By MapKind.
  bool no_grass_ = false;
  bool first_frozen_ = false;
  bool started_ = false;

  std::size_t preset_ = 0;  ///< The last one chosen.
  SettingsFile file_;
  Land land_;
  std::array<std::string, 2> map_names_;  ///< By MapKind; empty without a map.
  Walker walker_;
  std::optional<scene::Orbit> frozen_orbit_;
  Overlay overlay_ = Overlay::none;

  Trail trail_;
  glm::vec2 pointer_px_{};
  float pointer_left_s_ = 0;  ///< How much longer a pointer that rests goes on pushing.
  std::optional<glm::dvec2> last_push_m_;

  scene::View view_;
  std::optional<Meadow> meadow_;
  Drawn drawn_;
};

}  // namespace zoetrope::grass
