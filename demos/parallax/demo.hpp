// zoetrope-parallax. demo.cpp opens, moves and draws; apart.cpp pulls the layers apart; options.cpp declares
// the settings, and panel.cpp lays them out.
#pragma once

#include "zoetrope/app/input/scroll_controls.hpp"
#include "zoetrope/tiles/draw/area_renderer.hpp"

#include "inspector.hpp"
#include "named_layers.hpp"
#include "world.hpp"
#include "xray.hpp"

namespace zoetrope::parallax {

class ParallaxDemo final : public app::Demo {
 public:
  static const app::DemoInfo info;

  explicit ParallaxDemo(app::Shell& shell);

  void open(const io::Inputs& inputs) override;
  void follow_options(bool is_new_step) override;
  void update(const app::Frame& frame) override;
  void draw(const app::Frame& frame) override;
  void panel() override;
  void overlay() override;
  void release_gpu() override;
  bool on_event(const app::Event& event) override;
  bool may_use(const std::string& path) const override;
  std::string subject() const override;
  app::Workload workload() const override;
  void describe(io::Json& state) const override;

 private:
  enum class BuiltIn { meadow, islands };

  struct LayerSetting {
    bool visible = true;
    glm::dvec2 speed{1, 1};
    glm::dvec2 shift{0, 0};  ///< In the units of --camera.
  };

  /// What the options ask of the world that is opening.
  struct Asked {
    std::string map;
    std::string level;
    std::optional<glm::dvec2> centre;
    std::optional<glm::dvec2> drift;
    std::optional<double> zoom;
    int xray_layer = -1;
    std::map<std::size_t, LayerSetting> layers;
  };

  /// Where one layer is drawn while they are apart, from the top left.
  struct Pane {
    glm::ivec2 corner_px;
    glm::ivec2 size_px;
  };

  void declare_options(app::Options& options);
  void declare_layer_options(app::Options& options);
  void export_map(double seconds, const std::function<void(io::Bytes)>& done);

  std::vector<std::string> candidates(const io::Inputs& maps) const;
  void open_map(const std::string& path, const std::string& level);
  void fit_art(glm::ivec2 size_px);
  void arrive();
  void set_up_layers();
  void shift_layer(std::size_t index, glm::dvec2 units);
  void go_home();
  void fit_map();
  void jump_far();
  tiles::Method method() const;
  double least_zoom() const;
  double fitting_zoom() const;

  void for_each_map(const std::function<void(const tiles::Map&, const tiles::View&)>& visit) const;
  void draw_maps(const tiles::DrawOptions& options);

  bool is_apart() const { return apart_ > 0 && world_ && !world_->maps && pull_back_ == 1; }
  Pane pane_of(std::size_t layer) const;
  void draw_apart(tiles::DrawOptions options);
  void label_panes() const;

  void label_position() const;
  void scene_controls();
  void level_controls();
  void object_controls();
  void scroll_controls();
  void inspection_controls();
  void layer_controls();
  void world_layer_controls();

  app::Shell& shell_;

  Asked asked_;
  BuiltIn built_in_ = BuiltIn::meadow;
  int eighths_ = 0;                  ///< The scale that the built-in art was made at.
  io::Inputs maps_;                  ///< The maps among the last inputs. A world goes on reading their files.
  std::string map_path_;             ///< Empty unless a map is shown.
  std::vector<std::string> levels_;  ///< What --level may choose.
  NamedLayers named_layers_;
  std::unique_ptr<World> world_;
  std::vector<LayerSetting> own_layers_;  ///< As the world came.
  std::vector<glm::dvec2> layer_shifts_;  ///< What has kept each layer in place while its speed was changed.
  /// Where each of the editor's layers starts among the scene's, and then where the last one ends.
  std::vector<std::size_t> layer_starts_{0};
  bool shows_built_in_ = false;
  bool arriving_ = false;  ///< The camera has yet to be set for this world.

  app::Frame frame_;  ///< Less what the bottom sheet hides.
  app::ScrollControls camera_;
  tiles::View view_;
  bool snap_ = true;
  bool smooth_ = false;
  bool skip_hidden_ = true;
  bool overdraw_ = false;
  bool xray_ = false;
  bool shapes_ = false;
  bool shows_position_ = false;
  bool mipmaps_ = true;
  float apart_ = 0;
  float dragged_px_ = 0;                          ///< Since the pointer went down.
  std::optional<std::vector<Finding>> findings_;  ///< Of the last click.
  double pull_back_ = 1;
  int xray_layer_ = 0;

  std::optional<tiles::TileMap> tile_map_;
  io::Warnings map_warnings_;  ///< Of a world's maps, as they are loaded.
  std::optional<tiles::WorldRenderer> world_renderer_;
  tiles::Method renderer_method_ = tiles::Method::tuned;
  std::optional<tiles::XRay> overlay_;
  std::optional<tiles::AreaRenderer> exporter_;
};

}  // namespace zoetrope::parallax
