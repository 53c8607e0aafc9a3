// The creature in its meadow: light, shadow, parted grass and onion skin.
#pragma once

#include "zoetrope/anim/model.hpp"
#include "zoetrope/grass/blades.hpp"
#include "zoetrope/rig/creature.hpp"
#include "zoetrope/scene/shadow_map.hpp"
#include "zoetrope/scene/sky.hpp"

#include "studio.hpp"

namespace zoetrope::rig::demo {

/// What to draw.
struct Subject {
  const Studio& studio;
  const Posture& posture;
  std::span<const glm::mat4> world;
  scene::View view;  ///< In metres, counted from `origin_m`.
  float scale = 1;   ///< Metres in one of the rig's units.
  glm::mat4 placement{1};
  glm::dvec2 origin_m{};
  const scene::Ground* hills = nullptr;  ///< While it is steered. Otherwise the ground is level.
  double time_s = 0;
  int selected = none;
  int hovered = none;
  bool grass = true;
  bool onion_skin = false;
  float load = 1;  ///< As in app::Frame.
};

class Stage {
 public:
  explicit Stage(app::Shell& shell);

  void draw(const Subject& subject);

  /// It has this rig's parts and pictures, and may have earlier clips.
  Creature& creature(const Rig& rig);
  Method method() const { return shell_.mode() == app::Mode::classic ? Method::classic : Method::tuned; }

  /// Another rig is open, or the same one has leapt to another time.
  void forget_trail() { trodden_s_.reset(); }
  void release_gpu() { gpu_.reset(); }
  int blades() const { return meadow_.blades; }

 private:
  struct Gpu {
    explicit Gpu(gl::Device& device)
        : terrain(device), blades(device), sky(device), shadows(device, {.side_px = 384, .cascades = 1}) {}

    scene::Terrain terrain;
    grass::Blades blades;
    scene::Sky sky;
    scene::ShadowMap shadows;
    std::optional<Creature> creature;
  };

  void tread(const Subject& subject);
  void push_grass(const Subject& subject, std::span<const glm::mat4> world, glm::dvec2 origin_m,
                  double time_s);
  void draw_onion_skin(const Subject& subject, const scene::Frame& frame);

  app::Shell& shell_;
  grass::Settings meadow_;
  scene::Ground level_;
  grass::Trail trail_;
  std::optional<double> trodden_s_;

  Posture other_;
  std::vector<glm::mat4> other_world_;
  std::optional<Gpu> gpu_;
};

}  // namespace zoetrope::rig::demo
