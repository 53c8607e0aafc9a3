// The crowd demo's part of the side panel.
#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "zoetrope/anim/pose.hpp"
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
  if (baked().source && !baked().bake.is_simulation && ui::section("Teams and outfits", false))
    baking_.roles_section();
  if (ui::section("Texture", false)) texture_section();
  if (mode() == Mode::tuned && ui::section("Optimisations", false)) speed_section();
  if (ui::section("Bake and export", false) && baking_.baking_section())
    shell_.defer([this] {
      shell_.save({fmt::format("{}.obj", io::stem(baked().bake.name)), export_pose()});
    });
}

void CrowdDemo::crowd_section() {
  const vat::Bake& bake = baked().bake;
  constexpr std::array names = {"Bats", "Tigers", "Siege"};
  if (ui::begin_combo("Model", lineup_.scene == Scene::opened ? io::file_name(bake.name)
                                                              : names[static_cast<int>(lineup_.scene)])) {
    for (const Scene scene : {Scene::bats, Scene::tigers, Scene::siege}) {
      if (!ui::item(names[static_cast<int>(scene)], lineup_.scene == scene)) continue;
      built_in_ = scene;
      shell_.defer([this] { shell_.open({}); });
    }
    if (ui::item("Your own…", false)) shell_.defer([this] { shell_.pick_files(); });
    ImGui::EndCombo();
  }
  if (!baked().can_bake_again()) ui::note("This is a finished bake. The other modes need its skeleton.");
  if (bake.is_simulation && cast_->lineup.clip >= 0) time_controls();
  if (bake.is_simulation && lineup_.scene == Scene::opened) baking_.simulation_controls();

  if (int count = wanted_count();
      ui::slider("Count", count, 1, most_characters, "%d", ui::Scale::logarithmic))
    lineup_.count = count;
  if (!cast_->lineup.pair && wanted_lineup().count < wanted_count()) {
    ui::note(
        Line("Only {} are drawn: more would stall this mode.", io::format_count(cast_->lineup.count).c_str()),
        ui::color::accent);
  }

  const std::string_view mixed = cast_->lineup.besieges() ? "When clicked" : "Each its own";
  const int first_choice = bake.is_simulation && !cast_->lineup.besieges() ? 0 : -1;
  if (std::ssize(bake.clips) - first_choice > 1 &&
      ui::begin_combo("Clip", cast_->lineup.clip < 0 ? mixed : bake.clips[cast_->lineup.clip].name)) {
    for (int clip = first_choice; clip < static_cast<int>(bake.clips.size()); ++clip) {
      if (ui::item(clip < 0 ? mixed : bake.clips[clip].name, clip == cast_->lineup.clip)) choose_clip(clip);
    }
    ImGui::EndCombo();
  }
  selection_.controls(sight());
  if (baked().has_baselines()) ui::setting(shell_.options(), lineup_.pair);
  ui::setting(shell_.options(), lineup_.backdrop);
  if (cast_->landscape.grass && cast_->lineup.count > 4 &&
      ui::setting(shell_.options(), camera_.wants_overview))
    camera_.reframe(Camera::Reframe::yes);
  ui::setting(shell_.options(), camera_.controls.orbit.orthographic);
  diagrams_.controls(shell_.options(), sight());
  if (mode() == Mode::classic) baking_.classic_controls();
}

void CrowdDemo::time_controls() {
  app::Clock& clock = shell_.clock();
  const vat::BakedClip& clip = baked().bake.clips[cast_->lineup.clip];
  float time_s = anim::time_in_clip(clock.time_s, clip.duration_s, clip.loops);
  if (ui::slider("Clip time", time_s, 0, clip.duration_s, "%.2f s")) clock = {time_s, clock.speed, true};
  if (ui::button("Play from the start")) clock = {0, clock.speed, false};
}

void CrowdDemo::texture_section() {
  if (const vat::Bake& bake = baked().bake; !bake.frames.empty()) {
    ui::note("Its topology changes, so it has a mesh for each frame, and no texture.");
    return ui::figure("All frames", Line("{} meshes, {}", bake.frames.size(),
                                         io::format_bytes(bake.texture_bytes()).c_str()));
  }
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
    if (lod == 0) triangles = baked().bake.triangles();
    const glm::vec3 color = glm::sqrt(vat::CrowdRenderer::color_of_level(lod));
    const io::ShortText count = io::format_count(drawn);
    ui::meter(static_cast<float>(drawn) / static_cast<float>(cast_->drawn),
              lod < 0 ? Line("{} as impostors", count.c_str())
                      : Line("{} with {} triangles", count.c_str(), triangles),
              ImGui::GetColorU32({color.r, color.g, color.b, 0.45F}));
  }
}

}  // namespace zoetrope::crowd
