// zoetrope-grass. demo.cpp moves and draws, opening.cpp and saving.cpp read and write files, options.cpp
// declares the settings, and panel.cpp lays them out.
#pragma once

#include "zoetrope/app/demo.hpp"
#include "zoetrope/grass/import/maps.hpp"
#include "zoetrope/grass/settings_file.hpp"

#include "stage.hpp"
#include "walker.hpp"

namespace zoetrope::grass {

class GrassDemo final : public app::Demo {
 public:
  static const app::DemoInfo info;

  explicit GrassDemo(app::Shell& shell);

  void open(const io::Inputs& inputs) override;
  void follow_options(bool is_new_step) override;
  void update(const app::Frame& frame) override;
  void draw(const app::Frame& frame) override;
  void panel() override;
  void overlay() override;
  void release_gpu() override { stage_.reset(); }
  bool on_event(const app::Event& event) override;
  std::string subject() const override;
  app::Workload workload() const override;
  Link link() const override;
  void describe(io::Json& state) const override;

 private:
  enum class Diagram { none, blade, wind };

  /// The height map or the density map.
  struct MapSlot {
    MapFile SettingsFile::*file;
    std::string asked{};    ///< By its option, for the inputs that are opening.
    std::string address{};  ///< That, for as long as the map is shown.
  };

  void declare_options(app::Options& options);
  void declare_meadow(app::Options& options);
  void declare_inspection(app::Options& options);
  void choose_preset(std::size_t index);
  Settings with_preset(std::size_t index) const;
  void adopt(SettingsFile file);
  void replace_map(MapSlot& slot, MapFile map);
  void read_loose_maps(const io::FileSource& files, std::span<const std::string> pictures,
                       std::array<MapFile, 2>& maps, io::Warnings& warnings) const;
  void adopt_mesh(std::unique_ptr<TerrainMesh> mesh);
  void suit_settings_to_mesh();
  io::Bytes saved_settings() const;
  io::Bytes saved_project() const;
  void adopt_view(const std::map<std::string, std::string>& view, const std::string& path);
  void resize_mesh();

  void freeze(bool frozen);
  void push_with_pointer(const app::Frame& frame);

  void meadow_controls();
  void inspection_controls();
  void plant_controls();
  void light_controls();
  void land_controls();
  void mesh_controls();
  void map_controls(MapSlot& slot, const char* open_label, const char* remove_label);

  app::Shell& shell_;

  bool started_ = false;
  std::size_t preset_ = 0;  ///< The last one chosen.
  SettingsFile file_;
  std::array<MapSlot, 2> maps_{{{&SettingsFile::height_map}, {&SettingsFile::density_map}}};
  /// The maps that no option names all came from the last inputs, so a link needs those.
  bool maps_are_inputs_ = false;
  std::unique_ptr<TerrainMesh> mesh_;  ///< Takes the place of the hills or the height map.
  std::string mesh_address_;           ///< As --terrain gave it, for as long as that mesh is shown.
  float mesh_size_m_ = 0;
  struct {
    std::string address;
    float size_m = 0;
  } asked_mesh_;  ///< By the options, for the inputs that are opening.

  Walker walker_;
  scene::WindShift wind_shift_;
  std::optional<float> drawn_heading_deg_;
  float load_ = 1;
  bool frozen_ = false;
  scene::Orbit frozen_orbit_ = Walker::home_orbit();
  Overlay overlay_ = Overlay::none;
  Diagram diagram_ = Diagram::none;
  float apart_ = 0;  ///< How far the blade diagram's triangles are pulled apart.

  Trail trail_;
  glm::vec2 pointer_px_{};
  float pointer_left_s_ = 0;  ///< How much longer a pointer that rests goes on pushing.
  std::optional<glm::dvec2> last_push_m_;

  app::Frame frame_;
  scene::View view_;
  std::optional<Stage> stage_;
  Drawn drawn_;
};

}  // namespace zoetrope::grass
