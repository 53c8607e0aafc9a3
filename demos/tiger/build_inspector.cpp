// The PartInspector's controls for building: adding parts, and the selected part's place, shape and looks.
#include "zoetrope/rig/hierarchy.hpp"
#include "zoetrope/rig/legs.hpp"
#include "zoetrope/rig/tree.hpp"

#include "editor/anatomy.hpp"
#include "editor/build.hpp"
#include "editor/edit.hpp"
#include "editor/sides.hpp"
#include "part_inspector.hpp"

namespace zoetrope::rig::demo {
namespace {

/// So that legs can be added one after another, although each selects the last.
int above_legs(const Rig& rig, int part) {
  for (const Leg& leg : legs_of(rig)) {
    if (is_within(rig, part, leg.hip())) return std::max(rig.parts[leg.hip()].parent, 0);
  }
  return part;
}

void part_buttons(Studio& studio) {
  if (ui::button("+ Box", 3)) {
    studio.add_part("adding a box",
                    [face = studio.tools.face](Rig& rig, int part) { return add_box(rig, part, face); });
  }
  ui::hint("On the face of the selected part that you last clicked");
  for (const LegKind kind : {LegKind::upright, LegKind::sprawling}) {
    if (ui::button(kind == LegKind::upright ? "+ Leg" : "+ Bug leg", 3))
      studio.add_part("adding a leg",
                      [kind](Rig& rig, int part) { return add_leg(rig, above_legs(rig, part), kind); });
    ui::hint(kind == LegKind::upright ? "A thigh, a shin and a paw, down to the ground"
                                      : "The same, out to the side");
  }
  if (ui::button("+ Eyes", 4)) studio.add_part("adding eyes", add_eyes);

  ImGui::BeginDisabled(studio.cursor().part == none);
  if (ui::button("Copy", 4)) studio.add_part("copying a part", copy_part);
  if (ui::button("Mirror", 4))
    studio.edit("mirroring a part",
                [](Rig& rig, Cursor& at) { at.part = mirror_part(rig, std::max(at.part, 0)); });
  ui::hint("Makes the other side like this one, and adds it if it is missing");
  if (ui::button("Delete", 4)) studio.delete_part();
  ImGui::EndDisabled();
}

/// Sets one member of the selected part and of its twin.
template <class Value>
void set_member(Studio& studio, const char* label, Value Part::*member, Value value) {
  studio.adjust_part(label, [=](Rig& rig, int part, glm::vec3) { rig.parts[part].*member = value; });
}

void shape_rows(Studio& studio, const Part& own, float unit) {
  const anim::Box box = bounds(own);
  if (glm::vec3 size = box.empty() ? glm::vec3(0) : box.size(); lengths("Size", size, unit, 0.005F * unit)) {
    const glm::vec3 half = glm::max(size, 0.005F * unit) / 2.0F;
    studio.adjust_part("resizing", [resized = anim::Box{centre_of(own) - half, centre_of(own) + half}](
                                       Rig& rig, int part, glm::vec3 flip) {
      reshape_part(rig, part, flipped(resized, flip));
    });
  }
  const auto point = [&](const char* label, const char* step, glm::vec3 Part::*member) {
    if (glm::vec3 value = own.*member; lengths(label, value, unit))
      studio.adjust_part(step,
                         [=](Rig& rig, int part, glm::vec3 flip) { rig.parts[part].*member = value * flip; });
  };
  point("Pivot", "moving a part", &Part::pivot);
  ui::hint("Where the part turns, from its parent's pivot");
  if (!own.has_box()) return;
  point("Centre", "moving a box", &Part::center);
  ui::hint("Where the box is, from its own pivot");
  if (float bevel = own.bevel;
      ui::slider("Bevel", bevel, 0, std::min({own.size.x, own.size.y, own.size.z}) / 2, "%.3f"))
    set_member(studio, "bevelling", &Part::bevel, bevel);
}

void look_rows(app::Shell& shell, Studio& studio, const Part& own) {
  glm::vec3 color = glm::vec3(own.color.r, own.color.g, own.color.b) / 255.0F;
  ui::row("Colour");
  if (ImGui::ColorEdit3("##colour", &color[0],
                        ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions)) {
    const glm::vec<3, std::uint8_t> bytes(glm::clamp(color, 0.0F, 1.0F) * 255.0F + 0.5F);
    set_member(studio, "recolouring", &Part::color, io::Rgba{bytes.r, bytes.g, bytes.b, 255});
  }
  ui::expose("Colour");
  Face& face = studio.tools.face;
  ui::combo("Face", face, {"Left (+x)", "Right (−x)", "Top", "Bottom", "Front (+z)", "Back (−z)"});
  if (int picture = own.paint[static_cast<int>(face)];
      own.has_box() && choose("Picture", studio.rig().pictures, picture, "None")) {
    studio.adjust_part("painting a face", [picture, face](Rig& rig, int part, glm::vec3 flip) {
      rig.parts[part].paint[static_cast<int>(flip.x < 0 ? mirrored(face) : face)] = picture;
    });
  }
  if (ui::button("Picture from a file")) shell.defer([&shell] { shell.pick_files(); });
  ui::hint("Or drop one on any face");
}

void role_rows(Studio& studio, const Part& own) {
  if (bool paw = own.paw; ui::checkbox("Paw", paw)) set_member(studio, "marking a paw", &Part::paw, paw);
  ui::hint("It ends a leg, which gaits move and which meets the ground");
  ImGui::SameLine(0, 24);
  if (bool blinks = own.blinks; ui::checkbox("Blinks", blinks))
    set_member(studio, "marking eyes", &Part::blinks, blinks);
  if (float look = own.look; ui::slider("Looks", look, 0, 1))
    set_member(studio, "changing the look", &Part::look, look);
  ui::hint("The share that it makes of a turn toward the pointer");
  if (float lag = own.bob_lag; ui::slider("Bob lag", lag, 0, 0.5F))
    set_member(studio, "changing the lag", &Part::bob_lag, lag);
  ui::hint("The share of a bob by which it trails its parent");
}

}  // namespace

void PartInspector::identity(Studio& studio, int part) {
  const Rig& shown = studio.rig();
  if (const auto entry = part_name_.operate("Part name", shown.parts[part].name, part)) {
    studio.edit("renaming a part", [=, symmetric = studio.tools.symmetric](Rig& rig, Cursor&) {
      if (entry->owner < count(rig.parts)) rename_part(rig, entry->owner, entry->name, symmetric);
    });
  }
  const auto is_outside = [&](int other) { return !is_within(shown, other, part); };
  if (int parent = shown.parts[part].parent; choose("Parent", shown.parts, parent, "None", is_outside)) {
    studio.edit("changing a parent", [=, symmetric = studio.tools.symmetric](Rig& rig, Cursor& at) {
      at.part = reparent(rig, part, parent);
      const int twin = twin_of(rig, at.part);
      const int above = rig.parts[at.part].parent == none ? none : twin_of(rig, rig.parts[at.part].parent);
      if (symmetric && twin != at.part && !is_within(rig, above, twin) && !is_within(rig, at.part, twin)) {
        const std::string name = rig.parts[at.part].name;
        reparent(rig, twin, above);
        at.part = find(rig.parts, name);
      }
    });
  }
}

void PartInspector::creature(Studio& studio) {
  if (const auto entry = creature_name_.operate("Called", studio.rig().name, 0);
      entry && !entry->name.empty())
    studio.edit("renaming the creature", [name = entry->name](Rig& rig, Cursor&) { rig.name = name; });
  if (bool back = studio.rig().faces_back; ui::checkbox("Faces −z, as in Blockbench", back))
    studio.edit("turning round", [=](Rig& rig, Cursor&) { rig.faces_back = back; });
  if (ui::button("Stand on the ground"))
    studio.edit("standing", [](Rig& rig, Cursor&) { stand_on_ground(rig); });
}

void PartInspector::build(app::Shell& shell, Studio& studio, float unit) {
  ImGui::PushFont(ui::font(ui::Font::small));
  part_buttons(studio);
  ImGui::PopFont();
  if (const int part = studio.cursor().part; part != none) {
    const Part& own = studio.rig().parts[part];
    identity(studio, part);
    if (ui::section("Shape")) {
      shape_rows(studio, own, unit);
      if (glm::vec3 angles_deg = own.rest_deg; angles(angles_deg)) {
        studio.adjust_part("turning a part", [=](Rig& rig, int side, glm::vec3 flip) {
          rig.parts[side].rest_deg = angles_deg * flip * flip.x;
        });
      }
    }
    if (ui::section("Paint")) look_rows(shell, studio, own);
    if (ui::section("Role")) role_rows(studio, own);
  }
  if (ui::section("Whole creature")) creature(studio);
}

}  // namespace zoetrope::rig::demo
