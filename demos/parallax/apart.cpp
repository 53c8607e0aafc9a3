// The layers pulled apart: each is drawn by itself, smaller, on a diagonal from back to front.
#include <algorithm>

#include <glm/common.hpp>

#include "zoetrope/app/ui/diagram.hpp"
#include "zoetrope/app/ui/line.hpp"
#include "zoetrope/gl/target.hpp"

#include "demo.hpp"

namespace zoetrope::parallax {

ParallaxDemo::Pane ParallaxDemo::pane_of(std::size_t layer) const {
  const app::ui::Room room(frame_);
  const glm::vec2 whole = frame_.size;
  const glm::vec2 room_px = room.size * frame_.pixel_ratio;
  const glm::vec2 size = whole * std::min(0.62F * room_px.x / whole.x, 0.5F * room_px.y / whole.y);
  const float depth =
      static_cast<float>(layer) / std::max(static_cast<float>(layer_starts_.size()) - 2, 1.0F);
  const glm::vec2 corner = room.min * frame_.pixel_ratio + (room_px - size) * depth;
  return {glm::round(corner * apart_), glm::max(glm::round(glm::mix(whole, size, apart_)), 1.0F)};
}

void ParallaxDemo::draw_apart(tiles::DrawOptions options) {
  for (std::size_t layer = 0; layer + 1 < layer_starts_.size(); ++layer) {
    const Pane pane = pane_of(layer);
    tiles::View view = view_;
    view.size_px = pane.size_px;
    view.zoom *= static_cast<double>(pane.size_px.x) / view_.size_px.x;
    options.first_layer = layer_starts_[layer];
    options.end_layer = layer_starts_[layer + 1];
    const int bottom = frame_.sheet_px + frame_.size.y - pane.corner_px.y - pane.size_px.y;
    const gl::Pass pass(shell_.device(),
                        {.viewport = io::Rect{pane.corner_px.x, bottom, pane.size_px.x, pane.size_px.y}});
    tile_map_->draw(view, options);
  }
}

/// Outlines each pane, and names its layer and speed.
void ParallaxDemo::label_panes() const {
  namespace ui = app::ui;
  const std::vector<tiles::Layer>& layers = world_->map->scene.layers;
  const bool has_room_for_names = ui::Room(frame_).size.x > 500;
  for (std::size_t layer = 0; layer + 1 < layer_starts_.size(); ++layer) {
    const tiles::Layer& first = layers[layer_starts_[layer]];
    const Pane pane = pane_of(layer);
    const glm::vec2 corner = glm::vec2(pane.corner_px) / frame_.pixel_ratio;
    const glm::vec2 far = glm::vec2(pane.corner_px + pane.size_px) / frame_.pixel_ratio;
    ImGui::GetBackgroundDrawList()->AddRect(ui::to_imgui(corner), ui::to_imgui(far),
                                            IM_COL32(255, 255, 255, 70));
    if (apart_ < 0.5F) continue;
    const double speed = first.speed.x;
    ui::draw_label(
        {far.x, corner.y},
        has_room_for_names ? ui::Line("{} ×{:.2f}", first.name, speed) : ui::Line("×{:.2f}", speed), {1, 0});
  }
}

}  // namespace zoetrope::parallax
