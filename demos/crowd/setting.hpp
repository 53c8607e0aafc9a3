// What surrounds the crowd: light, sky, ground, shadows and scenery.
#pragma once

#include "zoetrope/scene/backdrop.hpp"
#include "zoetrope/vat/skinned_renderer.hpp"

namespace zoetrope::crowd {

struct Weather {
  scene::Lighting lighting;
  scene::BackdropLook look;

  /// For the bats. `reach` is the crowd's radius, which the haze keeps clear of.
  static Weather dusk(float reach);

  /// For a model `size` across, in any units.
  static Weather day(float size, float ground_y, float reach);
};

class Setting {
 public:
  /// `scenery` may be null; otherwise it must outlive this.
  Setting(gl::Device& device, const anim::Model* scenery) : backdrop_(device), shadow_(device) {
    if (scenery != nullptr) scenery_.emplace(device, *scenery);
  }

  /// Call before the main pass, which a tile-based GPU would otherwise have to store and load again. Shadows
  /// cover `radius` round `centre`; 0 leaves them out.
  template <class DrawCrowd>
  void draw_shadows(const vat::Shot& shot, glm::vec3 centre, float radius, DrawCrowd draw_crowd) {
    has_shadows_ = radius > 0;
    if (!has_shadows_) return;
    shadow_.render(shot.lighting, centre, radius, [&](const scene::View& view) {
      draw_scenery({view, shot.lighting, shot.time_s});
      draw_crowd({view, shot.lighting, shot.time_s});
    });
  }

  void draw_scenery(const vat::Shot& shot) {
    const vat::Character in_place;
    if (scenery_) scenery_->draw(shot, {&in_place, 1});
  }

  void draw_backdrop(const vat::Shot& shot, const scene::BackdropLook& look) {
    backdrop_.draw(shot.view, shot.lighting, look, has_shadows_ ? &shadow_ : nullptr);
  }

 private:
  scene::Backdrop backdrop_;
  scene::GroundShadow shadow_;
  bool has_shadows_ = false;
  std::optional<vat::SkinnedRenderer> scenery_;
};

}  // namespace zoetrope::crowd
