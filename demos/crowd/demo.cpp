#include "demo.hpp"

#include <algorithm>
#include <utility>

#include "zoetrope/anim/reading.hpp"
#include "zoetrope/app/ui/diagram.hpp"
#include "zoetrope/app/ui/widgets.hpp"

#include "stampede.hpp"

namespace zoetrope::crowd {

using app::Mode;
using Reframe = Camera::Reframe;

namespace {

int characters_within(std::size_t triangles, const vat::Bake& bake) {
  return static_cast<int>(std::max<std::size_t>(triangles / bake.triangles(), 1));
}

/// -1 for no name, or with `warnings` for one that the bake lacks.
int clip_named(const vat::Bake& bake, const std::string& name, io::Warnings* warnings) {
  int clip = -1;
  if (!name.empty())
    fails(warnings,
          [&] { clip = static_cast<int>(vat::find_clip(vat::names_of(bake.clips), name, bake.name)); });
  return clip;
}

}  // namespace

void CrowdDemo::open(const io::Inputs& inputs) {
  io::Inputs files = inputs;
  baking_.read_props(files);
  const Scene scene = files.paths.empty() ? built_in_ : Scene::opened;
  if (scene == Scene::siege && !castle_.banner) {
    return shell_.start_job("Simulating", std::make_unique<CastleBuilder>(),
                            [this, source = inputs.source](CastleBuilder& built) {
                              castle_ = built.result();
                              open_scene(castle_.wall, Scene::siege, source);
                            });
  }
  if (scene == Scene::siege) {
    files = castle_.wall;
  } else if (scene != Scene::opened) {
    files = {std::make_shared<io::MemoryFiles>(app::demo_assets()),
             {scene == Scene::bats ? "bat.glb" : "tiger.glb"}};
    if (!scenery_) scenery_ = vat::load_prop(*files.source, "scenery.glb");
  }
  open_scene(files, scene, inputs.source);
}

void CrowdDemo::open_scene(const io::Inputs& files, Scene scene,
                           std::shared_ptr<const io::FileSource> source) {
  const double start_s = baking_.baked() ? 0 : shell_.clock().time_s;
  baking_.open(files, [this, scene, start_s, source = std::move(source)](std::shared_ptr<BakedModel> made) {
    adopt(std::move(made), scene);
    // Or it would be over before it was seen.
    if (baked().bake.is_simulation && shell_.interactive()) shell_.clock().time_s = start_s;
    // With a texture that was missing, the same files open again.
    if (std::exchange(source_, source).lock() != source) camera_.reframe(Reframe::as_asked);
  });
}

void CrowdDemo::adopt(std::shared_ptr<BakedModel> made, Scene scene) {
  int clip = clip_named(made->bake, clip_name_, shell_.interactive() ? &made->warnings : nullptr);
  if (clip < 0 && made->bake.clips[0].name == anim::joined_clip_name) clip = 0;
  if (!made->has_baselines() && shell_.mode() != Mode::tuned && !shell_.interactive())
    io::warn(made->warnings, made->bake.name,
             made->can_bake_again() ? "is a simulation that only tuned mode can draw"
                                    : "is already baked, so it is shown in tuned mode");
  baking_.adopt(std::move(made));
  drop_cast();
  choose_clip(clip);
  lineup_.scene = scene;
  stage_.reset();
}

void CrowdDemo::drop_cast() {
  renderers_.reset();
  diagrams_.forget_model();
  cast_.reset();
}

void CrowdDemo::follow_bake(const BakedModel& before) {
  if (&before == &baked()) return renderers_.reset();  // It has a new classic bake.
  drop_cast();
  const int chosen = lineup_.clip < 0 ? -1 : before.source_clip(lineup_.clip);
  int clip = static_cast<int>(baked().bake.clips.size()) - 1;
  while (clip >= 0 && baked().source_clip(clip) != chosen) --clip;
  choose_clip(clip);
}

void CrowdDemo::follow_options(bool is_new_step) {
  choose_clip(clip_named(baked().bake, clip_name_, nullptr));
  baking_.follow_options();
  if (is_new_step) camera_.reframe(Reframe::as_asked);
}

void CrowdDemo::choose_clip(int clip) {
  lineup_.clip = clip;
  clip_name_ = clip < 0 ? "" : baked().bake.clips[clip].name;
  if (clip_named(baked().bake, clip_name_, nullptr) != clip) clip_name_ = std::to_string(clip);
}

Mode CrowdDemo::mode() const {
  const Mode chosen = shell_.mode();
  return !baked().has_baselines() || (chosen == Mode::classic && !baked().classic) ? Mode::tuned : chosen;
}

int CrowdDemo::wanted_count() const {
  constexpr int usual_count = 300;
  if (lineup_.count > 0) return lineup_.count;
  if (baked().bake.is_simulation) return lineup_.besieges() ? Castle::usual_count : 1;
  return lineup_.stampedes(baked().bake) ? Stampede::usual_count
                                         : std::min(usual_count, characters_within(3'000'000, baked().bake));
}

Lineup CrowdDemo::wanted_lineup() const {
  Lineup lineup = lineup_;
  lineup.count = wanted_count();
  lineup.pair = lineup.pair && baked().has_baselines();
  if (lineup.pair) lineup.count = 1;
  const bool stands =
      baked().bake.is_simulation || (lineup.count == 1 && (lineup.pair || lineup_.scene != Scene::bats));
  if (stands && !lineup.besieges()) lineup.clip = std::max(lineup.clip, 0);
  // These modes draw every triangle of everyone, and a frame of many seconds would lock the panel.
  if (mode() != Mode::tuned && shell_.interactive())
    lineup.count = std::min(lineup.count, characters_within(10'000'000, baked().bake));
  return lineup;
}

void CrowdDemo::line_up(const Lineup& lineup) {
  if (cast_) {
    const Lineup& before = cast_->lineup;
    if (lineup.count != before.count || lineup.backdrop != before.backdrop)
      camera_.reframe(Reframe::unless_moved);
    if (lineup.pair != before.pair || lineup.stampedes(baked().bake) != before.stampedes(baked().bake))
      camera_.reframe(Reframe::yes);
    if (lineup.pair != before.pair || !lineup.backdrop) stage_.reset();
  }
  selection_.clear();
  cast_.reset();  // First, since a million characters take a good part of a page's memory.
  cast_ = std::make_unique<Cast>(baking_.baked(), lineup, shell_.seed(), castle_);
  if (renderers_) renderers_->forget_extras();
  tuned_is_current_ = false;
}

Renderers& CrowdDemo::renderers() {
  // A renderer keeps what a larger crowd needed, which the memory figure would then count.
  const std::pair wanted(mode(), ImGui::IsAnyItemActive()
                                     ? renderers_made_for_.second
                                     : app::fingerprint(workload().key, tuning_.impostors));
  if (std::exchange(renderers_made_for_, wanted) != wanted || !renderers_) {
    renderers_.emplace(shell_.device(), baking_.baked());
    tuned_is_current_ = false;
  }
  return *renderers_;
}

app::Workload CrowdDemo::workload() const {
  if (!cast_) return {};
  const char* stand_in = baked().can_bake_again() ? "This mode has no bake, so tuned draws in its place."
                                                  : "This is a finished bake, which only tuned can draw.";
  return {.key = app::fingerprint(&baked(), wanted_count(), lineup_.clip, lineup_.pair, lineup_.backdrop,
                                  frozen_),
          .unmeasured = mode() != shell_.mode() ? stand_in : nullptr,
          .drawn = static_cast<int>(cast_->drawn),
          .wanted = wanted_count(),
          .unit = "characters",
          .can_thin = lineup_.count == 0 && !lineup_.pair};
}

bool CrowdDemo::on_event(const app::Event& event) {
  camera_.controls.on_event(event);
  if (event.kind == app::Event::Kind::key_down && event.key == 'f') camera_.reframe(Reframe::yes);
  if (!cast_) return false;
  const float reach =
      4 * (placed_orbit(*cast_, camera_.controls.orbit).distance + cast_->placed_bounds().diagonal());
  selection_.on_event(sight(), event, reach);
  return false;
}

void CrowdDemo::update(const app::Frame& frame) {
  frame_ = frame;
  if (!baking_.baked()) return;
  baking_.update();
  // While another input opens, the options are already its own.
  if (const Lineup lineup = wanted_lineup(); !cast_ || (lineup != cast_->lineup && !shell_.opening()))
    line_up(lineup);
  camera_.update(shell_, *cast_, frame);

  const std::size_t drawn =
      app::thinned(cast_->lineup.count, workload().can_thin && !lineup_.besieges() ? frame.load : 1);
  if (std::exchange(cast_->drawn, drawn) != drawn) tuned_is_current_ = false;
  selection_.keep_within(drawn);

  Renderers& all = renderers();
  cast_->advance(frame.time_s, [&](std::size_t first, std::span<const vat::Character> run) {
    if (tuned_is_current_) all.renew(first, run);
  });
  const bool draws_tuned = mode() == Mode::tuned || (mode() == Mode::plain && cast_->lineup.pair);
  if (draws_tuned && !std::exchange(tuned_is_current_, true)) all.fill(cast_->characters());
}

void CrowdDemo::draw_characters(const scene::Frame& frame) {
  const std::span<const vat::Character> skinned =
      cast_->lineup.pair ? cast_->skinned_twin : cast_->director->leaders(frame.time_s);
  if (!skinned.empty()) renderers_->skinned().draw(frame, skinned);
  renderers_->draw_extras(frame, cast_->extras, {.impostors = false});
  if (mode() == Mode::classic) {
    renderers_->classic().draw(frame, cast_->characters());
  } else if (mode() == Mode::plain && !cast_->lineup.pair) {
    renderers_->skinned().draw(frame, cast_->characters());
  } else {
    // A small crowd's shadow is cheaper from coarse meshes than from impostors made just for it.
    vat::CrowdOptions tuning = tuning_;
    tuning.impostors &= frame.pass != scene::Pass::shadow || cast_->lineup.count > 2000;
    if (frozen_ && frame.pass == scene::Pass::shadow) return;  // Or those that are culled would cast shadows.
    if (frozen_) tuning.culling_view = &frozen_view_;
    renderers_->tuned().draw(frame, tuning);
  }
}

void CrowdDemo::draw(const app::Frame& frame) {
  gl::Device& device = shell_.device();
  const gl::PassOptions clearing{.clear_color = glm::vec4(0.2F, 0.22F, 0.28F, 1), .clear_depth = true};
  if (!cast_) {
    const gl::Pass empty(device, clearing);
    return;
  }

  view_ = view_of(*cast_, diagrams_.room_left(frame, mode()), camera_.controls.orbit);
  if (frozen_) frozen_view_ = view_of(*cast_, frame, close_up(*cast_, frame));
  const scene::Frame shared{view_, cast_->landscape.environment, frame.time_s};

  diagrams_.draw(device, *renderers_, sight());
  if (!cast_->lineup.backdrop) {
    const gl::Pass pass(device, clearing);
    return draw_characters(shared);
  }
  if (!stage_) stage_.emplace(device, cast_->lineup.flies() ? &*scenery_ : nullptr);
  stage_->draw(
      shared,
      {.landscape = cast_->landscape,
       .characters = cast_->characters().first(baked().bake.is_simulation ? 0 : cast_->drawn),
       .draw_characters = [this](const scene::Frame& pass) { draw_characters(pass); },
       .orbit = placed_orbit(*cast_, camera_.controls.orbit),
       .bounds = cast_->placed_bounds(),
       .character_radius_m = cast_->ringside ? 0.75F : 0.3F * cast_->spacing * cast_->landscape.site.unit_m,
       .load = workload().can_thin ? frame.load : 1,
       .seed = shell_.seed()});
}

void CrowdDemo::overlay() {
  namespace ui = app::ui;
  if (!cast_) return;
  selection_.overlay(sight());
  diagrams_.overlay(sight());
  const glm::vec3 eye = frozen_view_.eye;
  if (!frozen_ || mode() != Mode::tuned || glm::dot(eye - view_.eye, view_.forward()) < 0.1F) return;
  ui::draw_dot(ui::place_of(view_, eye), ui::color::accent, 6);
  ui::draw_label(ui::place_of(view_, eye) + glm::vec2(0, 12), "The camera", {0.5F, 0});
}

void CrowdDemo::release_gpu() {
  renderers_.reset();
  stage_.reset();
  diagrams_.release_gpu();
}

io::Bytes CrowdDemo::export_pose() {
  const int index = std::max(lineup_.clip, 0);
  const vat::BakedClip& clip = baked().bake.clips[index];
  return renderers().export_pose(
      mode(), {index, anim::time_in_clip(shell_.clock().time_s, clip.duration_s, clip.loops)});
}

}  // namespace zoetrope::crowd
