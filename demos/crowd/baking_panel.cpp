// The sections of the panel that change what is baked, and save it.
#include <algorithm>

#include "zoetrope/app/ui/line.hpp"
#include "zoetrope/app/ui/setting.hpp"
#include "zoetrope/app/ui/widgets.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/text/text.hpp"

#include "baking.hpp"

namespace zoetrope::crowd {
namespace {

namespace ui = app::ui;
using ui::Line;

/// A tick for whether `list` has the clip's number, or with `inverted` lacks it.
void membership(const char* id, std::vector<std::string>& list, std::size_t clip, bool inverted) {
  const Line number("{}", clip);
  const bool listed = std::find(list.begin(), list.end(), number.c_str()) != list.end();
  bool ticked = listed != inverted;
  const bool changed = ImGui::Checkbox(id, &ticked);
  ui::expose(Line("{} {}", id + 2, clip));
  if (changed && listed) std::erase(list, number.c_str());
  if (!changed || listed) return;
  const auto is_later = [&](const std::string& other) { return std::stoul(other) > clip; };
  list.insert(std::find_if(list.begin(), list.end(), is_later), number.c_str());
}

void tick_for(const char* id, std::vector<std::string>& list, const std::string& name) {
  bool ticked = std::find(list.begin(), list.end(), name) != list.end();
  if (ImGui::Checkbox(id, &ticked) && std::erase(list, name) == 0) list.push_back(name);
  ui::expose(Line("{} {}", id + 2, name));
  ImGui::SameLine();
}

}  // namespace

void Baking::meshes_section() {
  const auto bake_soon = [this] { shell_.defer([this] { bake_again(); }); };
  ImGui::BeginDisabled(shell_.busy());
  for (const std::string& mesh : baked_->meshes) {
    bool shown = std::find(recipe_.hidden.begin(), recipe_.hidden.end(), mesh) == recipe_.hidden.end();
    ImGui::PushID(&mesh);
    ImGui::BeginDisabled(shown && recipe_.hidden.size() + 1 == baked_->meshes.size());
    if (ImGui::Checkbox("##shown", &shown)) {
      if (std::erase(recipe_.hidden, mesh) == 0) recipe_.hidden.push_back(mesh);
      std::erase(recipe_.team_parts, mesh);
      for (vat::Outfit& outfit : recipe_.outfits) std::erase(outfit.meshes, mesh);
      bake_soon();
    }
    ui::expose(Line("Show {}", mesh));
    ImGui::EndDisabled();
    ImGui::SameLine();
    ui::text(mesh);
    ImGui::PopID();
  }

  for (const vat::Prop& prop : recipe_.props) {
    ui::text(Line("{} on {}", io::file_name(prop.model ? prop.model->name : prop.path), prop.joint));
  }
  if (ui::begin_combo("Joint", prop_joint_)) {
    for (const std::string& joint : baked_->joints) {
      if (ui::item(joint, joint == prop_joint_)) prop_joint_ = joint;
    }
    ImGui::EndCombo();
  }
  ImGui::BeginDisabled(prop_joint_.empty());
  if (ui::button("Attach a prop…", 2))
    shell_.defer([this] {
      shell_.pick_files(
          [this, joint = prop_joint_](const io::Inputs& inputs) { attach_picked(inputs, joint); });
    });
  ImGui::EndDisabled();
  ImGui::BeginDisabled(recipe_.props.empty());
  if (ui::button("Remove the last", 2)) {
    recipe_.props.pop_back();
    bake_soon();
  }
  ImGui::EndDisabled();
  ImGui::EndDisabled();
}

void Baking::roles_section() {
  std::vector<vat::Outfit>& outfits = recipe_.outfits;
  ImGui::BeginDisabled(shell_.busy());
  edited_outfit_ = std::min(edited_outfit_, std::max<std::size_t>(outfits.size(), 1) - 1);
  if (!outfits.empty() && ui::begin_combo("Outfit", outfits[edited_outfit_].name)) {
    for (std::size_t i = 0; i < outfits.size(); ++i) {
      if (ui::item(outfits[i].name, i == edited_outfit_)) edited_outfit_ = i;
    }
    ImGui::EndCombo();
  }
  ui::note(outfits.empty()
               ? "Tick the meshes that take a team's colour."
               : "The first tick is for a team's colour, and the second for this outfit. A mesh that is in "
                 "no outfit is in them all.");
  for (const std::string& mesh : baked_->meshes) {
    if (std::find(recipe_.hidden.begin(), recipe_.hidden.end(), mesh) != recipe_.hidden.end()) continue;
    ImGui::PushID(&mesh);
    tick_for("##Team", recipe_.team_parts, mesh);
    if (!outfits.empty()) tick_for("##Wear", outfits[edited_outfit_].meshes, mesh);
    ui::text(mesh);
    ImGui::PopID();
  }
  if (ui::button("Add an outfit", 2)) {
    edited_outfit_ = outfits.size();
    outfits.push_back({Line("outfit{}", outfits.size() + 1).c_str(), {}});
  }
  if (ui::button("Remove one", 2) && !outfits.empty()) outfits.pop_back();
  if (ui::button("Apply", 1, recipe_ != baked_->recipe)) shell_.defer([this] { bake_again(); });
  ImGui::EndDisabled();
}

void Baking::clips_table() {
  const anim::Model& source = *baked_->source;
  if (!ImGui::BeginTable("clips", 3)) return;
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
  for (int i = 0; i < 2; ++i) ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, 38);
  for (const char* heading : {"Clip", "Bake", "Loop"}) {
    ImGui::TableNextColumn();
    ui::note(heading);
  }
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {1, 1});
  for (std::size_t clip = 0; clip < source.clips.size(); ++clip) {
    ImGui::PushID(static_cast<int>(clip));
    ImGui::TableNextColumn();
    ui::text(source.clips[clip].name);
    ImGui::TableNextColumn();
    // No list means every clip, so the first one taken out turns that into a list of the others.
    const bool all = recipe_.clips.empty();
    const bool is_last =
        all ? source.clips.size() == 1 : recipe_.clips.size() == 1 && std::stoul(recipe_.clips[0]) == clip;
    ImGui::BeginDisabled(is_last);
    membership("##Bake", recipe_.clips, clip, all);
    ImGui::EndDisabled();
    if (is_last) ui::hint("A bake needs at least one clip.");
    if (all && !recipe_.clips.empty()) {
      recipe_.clips.clear();
      for (std::size_t other = 0; other < source.clips.size(); ++other) {
        if (other != clip) recipe_.clips.push_back(std::to_string(other));
      }
    }
    ImGui::TableNextColumn();
    // Each clip is listed only where it differs from what was found.
    const bool was_found_to_loop = source.clips[clip].loops;
    membership("##Loop", was_found_to_loop ? recipe_.once : recipe_.loop, clip, was_found_to_loop);
    ImGui::PopID();
  }
  ImGui::PopStyleVar();
  ImGui::EndTable();
}

