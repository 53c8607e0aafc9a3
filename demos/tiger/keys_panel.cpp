// The editor's timeline, and the buttons that act on its keys.
#include <algorithm>

#include "zoetrope/app/ui/widgets.hpp"

#include "demo.hpp"
#include "editor/edit.hpp"

namespace zoetrope::rig::demo {
namespace {

namespace ui = app::ui;

void key_buttons(Studio& studio, bool& onion_skin) {
  const int parts = ImGui::GetContentRegionAvail().x > 520 ? 6 : 3;
  const float width = (ImGui::GetContentRegionAvail().x + 6) / static_cast<float>(parts) - 6;
  if (ui::button("Add key", parts)) studio.add_key();
  ui::hint("At the playhead, or after the key that is held. Double-clicking the lane does it too.");
  if (ui::button("Copy key", parts)) studio.copy_key(time_after(studio.document.clip(), studio.cursor().key));
  ui::hint("Or drag a key with Shift held");
  ImGui::BeginDisabled(studio.document.clip().keys.size() == 1);
  if (ui::button("Delete key", parts)) studio.delete_key();
  ImGui::EndDisabled();
  if (ui::button("Mirror pose", parts)) studio.mirror_pose();
  ui::hint("Swaps left and right");
  if (ui::button("Onion skin", parts, onion_skin)) onion_skin = !onion_skin;
  ui::hint("Shows the key before in pink, and the key after in blue");

  ImGui::SameLine();
  ImGui::SetNextItemWidth(width);
  Curve curve = studio.document.key().curve;
  if (ui::combo("##Curve", curve, {"Step", "Linear", "Ease in", "Ease out", "Ease", "Smooth", "Bézier"})) {
    studio.edit("changing a curve",
                [=](Rig& rig, Cursor& at) { rig.clips[at.clip].keys[at.key].curve = curve; });
  }
  if (ImGui::IsItemActivated()) studio.player.hold();
  ui::hint("The blend from this key to the next. Classic mode blends linearly whatever it is.");
}

ui::Timeline::Clip timeline_clip(const Studio& studio) {
  const Clip& clip = studio.document.clip();
  return {.duration_s = clip.duration_s,
          .playhead_s = studio.player.playhead().time_s,
          .keys = count(clip.keys),
          .time_of = [&clip](int key) { return clip.keys[key].time_s; },
          .held_key = studio.holding() && !studio.building() ? studio.cursor().key : none};
}

void carry_out(const ui::Timeline::Edit& edit, Studio& studio, app::Clock& clock) {
  using Kind = ui::Timeline::Edit::Kind;
  const Clip& clip = studio.document.clip();
  switch (edit.kind) {
    case Kind::none: break;
    case Kind::hold: studio.player.hold(edit.key); break;
    case Kind::copy: studio.copy_key(edit.time_s); break;
    case Kind::seek:
      clock.paused = true;
      studio.player.seek(std::min(edit.time_s, clip.duration_s * (clip.loops ? 0.9999F : 1)));
      break;
    case Kind::add:
      studio.player.seek(edit.time_s);
      studio.add_key();
      break;
    case Kind::move:
      studio.adjust("moving a key", [=](Rig& rig, Cursor& at) {
        at.key = move_key(rig.clips[at.clip], at.key, edit.time_s);
      });
      break;
  }
}

}  // namespace

void TigerDemo::keys_panel() {
  ImGui::PushFont(ui::font(ui::Font::small));
  carry_out(timeline_.operate(timeline_clip(*studio_)), *studio_, shell_.clock());
  timeline_.draw_keys(timeline_clip(*studio_));
  key_buttons(*studio_, settings_.onion_skin);
  ImGui::PopFont();
}

}  // namespace zoetrope::rig::demo
