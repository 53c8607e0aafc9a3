// The demo's part of the side panel, and where the editor's windows go.
#include <algorithm>
#include <cstdio>
#include <ctime>

#include "zoetrope/app/ui/line.hpp"
#include "zoetrope/app/ui/parts.hpp"
#include "zoetrope/app/ui/setting.hpp"
#include "zoetrope/io/files/path.hpp"

#include "demo.hpp"

namespace zoetrope::rig::demo {
namespace {

namespace ui = app::ui;

constexpr float inspector_width = 272;

/// Below this width the inspector joins the side panel.
bool has_room_for_inspector() { return ImGui::GetIO().DisplaySize.x >= 1100; }

bool history_button(const char* verb, const char* label) {
  ImGui::BeginDisabled(label == nullptr);
  const bool pressed = ui::button(verb, 3);
  ImGui::EndDisabled();
  if (label != nullptr && ImGui::IsItemHovered()) ImGui::SetTooltip("%s %s", verb, label);
  return pressed;
}

const char* condition_of(const Draft& draft) {
  if (draft.is_refused) return "not stored, ";
  if (draft.set_aside) return draft.downloaded ? "saved, " : "reverted, ";
  return draft.downloaded ? "downloaded, " : "";
}

ui::Line age_of(const Draft& draft) {
  const std::int64_t minutes = (std::time(nullptr) - draft.edited_s) / 60;
  if (draft.edited_s == 0) return ui::Line("earlier");
  if (minutes < 1) return ui::Line("just now");
  if (minutes < 120) return ui::Line("{} min ago", minutes);
  return minutes < 48 * 60 ? ui::Line("{} h ago", minutes / 60)
                           : ui::Line("{} days ago", minutes / (24 * 60));
}

}  // namespace

void TigerDemo::state_buttons() {
  const std::vector<State>& states = studio_->rig().states;
  const Route* route = steering_ ? &steering_->walker().machine().route() : studio_->player.route();
  for (int state = 0; state < count(states); ++state) {
    const bool current = route != nullptr && route->state() == state;
    ImGui::PushID(state);
    if (ui::button("##state", count(states) == 4 ? 4 : 3, current)) ask_for(state);
    ImGui::PopID();

    // The name is the user's, so it is drawn as it is.
    std::array<char, 48> words{};
    std::snprintf(words.data(), words.size(), "State %s", states[state].name.c_str());
    ui::expose(words.data());
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const char digit = static_cast<char>('1' + std::min(state, 9));
    if (state < 9) list.AddText({min.x + 7, min.y + 4}, ui::color::dim, &digit, &digit + 1);
    ui::draw_fitted(states[state].name, {min.x + 22, min.y + 4}, max.x - min.x - 23,
                    current ? ui::color::accent : ui::color::text);
    // An outline marks a request that is still waiting.
    if (route != nullptr && route->wanted() == state && !current)
      list.AddRect(min, max, ui::color::accent, 5);
  }
}

void TigerDemo::animation_panel() {
  Studio& studio = *studio_;
  Player& player = studio.player;
  const std::vector<Clip>& clips = studio.rig().clips;
  if (ui::begin_combo("Animation", studio.document.clip().name)) {
    for (int clip = 0; clip < count(clips); ++clip) {
      if (ui::item(clips[clip].name, clip == studio.cursor().clip)) player.choose_clip(clip);
    }
    ImGui::EndCombo();
  }
  if (int key = studio.cursor().key;
      ui::slider("Frame Number", key, 0, count(studio.document.clip().keys) - 1) ||
      ImGui::IsItemActivated()) {
    player.hold(key);
  }

  const float second_column = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x / 2 + 3;
  if (bool held = player.drive() == Player::Drive::key; ui::checkbox("Display Frame", held)) {
    held ? player.hold() : player.seek(player.playhead().time_s);
  }
  ui::hint("Holds that key still, for editing");
  ImGui::SameLine(second_column);
  if (bool playing = !studio.holding() && !shell_.clock().paused; ui::checkbox("Play Animation", playing)) {
    if (studio.holding()) player.seek(player.playhead().time_s);
    shell_.clock().paused = !playing;
  }
  if (bool dynamic = player.route() != nullptr; ui::checkbox("Dynamic", dynamic)) {
    dynamic ? player.drive_by_machine() : player.seek(player.playhead().time_s);
    if (dynamic) shell_.clock().paused = false;
  }
  ui::hint("The state machine drives: ask for a state with the buttons below, or their number keys");
  ImGui::SameLine(second_column);
  ui::setting(shell_.options(), settings_.no_grass);
  ui::setting(shell_.options(), camera_.orbit.orthographic);
  state_buttons();
}

void TigerDemo::pose_panel() {
  Studio& studio = *studio_;
  if (ui::button("Editor", 3, settings_.editor)) toggle_editor();
  ui::hint("The part tree and the timeline");
  if (history_button("Undo", studio.document.undo_label())) studio.undo();
  if (history_button("Redo", studio.document.redo_label())) studio.redo();

  if (ui::button("Print Pose", 3)) studio.print_pose(settings_.pose_format);
  ui::hint("Prints the pose, and puts it on the clipboard");
  const float width = ImGui::GetItemRectSize().x;
  if (ui::button("Paste Pose", 3)) shell_.defer([this] { shell_.request_paste(); });
  ui::hint("Puts a pose that was printed into this key");
  ImGui::SameLine();
  ImGui::SetNextItemWidth(width);
  ui::setting(shell_.options(), settings_.pose_format);
}

void TigerDemo::file_panel() {
  Studio& studio = *studio_;
  if (ui::begin_combo("Creature", studio.rig().name)) {
    for (const BuiltIn creature : {BuiltIn::tiger, BuiltIn::chick}) {
      if (!ui::item(creature == BuiltIn::tiger ? "Tiger" : "Chick", false)) continue;
      settings_.creature = creature;
      shell_.defer([this] { shell_.open({}); });
    }
    ImGui::EndCombo();
  }
  if (ui::begin_combo("New creature", "Choose a start")) {
    int legs = 0;
    for (const char* start : {"From nothing", "Two legs", "Four legs", "Six legs"}) {
      if (ui::item(start, false)) shell_.defer([this, legs] { open_new(legs); });
      legs += 2;
    }
    ImGui::EndCombo();
  }
  if (ui::button("Save", 3, studio.autosave().unsaved())) studio.save();
  ui::hint("The rig file, which opens here again");
  if (ui::button("Export glTF", 3)) studio.export_gltf();
  ui::hint("A .glb with every clip, for any engine and for the crowd demo");
  ImGui::BeginDisabled(!studio.autosave().unsaved() || studio.autosave().saved() == nullptr);
  if (ui::button("Revert", 3)) studio.revert();
  ImGui::EndDisabled();
  ui::hint("Back to the file as it was opened or saved. The changes stay under Drafts.");
}

void TigerDemo::play_buttons() {
  if (ui::button("Steer over hills", 2, settings_.steer)) {
    settings_.steer = !settings_.steer;
    settings_.editor = settings_.editor && !settings_.steer;
    shell_.clock().paused = false;
  }
  if (ui::button("See it as a herd", 2)) studio_->show_as_herd();
  ui::hint("Opens it in the crowd demo. Your work stays here as a draft.");
  if (settings_.steer)
    ui::note("Tap the ground, or use W A S D or the arrows. It breaks into a run on a long way.");
}

void TigerDemo::drafts_panel() {
  constexpr float discard_width = 64;
  int number = 0;
  for (const Draft& draft : drafts_.all()) {
    const bool is_open = studio_->autosave().shows(draft);
    const float width = ImGui::GetContentRegionAvail().x - discard_width - ImGui::GetStyle().ItemSpacing.x;
    ImGui::PushID(++number);
    ImGui::PushStyleColor(ImGuiCol_Button, is_open ? ui::color::accent_wash : ui::color::field);
    if (ImGui::Button("##open", {width, 0}) && !is_open) {
      shell_.defer([this, key = draft.key] {
        if (std::optional<Draft> whole = drafts_.read(key)) open_kept({std::nullopt, std::move(whole)});
      });
    }
    ImGui::PopStyleColor();
    ui::expose(ui::Line("Draft {}", number));
    const ImVec2 corner = ImGui::GetItemRectMin();
    const ui::Line remark("{}{}", condition_of(draft), age_of(draft).c_str());
    ImGui::PushFont(ui::font(ui::Font::small));
    const float remark_width = ImGui::CalcTextSize(remark.c_str()).x + 8;
    ui::draw_fitted(remark, {corner.x + width - remark_width, corner.y + 5}, remark_width,
                    draft.is_refused ? ui::color::bad : ui::color::dim);
    ImGui::PopFont();
    ui::draw_fitted(io::stem(draft.file_name), {corner.x + 8, corner.y + 4}, width - remark_width - 14);

    ImGui::SameLine();
    ImGui::BeginDisabled(is_open);
    const bool is_sure = discarding_ == draft.key;
    ImGui::PushStyleColor(ImGuiCol_Text, is_sure ? ui::color::bad : ui::color::text);
    if (ImGui::Button(is_sure ? "Sure?###discard" : "Discard###discard", {discard_width, 0})) {
      discarding_ = draft.key;
      if (is_sure) shell_.defer([this, draft] { drafts_.discard(draft); });
    }
    ImGui::PopStyleColor();
    ImGui::EndDisabled();
    ui::expose(ui::Line("Discard {}", number));
    ImGui::PopID();
  }
}

void TigerDemo::inspection_panel() {
  const app::Options& options = shell_.options();
  ui::setting(options, settings_.layers);
  ui::setting(options, settings_.diagram);
  if (studio_->cursor().part == none) return ui::note("Click a part, for its pivot or its chain.");
  ImGui::BeginDisabled(studio_->holding());
  ui::setting(options, settings_.turn_deg);
  ImGui::EndDisabled();
}

void TigerDemo::editor_windows() {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const float floor = display.y - 2 * ui::margin - ui::transport_height + 4;
  covered_.x = has_room_for_inspector() ? inspector_width + ui::margin : 0;
  if (has_room_for_inspector()) {
    constexpr float top = ui::page_buttons.y + ui::margin / 2;  // Below the messages, and a page's buttons.
    ImGui::SetNextWindowPos({display.x - covered_.x, top});
    ImGui::SetNextWindowSize({inspector_width, floor - top});
    ImGui::Begin("Parts", nullptr, ui::fixed_window);
    ui::keyboard_stop();
    const float controls_height = studio_->building() ? 500 : 310;
    part_inspector_.draw(shell_, *studio_, 1 / scale_,
                         std::max(ImGui::GetContentRegionAvail().y - controls_height, 150.0F));
    ImGui::End();
  }

  const float left = frame_.free_min.x / frame_.pixel_ratio + ui::margin;
  const float width = display.x - covered_.x - ui::margin - left;
  ImGui::SetNextWindowPos({left, floor}, ImGuiCond_Always, {0, 1});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, display.y});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {10, 8});
  ImGui::Begin("Keys", nullptr, ui::fixed_window | ImGuiWindowFlags_AlwaysAutoResize);
  ui::keyboard_stop();
  ImGui::PopStyleVar();
  keys_panel();
  covered_.y = ImGui::GetWindowHeight() + 8;
  ImGui::End();
}

void TigerDemo::panel() {
  panel_drawn_ = true;
  ImGui::Separator();
  animation_panel();
  if (ui::section("Pose and file")) {
    pose_panel();
    file_panel();
    play_buttons();
  }
  if (settings_.editor) editor_panel();
  if (!drafts_.all().empty() && ui::section("Drafts")) drafts_panel();
  if (ui::section("Look inside", false)) inspection_panel();
}

void TigerDemo::editor_panel() {
  if (ui::is_sheet() && ui::section("Keys")) keys_panel();
  if (!has_room_for_inspector() && ui::section("Parts"))
    part_inspector_.draw(shell_, *studio_, 1 / scale_, 130);
  clip_inspector_.draw(shell_, *studio_, 1 / scale_);
  covered_ = {};
  if (!ui::is_sheet()) editor_windows();
  if (sight_.world.size() != studio_->rig().parts.size()) return;
  if (steering_) return;
  aim_camera();  // This frame's input may have moved it.
  posing_.draw(*studio_, sight_);
}

}  // namespace zoetrope::rig::demo
