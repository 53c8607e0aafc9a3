// Clicking a character to select it, and the ground to send it there.
#include "zoetrope/app/ui/diagram.hpp"
#include "zoetrope/app/ui/line.hpp"
#include "zoetrope/app/ui/widgets.hpp"
#include "zoetrope/vat/game/playing.hpp"

#include "demo.hpp"

namespace zoetrope::crowd {
namespace {

/// In points: how far a click may wander, and how far it may miss a small character.
constexpr float click_slack = 6;
constexpr float picking_slack = 16;

bool in_front(const scene::View& view, glm::vec3 point) {
  return view.orthographic() || glm::dot(point - view.eye, view.forward()) > 0;
}

}  // namespace

void CrowdDemo::watch_for_click(const app::Event& event) {
  using Kind = app::Event::Kind;
  if (event.kind == Kind::key_down && event.key == app::key::escape) selected_.reset();
  if (event.kind == Kind::press) dragged_px_ = 0;
  if (event.kind == Kind::drag) dragged_px_ += glm::length(event.delta);
  if (event.kind == Kind::release && !event.cancelled &&
      dragged_px_ * app::ui::points_per_pixel(view_) < click_slack && director_ && !lined_up_.pair)
    click(event.position);
}

glm::vec3 CrowdDemo::point_on(std::size_t character, float height_share) const {
  const vat::Character& one = director_->characters()[character];
  const anim::Box& box = baked_->bake.clips[one.playing.clip].bounds;
  const glm::vec4 point(box.centre().x, glm::mix(box.min.y, box.max.y, height_share), box.centre().z, 1);
  return one.world_from_model(shell_.clock().time_s) * point;
}

void CrowdDemo::click(glm::vec2 pixel) {
  const double time_s = shell_.clock().time_s;
  const scene::Ray ray = view_.ray_through(pixel);
  if (const std::optional<vat::Pick> hit = vat::pick(baked_->bake, characters(), time_s, ray)) {
    selected_ = selected_ == hit->character ? std::nullopt : std::optional(hit->character);
  } else if (selected_) {
    const float reach = 4 * (placed_orbit(camera_.orbit).distance + placed_bounds().diagonal());
    const std::optional<glm::vec3> goal = errands_->ground_along(ray, reach);
    if (goal) errands_->send(*selected_, *goal, time_s);
    if (!goal) selected_.reset();
  } else {
    float nearest_px = picking_slack / app::ui::points_per_pixel(view_);
    for (std::size_t character = 0; character < drawn_; ++character) {
      const glm::vec3 middle = point_on(character, 0.5F);
      const float gap_px = glm::distance(view_.pixel_of(middle), pixel);
      if (gap_px >= nearest_px || !in_front(view_, middle)) continue;
      nearest_px = gap_px;
      selected_ = character;
    }
  }
}

void CrowdDemo::selection_controls() {
  namespace ui = app::ui;
  if (lined_up_.pair) return;
  if (!selected_) return ui::note("Click a character to select it.");
  const std::vector<vat::BakedClip>& clips = baked_->bake.clips;
  const int playing = director_->characters()[*selected_].playing.clip;
  if (ui::begin_combo("Selected", clips[playing].name)) {
    for (int clip = 0; clip < static_cast<int>(clips.size()); ++clip) {
      if (ui::item(clips[clip].name, clip == playing))
        errands_->play(*selected_, clip, shell_.clock().time_s);
    }
    ImGui::EndCombo();
  }
  ui::note("Click the ground to send it there.");
}

void CrowdDemo::draw_selection(std::size_t character) const {
  constexpr ImU32 outline = IM_COL32(0, 0, 0, 150);
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const auto place = [&](glm::vec3 point, glm::vec2 offset = {}) {
    return app::ui::to_imgui(app::ui::place_of(view_, point) + offset);
  };
  if (const glm::vec3 top = point_on(character, 1); in_front(view_, top)) {
    const std::array corners = {place(top, {-9, -22}), place(top, {9, -22}), place(top, {0, -6})};
    list.AddPolyline(corners.data(), corners.size(), outline, ImDrawFlags_Closed, 4);
    list.AddConvexPolyFilled(corners.data(), corners.size(), app::ui::color::accent);
  }

  const std::optional<glm::vec3> goal = errands_->goal_of(character);
  if (!goal) return;
  const vat::Character& one = director_->characters()[character];
  const float radius = 0.2F * one.scale * baked_->bake.clips[one.playing.clip].bounds.diagonal();
  std::array<ImVec2, 32> ring;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const double angle = tau * static_cast<double>(i) / ring.size();
    const glm::vec3 point = *goal + radius * glm::vec3(std::cos(angle), 0, std::sin(angle));
    if (!in_front(view_, point)) return;
    ring[i] = place(point);
  }
  list.AddPolyline(ring.data(), ring.size(), outline, ImDrawFlags_Closed, 5);
  list.AddPolyline(ring.data(), ring.size(), app::ui::color::accent, ImDrawFlags_Closed, 2.5F);
}

}  // namespace zoetrope::crowd
