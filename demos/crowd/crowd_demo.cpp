#include "crowd_demo.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "zoetrope/anim/gltf.hpp"

#include "flock.hpp"
#include "herd.hpp"

namespace zoetrope::crowd {
namespace {

using app::Mode;

int characters_within(std::size_t triangles, const vat::Bake& bake) {
  return static_cast<int>(std::max<std::size_t>(3 * triangles / bake.full_indices().size(), 1));
}

}  // namespace

void CrowdDemo::open(const io::Inputs& inputs) {
  if (inputs.paths.empty()) {
    open_scene(built_in_);
  } else {
    cast(std::make_unique<Casting>(inputs, first_recipe()), Scene::opened, true);
  }
}

void CrowdDemo::open_scene(Scene scene) {
  built_in_ = scene;
  const io::Inputs inputs{std::make_shared<io::MemoryFiles>(app::demo_assets()),
                          {scene == Scene::bats ? "bat.glb" : "tiger.glb"}};
  if (!scenery_) {
    io::Warnings none;
    scenery_ = anim::read_gltf(*inputs.source, "scenery.glb", none);
  }
  cast(std::make_unique<Casting>(inputs, first_recipe()), scene, true);
}

void CrowdDemo::cast(std::unique_ptr<Casting> casting, Scene scene, bool is_new) {
  shell_.start_job("Baking", std::move(casting),
                   [this, scene, is_new](Casting& done) { adopt(done.take(), scene, is_new); });
}

void CrowdDemo::adopt(std::unique_ptr<Cast> cast, Scene scene, bool is_new) {
  const bool is_first = !cast_;
  const vat::Bake& bake = cast->bake;
  if (!is_first) clip_name_.clear();
  lineup_.clip = clip_name_.empty() ? -1 : find_clip(names_of(bake.clips), clip_name_, bake.name);
  if (!cast->model && shell_.mode() != Mode::tuned) {
    io::warn(cast->warnings, bake.name, "is already baked, so it is shown in tuned mode");
  }
  shell_.warn(cast->warnings);

  if (is_new) {
    if (!is_first) recipe_ = {};
    if (!is_first || !shell_.options().given("--count"))
      lineup_.count = std::min(300, characters_within(3'000'000, bake));
    camera_is_given_ = is_first;
    reframe_ = true;
    setting_.reset();
  }
  players_.reset();
  director_.reset();
  cast_ = std::move(cast);
  scene_ = scene;
  classic_tried_ = false;
}

void CrowdDemo::bake_classic() {
  classic_tried_ = true;
  const gl::Limits& limits = shell_.device().limits();
  auto baker = std::make_unique<vat::ClassicBaker>(
      *cast_->model, vat::ClassicOptions{max_offset_, limits.texture_side, limits.array_layers});
  shell_.start_job("Baking the classic way", std::move(baker), [this](vat::ClassicBaker& done) {
    players_.reset();
    const vat::ClassicBake& bake = cast_->classic.emplace(done.take());
    if (bake.clipped == 0) return;
    shell_.warn(
        {io::Error(
             cast_->bake.name,
             fmt::format("classic mode clipped {} offsets at {:g} units; --max-offset {:.4g} holds them all",
                         bake.clipped, bake.max_offset, bake.largest_offset * 1.001F))
             .what()});
  });
}

Mode CrowdDemo::mode() const {
  const Mode chosen = shell_.mode();
  return !cast_->model || (chosen == Mode::classic && !cast_->classic) ? Mode::tuned : chosen;
}

CrowdDemo::Lineup CrowdDemo::wanted_lineup() const {
  Lineup lineup = lineup_;
  lineup.pair = lineup.pair && cast_->model;
  if (lineup.pair) lineup.count = 1;
  if (lineup.count == 1 && (lineup.pair || scene_ != Scene::bats)) lineup.clip = std::max(lineup.clip, 0);
  // These modes draw every triangle of everyone, and a frame of many seconds would lock the panel.
  if (mode() != Mode::tuned && shell_.interactive())
    lineup.count = std::min(lineup.count, characters_within(10'000'000, cast_->bake));
  return lineup;
}

void CrowdDemo::line_up(const Lineup& lineup) {
  reframe_ = reframe_ || (director_ && (lineup.count != lined_up_.count || lineup.pair != lined_up_.pair));
  director_.reset();  // First, since a million characters take a good part of a page's memory.
  if (scene_ == Scene::bats && !lineup.pair) {
    director_ = std::make_unique<Flock>(cast_->bake, lineup.count, shell_.seed(), lineup.clip);
    spacing_ = 1;
  } else {
    auto herd = std::make_unique<Herd>(cast_->bake, lineup.count, shell_.seed(), lineup.clip);
    spacing_ = herd->spacing();
    director_ = std::move(herd);
  }
  if (lineup.pair != lined_up_.pair) setting_.reset();
  lined_up_ = lineup;
  tuned_is_current_ = false;
}

void CrowdDemo::frame_camera(const app::Frame& frame) {
  const bool flying = scene_ == Scene::bats && !lined_up_.pair;
  anim::Box box = director_->bounds();
  if (lined_up_.pair) box.min.x -= spacing_;

  scene::Orbit orbit{.yaw_rad = lined_up_.count > 1 ? 0.15F : 0.35F,
                     .pitch_rad = lined_up_.count > 4 ? 0.6F : 0.28F};
  const glm::vec2 free = glm::max(frame.free_max - frame.free_min, 1.0F);
  orbit.frame(box.min, box.max, free.x / free.y);
  orbit.distance *= 1.03F * static_cast<float>(frame.size.y) / free.y;
  if (flying) {
    const float spread = box.max.y / 10;
    orbit = {.target = {0, 4.4F * spread, 0},
             .distance = 17.5F * spread * std::max(1.0F, 0.8F * free.y / free.x),
             .pitch_rad = -0.04F};
  }

  const scene::Orbit given = std::exchange(camera_.orbit, orbit);
  if (std::exchange(camera_is_given_, false)) {
    if (shell_.options().given("--orbit"))
      camera_.orbit = {orbit.target, given.distance, given.yaw_rad, given.pitch_rad};
    if (shell_.options().given("--target")) camera_.orbit.target = given.target;
  }
  camera_.nearest = 0.3F * spacing_;
  camera_.farthest = 4 * orbit.distance + 20 * spacing_;
  camera_.lowest_pitch_rad = flying ? -0.2F : 0.02F;
}

Players& CrowdDemo::players() {
  if (std::exchange(players_mode_, mode()) != mode()) players_.reset();
  if (!players_) {
    players_.emplace(shell_.device(), *cast_);
    tuned_is_current_ = false;
  }
  return *players_;
}

bool CrowdDemo::on_event(const app::Event& event) {
  camera_.on_event(event);
  if (event.kind == app::Event::Kind::key_down && event.key == 'f') reframe_ = true;
  return false;
}

void CrowdDemo::update(const app::Frame& frame) {
  if (!cast_) return;
  if (shell_.mode() != Mode::classic) classic_tried_ = cast_->classic.has_value();
  if (shell_.mode() == Mode::classic && cast_->model && !classic_tried_ && !shell_.busy()) bake_classic();
  if (const Lineup lineup = wanted_lineup(); !director_ || lineup != lined_up_) line_up(lineup);
  if (std::exchange(reframe_, false)) frame_camera(frame);
  camera_.update(shell_, frame);

  Players& all = players();
  const bool uploads = mode() == Mode::tuned || (mode() == Mode::plain && lined_up_.pair);
  director_->advance(frame.time_s, [&](std::size_t first, std::span<const vat::Character> run) {
    if (uploads && tuned_is_current_) all.tuned().set(first, run);
  });
  if (uploads && !std::exchange(tuned_is_current_, true)) {
    all.tuned().resize(director_->characters().size());
    all.tuned().set(0, director_->characters());
  }
  skinned_twin_[0] = director_->characters()[0];
  skinned_twin_[0].stand(skinned_twin_[0].from - glm::vec3(spacing_, 0, 0));
}

vat::Playback CrowdDemo::watched_playback() const {
  const vat::Character& first = director_->characters()[0];
  const vat::BakedClip& clip = cast_->bake.clips[first.playing.clip];
  return {first.playing.clip, anim::time_in_clip(first.clip_time_s(first.playing, shell_.clock().time_s),
                                                 clip.duration_s, clip.loops)};
}

Weather CrowdDemo::weather() const {
  const anim::Box box = director_->bounds();
  if (scene_ != Scene::bats) return Weather::day(spacing_, box.min.y, box.max.x);
  Weather dusk = Weather::dusk(box.max.x);
  if (lined_up_.pair) dusk.look.ground_y = box.min.y - 0.2F;
  return dusk;
}

/// 0 where a character's shadow would be too few texels to show.
float CrowdDemo::shadow_radius() const {
  const anim::Box box = director_->bounds();
  const float radius = std::min(box.diagonal() / 2 + spacing_, 1.5F * camera_.orbit.distance + spacing_);
  if (scene_ == Scene::bats && !lined_up_.pair) return box.max.x < 30 ? std::max(radius, 22.0F) : 0;
  return radius < 26 * spacing_ ? radius : 0;
}

void CrowdDemo::draw_characters(const vat::Shot& shot, bool for_shadow) {
  const std::span<const vat::Character> skinned =
      lined_up_.pair ? skinned_twin_ : director_->leaders(shot.time_s);
  if (!skinned.empty()) players_->skinned().draw(shot, skinned);
  if (mode() == Mode::classic) {
    players_->classic().draw(shot, director_->characters());
  } else if (mode() == Mode::plain && !lined_up_.pair) {
    players_->skinned().draw(shot, director_->characters());
  } else {
    // A small crowd's blurred shadow is cheaper from coarse meshes than from sprites made just for it.
    const bool sprites = !no_impostors_ && (!for_shadow || lined_up_.count > 2000);
    players_->tuned().draw(shot, {!no_culling_, !no_levels_, sprites, error_px_, coloring_});
  }
}

void CrowdDemo::draw(const app::Frame& frame) {
  gl::Device& device = shell_.device();
  const gl::Pass pass(device, {.clear_color = glm::vec4(0.2F, 0.22F, 0.28F, 1), .clear_depth = true});
  if (!director_) return;

  const scene::Orbit& orbit = camera_.orbit;
  const float farthest =
      orbit.distance + glm::length(orbit.target) + director_->bounds().diagonal() + 40 * spacing_;
  view_ = camera_.view(frame, orbit.distance / 40, farthest);
  const Weather now = weather();
  vat::Shot shot{view_, now.lighting, frame.time_s};
  if (no_backdrop_) {
    shot.lighting.haze_distance = scene::Lighting{}.haze_distance;
    draw_characters(shot, false);
  } else {
    if (!setting_) setting_.emplace(device, scene_ == Scene::bats && !lined_up_.pair ? &*scenery_ : nullptr);
    setting_->draw(shot, now.look, orbit.target, shadow_radius(),
                   [this](const vat::Shot& from, bool for_shadow) { draw_characters(from, for_shadow); });
  }

  if (std::exchange(inspecting_, false) && mode() != Mode::plain) {
    if (!inspector_) inspector_.emplace(device);
    inspector_->render(*players_, *cast_, mode(), watched_playback().clip);
  }
}

void CrowdDemo::release_gpu() {
  players_.reset();
  setting_.reset();
  inspector_.reset();
}

io::Bytes CrowdDemo::export_pose() {
  const int index = std::max(lineup_.clip, 0);
  const vat::BakedClip& clip = cast_->bake.clips[index];
  return players().export_pose(
      mode(), {index, anim::time_in_clip(shell_.clock().time_s, clip.duration_s, clip.loops)});
}

std::unique_ptr<vat::BakeWriter> CrowdDemo::bake_writer() const {
  return std::make_unique<vat::BakeWriter>(cast_->bake, bake_format_,
                                           cast_->model ? &*cast_->model : nullptr);
}

}  // namespace zoetrope::crowd
