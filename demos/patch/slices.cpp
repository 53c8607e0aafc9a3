#include "slices.hpp"

#include <array>

#include "zoetrope/app/ui/diagram.hpp"

namespace zoetrope::patch::demo {

void draw_slices(const Timeline& timeline, int frame, const scene::Camera2D& camera, float pixel_ratio) {
  namespace ui = app::ui;
  constexpr std::array tints{IM_COL32(90, 200, 255, 255), IM_COL32(255, 120, 150, 255),
                             IM_COL32(150, 235, 110, 255), IM_COL32(255, 205, 90, 255)};
  const auto place = [&](int x, int y) { return glm::vec2(camera.pixel_of({x, y})) / pixel_ratio; };
  for (std::size_t number = 0; number < timeline.slices.size(); ++number) {
    const SliceKey* key = timeline.slices[number].at(frame);
    if (key == nullptr) continue;
    const io::Rect& box = key->box;
    const ImU32 tint = tints[number % tints.size()];
    const auto draw_edges = [&](const io::Rect& part, float thickness) {
      for (const int x : {part.x, part.right()})
        ui::draw_line(place(box.x + x, box.y), place(box.x + x, box.bottom()), tint, thickness);
      for (const int y : {part.y, part.bottom()})
        ui::draw_line(place(box.x, box.y + y), place(box.right(), box.y + y), tint, thickness);
    };
    if (key->centre) draw_edges(*key->centre, 1);
    draw_edges({0, 0, box.width, box.height}, 2);
    ui::draw_label(place(box.x, box.y) - glm::vec2(0, 2), timeline.slices[number].name, {0, 1}, tint);
    if (key->pivot) ui::draw_dot(place(box.x + key->pivot->x, box.y + key->pivot->y), tint, 5);
  }
}

}  // namespace zoetrope::patch::demo
