// The demo's part of the side panel.

#include "zoetrope/app/ui/line.hpp"
#include "zoetrope/app/ui/setting.hpp"
#include "zoetrope/app/ui/widgets.hpp"
#include "zoetrope/io/text/text.hpp"

#include "demo.hpp"

namespace zoetrope::patch::demo {
namespace {

namespace ui = app::ui;

using ui::Line;

float share_of_whole(std::uint64_t bytes, const Costs& costs) {
  return static_cast<float>(static_cast<double>(bytes) / static_cast<double>(costs.whole));
}

void memory_bar(const char* label, std::uint64_t bytes, const Costs& costs, bool current) {
  const float share = share_of_whole(bytes, costs);
  ui::meter(share, label, current ? IM_COL32(255, 170, 60, 130) : IM_COL32(150, 160, 200, 60));

  const Line figures("{}   {:.1f}%", io::format_bytes(bytes).c_str(), 100 * share);
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const float left = ImGui::GetItemRectMax().x - padding.x - ImGui::CalcTextSize(figures.c_str()).x;
  ImGui::GetWindowDrawList()->AddText({left, ImGui::GetItemRectMin().y + padding.y}, ui::color::text,
                                      figures.c_str());
}

const char* explanation_of(Drawing drawing) {
  if (drawing == Drawing::overdraw) {
    return "The classic rectangle drawn over the base. The first frame shows through wherever this one is "
           "translucent.";
  }
  return "Eight quads of base around the classic rectangle. Zoom in: its edges filter in their neighbours in "
         "the atlas.";
}

}  // namespace

void PatchDemo::panel() {
  if (scene_) {
    if (ui::section("Memory at full size")) memory_panel();
    if (ui::section("View")) {
      animation_panel();
      view_panel();
    }
    if (ui::section("Packing", false)) packing_panel();
  }
  if (!reading_.inputs.paths.empty() && ui::section("Input")) input_panel();
}

void PatchDemo::memory_panel() {
  const Costs& costs = scene_->costs;
  memory_bar("plain", costs.whole, costs, shell_.mode() == app::Mode::plain);
  memory_bar("classic", costs.rectangles, costs, shell_.mode() == app::Mode::classic);
  const std::optional<Packed>& tuned = scene_->packed(Layout::cells);
  memory_bar("tuned", tuned ? tuned->pack.packed_bytes() : costs.cells, costs,
             shell_.mode() == app::Mode::tuned);

  if (tuned && tuned->pack.layout == Layout::whole)
    ui::note("These frames share too little for cells to pay, so tuned keeps them whole.");
}

void PatchDemo::animation_panel() {
  const patch::Timeline& frames = scene_->animation->timeline();
  if (!frames.tags.empty() &&
      ui::begin_combo("Tag", tag_.name.empty() ? std::string_view("all frames") : tag_.name)) {
    if (ui::item("all frames", tag_ == frames.all())) tag_ = frames.all();
    for (const Tag& tag : frames.tags) {
      if (ui::item(tag.name, tag == tag_)) tag_ = tag;
    }
    settings_.tag = tag_.name;
    ImGui::EndCombo();
  }
  int frame = showing().frame;
  if (ui::slider("Frame", frame, tag_.from, tag_.to)) hold_frame(frame);
  if (!frames.slices.empty()) ui::setting(shell_.options(), settings_.slices);
}

void PatchDemo::view_panel() {
  for (const auto& [view, label] :
       {std::pair{View::picture, "Picture"}, {View::atlas, "Atlas"}, {View::difference, "Difference"}}) {
    if (!ui::button(label, 3, settings_.view == view)) continue;
    if ((view == View::atlas) != (settings_.view == View::atlas)) framing_.fit();
    settings_.view = view;
  }
  if (settings_.view == View::atlas) {
    ui::note("What the GPU holds at full size. This frame's own part is marked.");
  } else {
    if (settings_.view == View::difference)
      ui::note("Against plain: grey is equal, blue within 2/255, red beyond.");
    ui::setting(shell_.options(), settings_.drawing);
    if (settings_.drawing != Drawing::one_quad) ui::note(explanation_of(settings_.drawing), ui::color::bad);
    if (!shows_copies()) ui::setting(shell_.options(), settings_.highlight);
  }
  if (settings_.view == View::picture && settings_.drawing == Drawing::one_quad) {
    if (ui::setting(shell_.options(), settings_.copies)) framing_.fit();
  }
  if (shows_copies()) {
    BatchOptions& batch = settings_.batch;
    ui::setting(shell_.options(), batch.overdraw);
    for (bool* on : {&batch.trim, &batch.skip_hidden, &batch.unpacked}) {
      if (shell_.mode() == app::Mode::tuned) ui::setting(shell_.options(), *on);
    }
  }

  if (float zoom = framing_.zoom(); ui::slider("Zoom", zoom, 0.1F, 16, "%.2f×", ui::Scale::logarithmic))
    framing_.zoom_to(zoom);
  if (float degrees = framing_.degrees(); ui::slider("Rotate", degrees, -180, 180, "%.0f°"))
    framing_.turn_to(degrees);
  ui::setting(shell_.options(), settings_.backdrop);
  if (ui::button("Fit", 2)) framing_.fit();
  ImGui::BeginDisabled(shell_.busy() || shown_ == nullptr);
  if (ui::button("Save pack…", 2)) shell_.defer([this] { save_pack(); });
  ui::hint("The pages and JSON of what is on show, as a zip that opens here again.");
  const auto save_for = [this](const char* label, const app::Starter& starter) {
    if (ui::button(label, 2)) shell_.defer([this, starter] { save_pack(starter); });
    ui::hint("A small project that plays this pack, with the player in it.");
  };
  save_for("Save for PixiJS", {"patch", "pixi", "zoetrope-pixi", "pack"});
  save_for("Save for Godot", {"patch", "godot", "", "pack"});
  ImGui::EndDisabled();
}

void PatchDemo::packing_panel() {
  const Animation& animation = *scene_->animation;
  const Costs& costs = scene_->costs;
  ui::note(Line("{} frames of {}×{}, {} distinct. Cell sizes tried:", animation.frame_count(),
                animation.width(), animation.height(), animation.picture_count())
               .c_str());
  for (const CellTrial& trial : costs.trials) {
    memory_bar(Line("{} px", trial.shape.size).c_str(), trial.bytes, costs, trial.shape == costs.best_cell);
  }
  ImGui::BeginDisabled(shell_.busy());
  if (ui::setting(shell_.options(), settings_.load.packing.borderless)) shell_.defer([this] { repack(); });
  ImGui::EndDisabled();
}

void PatchDemo::input_panel() {
  constexpr int most_in_grid = 64;
  const bool realigned = ui::setting(shell_.options(), settings_.load.align);
  ui::slider("Sheet columns", settings_.load.grid.columns, 1, most_in_grid, "%d", ui::Scale::logarithmic);
  ui::slider("Sheet rows", settings_.load.grid.rows, 1, most_in_grid, "%d", ui::Scale::logarithmic);
  if (settings_.load.grid != Grid()) {
    ui::setting(shell_.options(), settings_.load.grid.gap);
    ui::setting(shell_.options(), settings_.load.grid.margin);
  }
  ui::setting(shell_.options(), settings_.load.frames_per_second);
  ui::setting(shell_.options(), settings_.load.tolerance);
  const bool is_stale = settings_.load.grid != reading_.load.grid ||
                        settings_.load.tolerance != reading_.load.tolerance ||
                        settings_.load.frames_per_second != reading_.load.frames_per_second;
  if (ui::button("Read again", 1, is_stale) || realigned)
    shell_.defer([this] { read({reading_.inputs, settings_.load}, false); });
  ui::setting(shell_.options(), settings_.filter);
}

}  // namespace zoetrope::patch::demo
