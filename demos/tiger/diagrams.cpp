#include "diagrams.hpp"

#include <algorithm>

#include "zoetrope/app/ui/diagram.hpp"
#include "zoetrope/app/ui/line.hpp"
#include "zoetrope/rig/hierarchy.hpp"

namespace zoetrope::rig::demo {

namespace ui = app::ui;

void draw_pivot_diagram(const Rig& rig, const Sight& sight, int part) {
  const auto place = [&](glm::vec3 point) {
    return ui::place_of(sight.view, sight.world[part] * glm::vec4(point, 1));
  };
  if (const anim::Box box = bounds(rig.parts[part]); !box.empty()) {
    const auto corner = [&](int bits) {
      return place(glm::mix(box.min, box.max, glm::vec3(bits & 1, bits >> 1 & 1, bits >> 2)));
    };
    for (int bits = 0; bits < 8; ++bits) {
      for (const int axis : {1, 2, 4}) {
        if ((bits & axis) == 0) ui::draw_line(corner(bits), corner(bits | axis), ui::color::text, 1.5F);
      }
    }
  }
  ui::draw_dot(place({}), ui::color::good, 7);
  ui::draw_label(place({}) + glm::vec2(12, 0), "pivot", {0, 0.5F}, ui::color::good);
}

void draw_chain_diagram(const Rig& rig, const Sight& sight, int part) {
  int tip = part;
  for (int other = part + 1; other < count(rig.parts); ++other) {
    if (rig.parts[other].parent == tip) tip = other;
  }
  const auto place = [&](int link) { return ui::place_of(sight.view, sight.world[link][3]); };
  for (int link = tip; rig.parts[link].parent != none; link = rig.parts[link].parent)
    ui::draw_line(place(link), place(rig.parts[link].parent), ui::color::text);
  for (int link = tip; link != none; link = rig.parts[link].parent) {
    const bool is_carried = link >= part;
    const bool is_beside = is_carried || rig.parts[link].parent == none;
    const ImU32 tint = is_carried ? ui::color::good : ui::color::text;
    ui::draw_dot(place(link), tint, 5);
    ui::draw_label(place(link) + (is_beside ? glm::vec2(12, 0) : glm::vec2(0, -10)), rig.parts[link].name,
                   is_beside ? glm::vec2(0, 0.5F) : glm::vec2(0.5F, 1), tint);
  }
}

void draw_state_diagram(const app::Frame& frame, const Rig& rig, const Player& player) {
  const Route* route = player.route();
  if (route == nullptr) return;
  const ui::Room room(frame);
  const Clip& clip = rig.clips[player.playhead().clip];
  const glm::vec2 middle = room.min + glm::vec2(room.size.x / 2, room.size.y - 8);
  const glm::vec2 half(std::min(room.size.x / 2, 160.0F), 0);
  const float played = std::clamp(player.playhead().time_s / clip.duration_s, 0.0F, 1.0F);
  const bool waits = route->wanted() != route->state();
  const ImU32 tint = waits ? ui::color::accent : ui::color::good;
  ui::draw_line(middle - half, middle + half, ui::color::panel, 8);
  ui::draw_line(middle - half, middle - half + 2 * played * half, tint, 8);
  ui::draw_label(middle - glm::vec2(0, 10),
                 waits ? ui::Line("“{}” waits for “{}” to end", rig.states[route->wanted()].name, clip.name)
                       : ui::Line("Playing “{}”", clip.name),
                 {0.5F, 1}, tint);
}

}  // namespace zoetrope::rig::demo
