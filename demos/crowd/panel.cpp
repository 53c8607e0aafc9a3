// The crowd demo's part of the side panel.
#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "zoetrope/app/ui/line.hpp"
#include "zoetrope/app/ui/setting.hpp"
#include "zoetrope/app/ui/widgets.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/text/text.hpp"

#include "demo.hpp"

namespace zoetrope::crowd {
namespace {

namespace ui = app::ui;
using app::Mode;

using ui::Line;

}  // namespace

void CrowdDemo::panel() {
  if (!director_) return;
  if (ui::section("Crowd")) crowd_section();
  if (baked_->source && ui::section("Meshes and props", false)) meshes_section();
  if (ui::section("Texture", false)) texture_section();
  if (mode() == Mode::tuned && ui::section("Optimisations", false)) speed_section();
  if (ui::section("Bake and export", false)) baking_section();
}

void CrowdDemo::crowd_section() {
  const vat::Bake& bake = baked_->bake;
  const char* built_in = scene_ == Scene::bats ? "Bats" : "Tigers";
  if (ui::begin_combo("Model", scene_ == Scene::opened ? io::file_name(bake.name) : built_in)) {
    for (const auto& [scene, name] : {std::pair{Scene::bats, "Bats"}, {Scene::tigers, "Tigers"}}) {
      if (!ui::item(name, scene_ == scene)) continue;
      built_in_ = scene;
      shell_.defer([this] { shell_.open({}); });
    }
    if (ui::item("Your own…", false)) shell_.defer([this] { shell_.pick_files(); });
    ImGui::EndCombo();
  }
  if (!baked_->model) ui::note("This is a finished bake. The other modes need its skeleton.");

  ui::setting(shell_.options(), lineup_.count);
  if (!lined_up_.pair && wanted_lineup().count < lineup_.count) {
    ui::note(
        Line("Only {} are drawn: more would stall this mode.", io::format_count(lined_up_.count).c_str()),
        ui::color::accent);
  }

  constexpr std::string_view mixed = "Each its own";
  if (ui::begin_combo("Clip", lined_up_.clip < 0 ? mixed : bake.clips[lined_up_.clip].name)) {
    for (int clip = -1; clip < static_cast<int>(bake.clips.size()); ++clip) {
      if (ui::item(clip < 0 ? mixed : bake.clips[clip].name, clip == lineup_.clip)) choose_clip(clip);
    }
    ImGui::EndCombo();
  }
  selection_controls();
  if (baked_->model) ui::setting(shell_.options(), lineup_.pair);
  ui::setting(shell_.options(), lineup_.backdrop);
  if (landscape_.grass && lined_up_.count > 4 && ui::setting(shell_.options(), wants_overview_))
    reframe_ = Reframe::yes;
  ui::setting(shell_.options(), camera_.orbit.orthographic);
  ui::setting(shell_.options(), diagram_);

  if (mode() != Mode::classic) return;
  const vat::ClassicBake& classic = *baked_->classic;
  if (diagram_ == Diagram::vertex)
    ui::slider("Vertex", traced_vertex_, 0, static_cast<int>(classic.rest.size()) - 1);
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

void CrowdDemo::texture_section() {
  if (mode() == Mode::plain) {
    ui::note("This mode has no animation texture. Choose classic or tuned.");
    return;
  }
  inspecting_ = true;
  const vat::Playback playback = watched_playback();
  const vat::BakedClip& clip = baked_->bake.clips[playback.clip];
  ui::figure("First character", clip.name);
  if (inspector_) inspector_->panel(clip.duration_s > 0 ? playback.time_s / clip.duration_s : 0);
  if (mode() == Mode::classic) {
    ui::figure("This clip", Line("{} steps × {} vertices", baked_->classic->clips[playback.clip].steps,
                                 baked_->classic->rest.size()));
    ui::figure("All clips", io::format_bytes(io::bytes_of(baked_->classic->texels).size()).c_str());
    return;
  }
  const vat::Bake& bake = baked_->bake;
  const bool skinned = !bake.skinning_bones.empty();
  ui::figure("This clip",
             skinned ? Line("{} steps × {} bones", clip.bones.steps, bake.skinning_bones.size())
                     : Line("{} steps × {} tracks, {} bits", clip.steps, bake.position_tracks, clip.bits));
  if (!baked_->model) return ui::figure("All clips", io::format_bytes(bake.texture_bytes()).c_str());

  ImGui::BeginDisabled(shell_.busy());
  if (ui::setting(shell_.options(), recipe_.storage)) shell_.defer([this] { bake_again(); });
  ImGui::EndDisabled();
  if (baked_->sizes.vertices == 0 && !shell_.busy() && !std::exchange(sizes_asked_, true))
    shell_.defer([this] { measure_storages(); });
  const auto size = [&](const char* label, std::uint64_t bytes, bool in_use) {
    ui::figure(label, bytes == 0
                          ? Line("–")
                          : Line("{}{}", io::format_bytes(in_use ? bake.texture_bytes() : bytes).c_str(),
                                 in_use ? ", in use" : ""));
  };
  size("As vertices", baked_->sizes.vertices, !skinned);
  size("As bones", baked_->sizes.bones, skinned);
}

void CrowdDemo::speed_section() {
  const app::Options& options = shell_.options();
  for (bool* on : {&tuning_.cull, &tuning_.levels, &tuning_.impostors, &frozen_}) ui::setting(options, *on);
  ui::setting(options, tuning_.error_px);
  ui::setting(options, tuning_.coloring);
  if (tuning_.coloring == vat::Coloring::by_error) ui::note("Blue has no error; red is at the tolerance.");
  if (!renderers_) return;

  const std::vector<vat::Level>& lods = baked_->bake.levels;
  for (std::size_t row = 0; row <= lods.size(); ++row) {
    const int lod = row < lods.size() ? static_cast<int>(row) : vat::Run::impostor;
    std::uint64_t drawn = 0;
    std::uint64_t triangles = 0;
    for (const vat::Run& run : renderers_->tuned().runs()) drawn += run.level == lod ? run.count : 0;
    for (const anim::Part& part : lods[std::max(lod, 0)].parts) triangles += part.index_count / 3;
    const glm::vec3 color = glm::sqrt(vat::CrowdRenderer::color_of_level(lod));
    const io::ShortText count = io::format_count(drawn);
    ui::meter(static_cast<float>(drawn) / static_cast<float>(drawn_),
              lod < 0 ? Line("{} as impostors", count.c_str())
                      : Line("{} with {} triangles", count.c_str(), triangles),
              ImGui::GetColorU32({color.r, color.g, color.b, 0.45F}));
  }
}

}  // namespace zoetrope::crowd