bool Baking::baking_section() {
  const vat::Bake& bake = baked_->bake;
  ImGui::BeginDisabled(shell_.busy());
  if (baked_->source) {
    ui::setting(shell_.options(), recipe_.facing);
    if (ui::setting(shell_.options(), recipe_.keep_root_motion)) recipe_.strip_root_motion = false;
    if (ui::setting(shell_.options(), recipe_.strip_root_motion)) recipe_.keep_root_motion = false;
    const float size = std::max(bake.bounds().diagonal(), 1e-6F);
    float percent = 100 * (recipe_.tolerance > 0 ? recipe_.tolerance : bake.tolerance) / size;
    if (ui::slider("Tolerance", percent, 0.005F, 5, "%.3f%% of its size", ui::Scale::logarithmic))
      recipe_.tolerance = percent * size / 100;
    if (ui::button("Bake again", 1, recipe_ != baked_->recipe)) shell_.defer([this] { bake_again(); });
  }
  ui::figure("Largest error", Line("{:.3g} of {:.3g} units", bake.max_error(), bake.tolerance));
  ui::figure(bake.frames.empty() ? "Textures" : "Meshes", io::format_bytes(bake.texture_bytes()).c_str());

  const auto save_for = [this](const char* label, const app::Starter& starter) {
    if (ui::button(label, 2)) shell_.defer([this, starter] { save_project(starter); });
    ui::hint("A small project that plays this bake, with the player in it.");
  };
  save_for("Save for three.js", {"crowd", "three", "zoetrope-three", "bake"});
  save_for("Save for Godot", {"crowd", "godot", "", "bake"});
  ui::setting(shell_.options(), bake_format_);
  if (ui::button("Save the bake", 2)) shell_.defer([this] { save_bake(); });
  const bool wants_pose = ui::button("Save the pose", 2);
  if (baked_->source) clips_table();  // Last, since it may be long.
  ImGui::EndDisabled();
  return wants_pose;
}

void Baking::simulation_controls() {
  ImGui::BeginDisabled(shell_.busy());
  bool has_changed = false;
  if (baked_->frames) {
    ui::setting(shell_.options(), recipe_.fps);
    has_changed = ImGui::IsItemDeactivatedAfterEdit();
  }
  if (baked_->source && anim::is_soft_body(*baked_->source)) {
    ui::setting(shell_.options(), recipe_.crossfade_s);
    has_changed = has_changed || ImGui::IsItemDeactivatedAfterEdit();
  }
  if (has_changed) shell_.defer([this] { bake_again(); });
  ImGui::EndDisabled();
}

void Baking::classic_controls() {
  const vat::ClassicBake& classic = *baked_->classic;
  const float fitting = std::max(classic.largest_offset, 1e-6F);
  ui::slider("Max offset", max_offset_, std::min(fitting / 10, 2.0F), std::max(fitting * 10, 2.0F), "%.3f",
             ui::Scale::logarithmic);
  if (ImGui::IsItemDeactivatedAfterEdit()) classic_tried_ = false;
  if (classic.clipped > 0)
    ui::note(Line("{} offsets are clipped.", io::format_count(classic.clipped).c_str()), ui::color::bad);
  if (ui::button("Fit the range to the model")) {
    max_offset_ = fitting;
    classic_tried_ = false;
  }
}

void Baking::storage_controls() {
  const vat::Bake& bake = baked_->bake;
  const bool skinned = !bake.skinning_bones.empty();
  ImGui::BeginDisabled(shell_.busy());
  if (ui::setting(shell_.options(), recipe_.storage)) shell_.defer([this] { bake_again(); });
  ImGui::EndDisabled();
  if (baked_->sizes.vertices == 0 && !shell_.busy() && !std::exchange(sizes_asked_, true)) {
    shell_.defer([this] {
      shell_.start_job("Measuring", std::make_unique<SizeJob>(*baked_->model, baked_->bake.tolerance),
                       [baked = baked_](const SizeJob& done) { baked->sizes = done.sizes(); });
    });
  }
  const auto size = [&](const char* label, std::uint64_t bytes, bool in_use) {
    ui::figure(label, bytes == 0
                          ? Line("–")
                          : Line("{}{}", io::format_bytes(in_use ? bake.texture_bytes() : bytes).c_str(),
                                 in_use ? ", in use" : ""));
  };
  size("As vertices", baked_->sizes.vertices, !skinned);
  size("As bones", baked_->sizes.bones, skinned);
}

}  // namespace zoetrope::crowd
