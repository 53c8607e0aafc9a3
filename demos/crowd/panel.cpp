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
  if (!cast_) return;
  if (ui::section("Crowd")) crowd_section();
  if (baked().source && ui::section("Meshes and props", false)) baking_.meshes_section();
  if (ui::section("Texture", false)) texture_section();
  if (mode() == Mode::tuned && ui::section("Optimisations", false)) speed_section();
  if (ui::section("Bake and export", false) && baking_.baking_section())
    shell_.defer([this] {
      shell_.save({fmt::format("{}.obj", io::stem(baked().bake.name)), export_pose()});
    });
}

void CrowdDemo::crowd_section() {
  const vat::Bake& bake = baked().bake;
  const char* built_in = lineup_.scene == Scene::bats ? "Bats" : "Tigers";
  if (ui::begin_combo("Model", lineup_.scene == Scene::opened ? io::file_name(bake.name) : built_in)) {
    for (const auto& [scene, name] : {std::pair{Scene::bats, "Bats"}, {Scene::tigers, "Tigers"}}) {
      if (!ui::item(name, lineup_.scene == scene)) continue;
      built_in_ = scene;
      shell_.defer([this] { shell_.open({}); });
    }
    if (ui::item("Your own…", false)) shell_.defer([this] { shell_.pick_files(); });
    ImGui::EndCombo();
  }
  if (!baked().model) ui::note("This is a finished bake. The other modes need its skeleton.");

  if (int count = wanted_count();
      ui::slider("Count", count, 1, most_characters, "%d", ui::Scale::logarithmic))
    lineup_.count = count;
  if (!cast_->lineup.pair && wanted_lineup().count < wanted_count()) {
    ui::note(
        Line("Only {} are drawn: more would stall this mode.", io::format_count(cast_->lineup.count).c_str()),
        ui::color::accent);
  }

  constexpr std::string_view mixed = "Each its own";
  if (ui::begin_combo("Clip", cast_->lineup.clip < 0 ? mixed : bake.clips[cast_->lineup.clip].name)) {
    for (int clip = -1; clip < static_cast<int>(bake.clips.size()); ++clip) {
      if (ui::item(clip < 0 ? mixed : bake.clips[clip].name, clip == lineup_.clip)) choose_clip(clip);
    }
    ImGui::EndCombo();
  }
  selection_.controls(sight());
  if (baked().model) ui::setting(shell_.options(), lineup_.pair);
  ui::setting(shell_.options(), lineup_.backdrop);
  if (cast_->landscape.grass && cast_->lineup.count > 4 &&
      ui::setting(shell_.options(), camera_.wants_overview))
    camera_.reframe(Camera::Reframe::yes);
  ui::setting(shell_.options(), camera_.controls.orbit.orthographic);
  diagrams_.controls(shell_.options(), sight());
  if (mode() == Mode::classic) baking_.classic_controls();
}

void CrowdDemo::texture_section() {
  if (mode() == Mode::plain) {
    ui::note("This mode has no animation texture. Choose classic or tuned.");
    return;
  }

  const vat::Playback playback = cast_->watched_playback(frame_.time_s);
  const vat::BakedClip& clip = baked().bake.clips[playback.clip];
  ui::figure("First character", clip.name);
  diagrams_.texture_panel(clip.duration_s > 0 ? playback.time_s / clip.duration_s : 0);
  if (mode() == Mode::classic) {
    ui::figure("This clip", Line("{} steps × {} vertices", baked().classic->clips[playback.clip].steps,
                                 baked().classic->rest.size()));
    ui::figure("All clips", io::format_bytes(io::bytes_of(baked().classic->texels).size()).c_str());
    return;
  }
  const vat::Bake& bake = baked().bake;
  const bool skinned = !bake.skinning_bones.empty();
  ui::figure("This clip",
             skinned ? Line("{} steps × {} bones", clip.bones.steps, bake.skinning_bones.size())
                     : Line("{} steps × {} tracks, {} bits", clip.steps, bake.position_tracks, clip.bits));
  if (!baked().model) return ui::figure("All clips", io::format_bytes(bake.texture_bytes()).c_str());

  baking_.storage_controls();
}

void CrowdDemo::speed_section() {
  const app::Options& options = shell_.options();
  for (bool* on : {&tuning_.cull, &tuning_.occlusion, &tuning_.levels, &tuning_.impostors, &frozen_})
    ui::setting(options, *on);
  ui::setting(options, tuning_.error_px);
  ui::setting(options, tuning_.coloring);
  if (tuning_.coloring == vat::Coloring::by_error) ui::note("Blue has no error; red is at the tolerance.");
  if (!renderers_) return;

  const std::vector<vat::Level>& lods = baked().bake.levels;
  for (std::size_t row = 0; row <= lods.size(); ++row) {
    const int lod = row < lods.size() ? static_cast<int>(row) : vat::Run::impostor;
    std::uint64_t drawn = 0;
    std::uint64_t triangles = 0;
    for (const vat::Run& run : renderers_->tuned().renderer().runs())
      drawn += run.level == lod ? run.count : 0;
    for (const anim::Part& part : lods[std::max(lod, 0)].parts) triangles += part.index_count / 3;
    const glm::vec3 color = glm::sqrt(vat::CrowdRenderer::color_of_level(lod));
    const io::ShortText count = io::format_count(drawn);
    ui::meter(static_cast<float>(drawn) / static_cast<float>(cast_->drawn),
              lod < 0 ? Line("{} as impostors", count.c_str())
                      : Line("{} with {} triangles", count.c_str(), triangles),
              ImGui::GetColorU32({color.r, color.g, color.b, 0.45F}));
  }
}

}  // namespace zoetrope::crowd
