#include "selection.hpp"

#include "zoetrope/app/ui/diagram.hpp"
#include "zoetrope/app/ui/widgets.hpp"
#include "zoetrope/io/text/json.hpp"
#include "zoetrope/vat/game/picking.hpp"
#include "zoetrope/vat/game/playing.hpp"

namespace zoetrope::crowd {
namespace {

/// In points: how far a click may wander, and how far it may miss a small character.
constexpr float click_slack = 6;
constexpr float picking_slack = 16;

bool in_front(const scene::View& view, glm::vec3 point) {
  return view.orthographic() || glm::dot(point - view.eye, view.forward()) > 0;
}

/// On the upright line through the middle of its box, from 0 at the bottom to 1 at the top.
glm::vec3 point_on(const Sight& sight, std::size_t character, float height_share) {
  const vat::Character& one = sight.cast.director->characters()[character];
  const anim::Box& box = sight.cast.bake().clips[one.playing.clip].bounds;
  const glm::vec4 point(box.centre().x, glm::mix(box.min.y, box.max.y, height_share), box.centre().z, 1);
  return one.world_from_model(sight.frame.time_s, sight.cast.bake().forward) * point;
}

}  // namespace

void Selection::on_event(const Sight& sight, const app::Event& event, float reach) {
  using Kind = app::Event::Kind;
  if (event.kind == Kind::key_down && event.key == app::key::escape) selected_.reset();
  if (event.kind == Kind::press) dragged_px_ = 0;
  if (event.kind == Kind::drag) dragged_px_ += glm::length(event.delta);
  if (event.kind == Kind::release && !event.cancelled &&
      dragged_px_ * app::ui::points_per_pixel(sight.view) < click_slack && !sight.cast.lineup.pair)
    click(sight, event.position, reach);
}

void Selection::click(const Sight& sight, glm::vec2 pixel, float reach) {
  const double time_s = sight.frame.time_s;
  const scene::Ray ray = sight.view.ray_through(pixel);
  const std::optional<vat::Pick> hit = vat::pick(sight.cast.bake(), sight.cast.characters(), time_s, ray);
  if (sight.cast.lineup.besieges()) {
    if (hit) sight.cast.errands->topple(hit->character, time_s);
  } else if (hit) {
    selected_ = selected_ == hit->character ? std::nullopt : std::optional(hit->character);
  } else if (selected_) {
    const std::optional<glm::vec3> goal = sight.cast.errands->ground_along(ray, reach);
    if (goal) sight.cast.errands->send(*selected_, *goal, time_s);
    if (!goal) selected_.reset();
  } else {
    float nearest_px = picking_slack / app::ui::points_per_pixel(sight.view);
    for (std::size_t character = 0; character < sight.cast.drawn; ++character) {
      const glm::vec3 middle = point_on(sight, character, 0.5F);
      const float gap_px = glm::distance(sight.view.pixel_of(middle), pixel);
      if (gap_px >= nearest_px || !in_front(sight.view, middle)) continue;
      nearest_px = gap_px;
      selected_ = character;
    }
  }
}

void Selection::controls(const Sight& sight) {
  namespace ui = app::ui;
  if (sight.cast.lineup.pair) return;
  if (sight.cast.lineup.besieges())
    return ui::note("Click a wall to bring it down, and again to build it up.");
  if (!selected_ && sight.cast.bake().is_simulation) return;
  if (!selected_) return ui::note("Click a character to select it.");
  const std::vector<vat::BakedClip>& clips = sight.cast.bake().clips;
  const int playing = sight.cast.director->characters()[*selected_].playing.clip;
  if (ui::begin_combo("Selected", clips[playing].name)) {
    for (int clip = 0; clip < static_cast<int>(clips.size()); ++clip) {
      if (ui::item(clips[clip].name, clip == playing))
        sight.cast.errands->play(*selected_, clip, sight.frame.time_s);
    }
    ImGui::EndCombo();
  }
  ui::note("Click the ground to send it there.");
}

void Selection::overlay(const Sight& sight) const {
  if (!selected_) return;
  const std::size_t character = *selected_;
  constexpr ImU32 outline = IM_COL32(0, 0, 0, 150);
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const auto place = [&](glm::vec3 point, glm::vec2 offset = {}) {
    return app::ui::to_imgui(app::ui::place_of(sight.view, point) + offset);
  };
  if (const glm::vec3 top = point_on(sight, character, 1); in_front(sight.view, top)) {
    const std::array corners = {place(top, {-9, -22}), place(top, {9, -22}), place(top, {0, -6})};
    list.AddPolyline(corners.data(), corners.size(), outline, ImDrawFlags_Closed, 4);
    list.AddConvexPolyFilled(corners.data(), corners.size(), app::ui::color::accent);
  }

  const std::optional<glm::vec3> goal = sight.cast.errands->goal_of(character);
  if (!goal) return;
  const vat::Character& one = sight.cast.director->characters()[character];
  const float radius = 0.2F * one.scale * sight.cast.bake().clips[one.playing.clip].bounds.diagonal();
  std::array<ImVec2, 32> ring;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const double angle = tau * static_cast<double>(i) / ring.size();
    const glm::vec3 point = *goal + radius * glm::vec3(std::cos(angle), 0, std::sin(angle));
    if (!in_front(sight.view, point)) return;
    ring[i] = place(point);
  }
  list.AddPolyline(ring.data(), ring.size(), outline, ImDrawFlags_Closed, 5);
  list.AddPolyline(ring.data(), ring.size(), app::ui::color::accent, ImDrawFlags_Closed, 2.5F);
}

void Selection::describe(const Sight& sight, io::Json& state) const {
  if (!selected_) return;
  const glm::vec2 pixel = sight.view.pixel_of(point_on(sight, *selected_, 0));
  state["selected"] = {{"index", *selected_},
                       {"clip", sight.cast.characters()[*selected_].playing.clip},
                       {"pixel", {pixel.x, pixel.y}}};
}

}  // namespace zoetrope::crowd
