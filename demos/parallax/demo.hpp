// zoetrope-parallax. demo.cpp opens, moves and draws; panel.cpp has the controls.
#pragma once

#include "zoetrope/app/demo.hpp"
#include "zoetrope/tiles/map.hpp"
#include "zoetrope/tiles/xray.hpp"

#include "camera.hpp"
#include "world.hpp"

namespace zoetrope::parallax {

class ParallaxDemo final : public app::Demo {
 public:
  static const app::DemoInfo info;

  explicit ParallaxDemo(app::Shell& shell);

  void open(const io::Inputs& inputs) override;
  void update(const app::Frame& frame) override;
  void draw(const app::Frame& frame) override;
  void panel() override;
  void release_gpu() override;
  bool on_event(const app::Event& event) override;
  void describe(io::Json& state) const override;

 private:
  enum class BuiltIn { meadow, islands };

  void declare_options(app::Options& options);
  void open_built_in(BuiltIn which);
  void open_map(const io::Inputs& maps, const std::string& path);
  void fit_art(glm::ivec2 size_px);
  void arrive(const app::Frame& frame);
  void go_home();
  void jump_far();
  io::Bytes export_map();
  tiles::Method method() const;
  double least_zoom() const;

  void scene_controls();
  void scroll_controls();
  void inspection_controls();
  void layer_controls();

  app::Shell& shell_;

  // What the options ask of the first world.
  std::optional<glm::dvec2> first_centre_;
  std::optional<glm::dvec2> first_drift_;
  std::optional<double> first_zoom_;

  BuiltIn built_in_ = BuiltIn::meadow;
  int eighths_ = 0;       ///< The scale that the built-in art was made at.
  io::Inputs maps_;       ///< The maps among the last inputs.
  std::string map_path_;  ///< Empty unless a map is shown.
  std::unique_ptr<World> world_;
  bool shows_built_in_ = false;
  bool arriving_ = false;  ///< The camera has yet to be set for this world.

  Camera camera_;
  tiles::View view_;
  bool no_snap_ = false;
  bool smooth_ = false;
  bool skip_hidden_ = true;
  bool overdraw_ = false;
  bool xray_ = false;
  double pull_back_ = 1;
  std::size_t xray_layer_ = 0;

  std::unique_ptr<tiles::Renderer> renderer_;
  tiles::Method renderer_method_ = tiles::Method::tuned;
  std::optional<tiles::XRay> overlay_;
};

}  // namespace zoetrope::parallax
