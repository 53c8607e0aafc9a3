#include "clip_inspector.hpp"

#include <algorithm>

#include "zoetrope/app/ui/line.hpp"

#include "editor/edit.hpp"

namespace zoetrope::rig::demo {
namespace {

/// Studio::adjust, for the clip that is shown.
template <class Change>
void adjust_clip(Studio& studio, const char* step, Change change) {
  studio.adjust(step,
                [change, index = studio.cursor().clip](Rig& rig, Cursor&) { change(rig.clips[index]); });
}

/// Cycles are whole, so that a loop has no jump.
bool sine_rows(Sine& sine, const char* cycles_label, const char* phase_label) {
  int cycles = static_cast<int>(sine.cycles);
  const bool changed = ui::slider(cycles_label, cycles, 1, 12);
  if (changed) sine.cycles = static_cast<float>(cycles);
  return ui::slider(phase_label, sine.phase, 0, 1) || changed;
}

void bob_and_blinks(Studio& studio, float unit) {
  const Clip& clip = studio.document.clip();
  Sine bob = clip.bob;
  const bool changed = ui::slider("Bob", bob.amplitude, 0, 0.15F * unit, "%.3f");
  if (sine_rows(bob, "Bobs", "Bob phase") || changed)
    adjust_clip(studio, "changing the bob", [=](Clip& own) { own.bob = bob; });

  for (int blink = 0; blink < count(clip.blinks_s); ++blink) {
    if (float time_s = clip.blinks_s[blink];
        ui::slider(ui::Line("Blink {}", blink + 1).c_str(), time_s, 0, clip.duration_s, "%.2f s"))
      adjust_clip(studio, "moving a blink",
                  [=](Clip& own) { own.blinks_s.at(blink) = std::min(time_s, own.duration_s); });
  }
  if (ui::button("Add blink", 2)) {
    studio.edit("adding a blink", [time_s = studio.player.playhead().time_s](Rig& rig, Cursor& at) {
      add_blink(rig, rig.clips[at.clip], time_s);
    });
  }
  ui::hint("At the playhead. It flattens the parts that are marked Blinks.");
  ImGui::BeginDisabled(clip.blinks_s.empty());
  if (ui::button("Delete blink", 2))
    adjust_clip(studio, "deleting a blink",
                [](Clip& own) { own.blinks_s.resize(std::max(count(own.blinks_s) - 1, 0)); });
  ImGui::EndDisabled();
}

}  // namespace

void ClipInspector::clip(Studio& studio, float unit) {
  const Clip& clip = studio.document.clip();
  if (const auto entry = clip_name_.operate("Name", clip.name, studio.cursor().clip)) {
    studio.edit("renaming", [=](Rig& rig, Cursor&) {
      if (entry->owner < count(rig.clips)) rename_clip(rig, entry->owner, entry->name);
    });
  }
  if (float seconds = clip.duration_s;
      ui::slider("Duration", seconds, 0.1F, 20, "%.2f s", ui::Scale::logarithmic))
    adjust_clip(studio, "retiming", [=](Clip& own) { set_duration(own, seconds); });
  if (float speed = clip.speed; ui::slider("Ground speed", speed, 0, std::min(6 * unit, longest_length)))
    adjust_clip(studio, "changing the speed", [=](Clip& own) { own.speed = speed; });
  if (bool loops = clip.loops; ui::checkbox("Loop", loops))
    adjust_clip(studio, "looping", [=](Clip& own) { own.loops = loops; });

  if (ui::button("New clip", 3)) studio.new_clip();
  ui::hint("Starts from the pose that is shown");
  if (ui::button("Copy clip", 3)) {
    studio.player.hold();
    studio.edit("copying a clip", [](Rig& rig, Cursor& at) { at.clip = add_clip(rig, rig.clips[at.clip]); });
  }
  ImGui::BeginDisabled(studio.rig().clips.size() == 1);
  if (ui::button("Delete clip", 3)) studio.delete_clip();
  ImGui::EndDisabled();
}

void ClipInspector::gait(app::Shell& shell, Studio& studio) {
  const bool follows = studio.document.clip().gait.has_value();
  gait_ = studio.document.clip().gait.value_or(gait_);
  bool changed = ui::combo("Footfall", gait_.footfall, {"Walk", "Trot or tripod", "Pace", "Gallop", "Hop"});
  changed = ui::slider("Stride", gait_.stride, 0.2F, 3, "%.2f legs") || changed;
  ui::hint("The ground covered in a cycle. A long stride becomes a run.");
  changed = ui::slider("Lift", gait_.lift, 0.02F, 0.5F, "%.2f legs") || changed;
  changed = ui::slider("Tempo", gait_.tempo_hz, 0.3F, 5, "%.1f a second", ui::Scale::logarithmic) || changed;

  const auto make = [gait = gait_](Rig& rig, Clip& own) { set_gait(rig, stance_of(rig), gait, own); };
  const auto play = [&] {
    studio.player.seek(studio.player.playhead().time_s);
    shell.clock().paused = false;
  };
  const auto remake = [make, index = studio.cursor().clip](Rig& rig, Cursor&) {
    make(rig, rig.clips[index]);
    check_room_for_keys(rig, 0);
  };

  if (changed && follows) studio.adjust("changing the gait", remake);
  if (ui::button("New gait", 2)) {
    play();
    const char* name = std::array{"walk", "trot", "pace", "gallop", "hop"}[static_cast<int>(gait_.footfall)];
    studio.edit("a new gait", [=](Rig& rig, Cursor& at) {
      Clip fresh{.name = name};
      make(rig, fresh);
      at.clip = add_clip(rig, std::move(fresh));
      const auto plays_it = [&](const State& state) { return state.clip == at.clip; };
      if (std::none_of(rig.states.begin(), rig.states.end(), plays_it)) add_state(rig, at.clip);
    });
  }
  ImGui::BeginDisabled(follows || !studio.document.clip().is_gait());
  if (ui::button("Remake this one", 2)) {
    play();
    studio.edit("remaking a gait", remake);
  }
  ImGui::EndDisabled();
  ui::hint("Replaces this clip's keys with the sliders' gait");
  ui::note(follows ? "This clip follows the sliders and the legs, until you edit its keys."
                   : "This clip has keys of its own. The sliders are for these two buttons.");
}

void ClipInspector::waves(Studio& studio) {
  const Rig& shown = studio.rig();
  const std::vector<Wave>& all = studio.document.clip().waves;
  const int part = studio.cursor().part;
  wave_ = std::min(wave_, count(all) - 1);
  if (!all.empty()) {
    wave_ = std::max(wave_, 0);
    const auto caption = [&](const Wave& wave) {
      return ui::Line("{}{}, about {}",
                      wave.parts.empty() ? std::string_view("nothing") : shown.parts[wave.parts[0]].name,
                      wave.parts.size() > 1 ? " and on" : "", "xyz"[wave.axis]);
    };
    if (ui::begin_combo("Wave", caption(all[wave_]))) {
      for (int index = 0; index < count(all); ++index)
        wave_ = ui::item(caption(all[index]), index == wave_) ? index : wave_;
      ImGui::EndCombo();
    }
    const Wave& wave = all[wave_];
    const auto adjust = [&](auto change) {
      adjust_clip(studio, "changing a wave",
                  [change, index = wave_](Clip& own) { change(own.waves.at(index)); });
    };
    if (int axis = wave.axis; ui::combo("Axis", axis, {"x: up and down", "y: side to side", "z: rolling"}))
      adjust([=](Wave& own) { own.axis = axis; });
    Sine sine = wave.sine;
    const bool changed = ui::slider("Swing", sine.amplitude, -90, 90, "%.0f°");
    if (sine_rows(sine, "Cycles", "Phase") || changed) adjust([=](Wave& own) { own.sine = sine; });
    if (float lag = wave.lag; ui::slider("Lag", lag, 0, 0.5F)) adjust([=](Wave& own) { own.lag = lag; });
    ui::hint("The share of a cycle by which each part trails the last");
    if (bool has = std::find(wave.parts.begin(), wave.parts.end(), part) != wave.parts.end();
        part != none && ui::checkbox("Moves the selected part", has)) {
      adjust([=](Wave& own) {
        if (std::erase(own.parts, part) == 0) own.parts.push_back(part);
      });
    }
  }
  ImGui::BeginDisabled(part == none);
  if (ui::button("Add wave", 2)) {
    wave_ = count(all);
    studio.edit("adding a wave", [part](Rig& rig, Cursor& at) { add_wave(rig, rig.clips[at.clip], part); });
  }
  ImGui::EndDisabled();
  ui::hint("It runs down the selected part and what hangs from it");
  ImGui::BeginDisabled(all.empty());
  if (ui::button("Delete wave", 2))
    adjust_clip(studio, "deleting a wave",
                [index = wave_](Clip& own) { own.waves.erase(own.waves.begin() + index); });
  ImGui::EndDisabled();
}

void ClipInspector::states(Studio& studio) {
  const Rig& shown = studio.rig();
  state_ = std::min(state_, count(shown.states) - 1);
  choose("State", shown.states, state_);
  if (const auto entry = state_name_.operate("State name", shown.states[state_].name, state_)) {
    studio.edit("renaming a state", [=](Rig& rig, Cursor&) {
      check_new_name(rig, rig.states, entry->owner, entry->name, "state");
      if (entry->owner < count(rig.states)) rig.states[entry->owner].name = entry->name;
    });
  }
  const auto clip_row = [&](const char* label, int State::*member, std::string_view nothing) {
    if (int clip = shown.states[state_].*member; choose(label, shown.clips, clip, nothing))
      studio.edit("changing a state",
                  [=, index = state_](Rig& rig, Cursor&) { rig.states.at(index).*member = clip; });
  };
  clip_row("Plays", &State::clip, {});
  clip_row("Enters by", &State::enter, "A crossfade");
  clip_row("Leaves by", &State::exit, "A crossfade");
  if (ui::button("Add state", 2)) {
    state_ = count(shown.states);
    studio.edit("adding a state", [](Rig& rig, Cursor& at) { add_state(rig, at.clip); });
  }
  ui::hint("It plays the clip that is shown");
  ImGui::BeginDisabled(shown.states.size() == 1);
  if (ui::button("Delete state", 2))
    studio.edit("deleting a state", [index = state_](Rig& rig, Cursor&) { delete_state(rig, index); });
  ImGui::EndDisabled();
}

void ClipInspector::draw(app::Shell& shell, Studio& studio, float unit) {
  if (ui::section("Clip")) clip(studio, unit);
  if (ui::section("Gait")) gait(shell, studio);
  if (ui::section("Waves", false)) waves(studio);
  if (ui::section("Bob and blinks", false)) bob_and_blinks(studio, unit);
  if (ui::section("States", false)) states(studio);
}

}  // namespace zoetrope::rig::demo
