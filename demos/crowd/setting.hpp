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

  /// Shadows cover `shadow_radius` round `centre`; 0 leaves them out.
  template <class DrawCrowd>
  void draw(const vat::Shot& shot, const scene::BackdropLook& look, glm::vec3 centre, float shadow_radius,
            DrawCrowd draw_crowd) {
    const auto draw_all = [&](const scene::View& view, bool for_shadow) {
      const vat::Shot from_there{view, shot.lighting, shot.time_s};
      const vat::Character in_place;
      if (scenery_) scenery_->draw(from_there, {&in_place, 1});
      draw_crowd(from_there, for_shadow);
    };
    if (shadow_radius > 0)
      shadow_.render(shot.lighting, centre, shadow_radius,
                     [&](const scene::View& view) { draw_all(view, true); });
    draw_all(shot.view, false);
    backdrop_.draw(shot.view, shot.lighting, look, shadow_radius > 0 ? &shadow_ : nullptr);
  }

 private:
  scene::Backdrop backdrop_;
  scene::GroundShadow shadow_;
  std::optional<vat::SkinnedRenderer> scenery_;
};

}  // namespace zoetrope::crowd
