#include "crowd_demo.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <imgui.h>

#include "zoetrope/anim/gltf.hpp"
#include "zoetrope/io/path.hpp"

#include "flock.hpp"
#include "herd.hpp"

namespace zoetrope::crowd {
namespace {

using app::Mode;

int characters_within(std::size_t triangles, const vat::Bake& bake) {
  return static_cast<int>(std::max<std::size_t>(3 * triangles / bake.full_indices().size(), 1));
}

}  // namespace

Recipe CrowdDemo::asked_recipe() const {
  const app::Options& options = shell_.options();
  Recipe recipe;
  if (options.given("--tolerance")) recipe.tolerance = recipe_.tolerance;
  if (options.given("--clips")) recipe.clips = recipe_.clips;
  if (options.given("--once")) recipe.once = recipe_.once;
  recipe.strip_root_motion = options.given("--strip-root-motion");
  return recipe;
}

void CrowdDemo::open(const io::Inputs& inputs) {
  const Scene scene = inputs.paths.empty() ? built_in_ : Scene::opened;
  io::Inputs files = inputs;
  if (scene != Scene::opened) {
    files = {std::make_shared<io::MemoryFiles>(app::demo_assets()),
             {scene == Scene::bats ? "bat.glb" : "tiger.glb"}};
    io::Warnings none;
    if (!scenery_) scenery_ = anim::read_gltf(*files.source, "scenery.glb", none);
  }
  shell_.start_job("Baking", std::make_unique<Casting>(files, asked_recipe(), shell_.interactive()),
                   [this, scene](Casting& done) { adopt_new(done.take(), scene); });
}

void CrowdDemo::adopt_new(std::unique_ptr<Cast> cast, Scene scene) {
  const app::Options& options = shell_.options();
  if (!options.given("--clip")) clip_name_.clear();
  const int clip = clip_name_.empty() ? -1
                                      : find_clip(names_of(cast->bake.clips), clip_name_, cast->bake.name,
                                                  shell_.interactive() ? &cast->warnings : nullptr);
  if (!cast->model && shell_.mode() != Mode::tuned && !shell_.interactive())
    io::warn(cast->warnings, cast->bake.name, "is already baked, so it is shown in tuned mode");

  adopt(std::move(cast));
  choose_clip(clip);
  usual_count_ = std::min(Lineup().count, characters_within(3'000'000, cast_->bake));
  if (!options.given("--count")) lineup_.count = usual_count_;
  if (!options.given("--max-offset")) max_offset_ = usual_max_offset;
  scene_ = scene;
  reframe_ = Reframe::as_asked;
  setting_.reset();
}

void CrowdDemo::adopt(std::unique_ptr<Cast> cast) {
  shell_.warn(cast->warnings);
  players_.reset();
  director_.reset();
  cast_ = std::move(cast);
  recipe_ = cast_->recipe;
  classic_tried_ = false;
}

void CrowdDemo::choose_clip(int clip) {
  lineup_.clip = clip;
  clip_name_ = clip < 0 ? "" : cast_->bake.clips[clip].name;
  const std::vector<std::string> names = names_of(cast_->bake.clips);
  if (clip >= 0 && (clip_name_.empty() || find_clip(names, clip_name_, "", nullptr) != clip))
    clip_name_ = std::to_string(clip);
}

void CrowdDemo::bake_again(std::function<void()> then) {
  shell_.start_job("Baking", std::make_unique<Casting>(cast_->source, recipe_),
                   [this, then = std::move(then)](Casting& done) {
                     const int before = lineup_.clip < 0 ? -1 : cast_->source_clip(lineup_.clip);
                     adopt(done.take());
                     int clip = static_cast<int>(cast_->bake.clips.size()) - 1;
                     while (clip >= 0 && cast_->source_clip(clip) != before) --clip;
                     choose_clip(clip);
                     if (then) then();
                   });
}

void CrowdDemo::save_bake() {
  if (cast_->source && recipe_ != cast_->recipe) return bake_again([this] { save_bake(); });
  shell_.start_job("Writing the bake", bake_writer(), [this](vat::BakeWriter& writer) {
    shell_.warn(cast_->warnings);
    shell_.warn(writer.warnings());
    shell_.save({fmt::format("{}-bake.zip", io::stem(cast_->bake.name)), io::zip(writer.files())});
  });
}

void CrowdDemo::bake_classic() {
  classic_tried_ = true;
  const gl::Limits& limits = shell_.device().limits();
  auto baker = std::make_unique<vat::ClassicBaker>(
      *cast_->model, vat::ClassicOptions{max_offset_, limits.texture_side, limits.array_layers});
  shell_.start_job("Baking the classic way", std::move(baker), [this](vat::ClassicBaker& done) {
    players_.reset();
    const vat::ClassicBake& bake = cast_->classic.emplace(done.take());
    if (bake.clipped == 0 || shell_.interactive()) return;  // The panel says it, beside the control.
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
  if (director_ && lineup.count != lined_up_.count) reframe_ = std::max(reframe_, Reframe::unless_moved);
  if (director_ && lineup.pair != lined_up_.pair) reframe_ = std::max(reframe_, Reframe::yes);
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

Players& CrowdDemo::players() {
  if (std::exchange(players_mode_, mode()) != mode()) players_.reset();
  // A renderer keeps what a larger crowd needed, which the memory figure would then count.
  const std::uint64_t key = app::fingerprint(workload().key, tuning_.impostors);
  if (!ImGui::IsAnyItemActive() && std::exchange(players_key_, key) != key) players_.reset();
  if (!players_) {
    players_.emplace(shell_.device(), *cast_);
    tuned_is_current_ = false;
  }
  return *players_;
}

app::Workload CrowdDemo::workload() const {
  if (!cast_) return {};
  const char* stand_in = cast_->model ? "This mode has no bake, so tuned draws in its place."
                                      : "This is a finished bake, which only tuned can draw.";
  return {.key = app::fingerprint(cast_.get(), lineup_.count, lineup_.clip, lineup_.pair, backdrop_),
          .unmeasured = mode() != shell_.mode() ? stand_in : nullptr,
          .drawn = static_cast<int>(drawn_),
          .wanted = lineup_.count,
          .unit = "characters",
          .can_thin = lineup_.count == usual_count_ && !lineup_.pair && !shell_.options().given("--count")};
}

bool CrowdDemo::on_event(const app::Event& event) {
  camera_.on_event(event);
  if (event.kind == app::Event::Kind::key_down && event.key == 'f') reframe_ = Reframe::yes;
  return false;
}

void CrowdDemo::update(const app::Frame& frame) {
  if (!cast_) return;
  if (shell_.mode() != Mode::classic) classic_tried_ = cast_->classic.has_value();
  if (shell_.mode() == Mode::classic && cast_->model && !classic_tried_ && !shell_.busy()) bake_classic();
  if (const Lineup lineup = wanted_lineup(); !director_ || lineup != lined_up_) line_up(lineup);
  frame_camera(frame);
  camera_.update(shell_, frame);
  const std::size_t drawn = app::thinned(lined_up_.count, workload().can_thin ? frame.load : 1);
  if (std::exchange(drawn_, drawn) != drawn) tuned_is_current_ = false;

  Players& all = players();
  const bool uploads = mode() == Mode::tuned || (mode() == Mode::plain && lined_up_.pair);
  director_->advance(frame.time_s, [&](std::size_t first, std::span<const vat::Character> run) {
    if (uploads && tuned_is_current_ && first < drawn)
      all.tuned().set(first, run.first(std::min(run.size(), drawn - first)));
  });
  if (uploads && !std::exchange(tuned_is_current_, true)) {
    all.tuned().resize(drawn);
    all.tuned().set(0, characters());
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
  if (flying()) return box.max.x < 30 ? std::max(radius, 22.0F) : 0;
  return radius < 26 * spacing_ ? radius : 0;
}

void CrowdDemo::draw_characters(const vat::Shot& shot, bool for_shadow) {
  const std::span<const vat::Character> skinned =
      lined_up_.pair ? skinned_twin_ : director_->leaders(shot.time_s);
  if (!skinned.empty()) players_->skinned().draw(shot, skinned);
  if (mode() == Mode::classic) {
    players_->classic().draw(shot, characters());
  } else if (mode() == Mode::plain && !lined_up_.pair) {
    players_->skinned().draw(shot, characters());
  } else {
    // A small crowd's blurred shadow is cheaper from coarse meshes than from sprites made just for it.
    vat::CrowdOptions tuning = tuning_;
    tuning.impostors &= !for_shadow || lined_up_.count > 2000;
    players_->tuned().draw(shot, tuning);
  }
}

void CrowdDemo::draw(const app::Frame& frame) {
  gl::Device& device = shell_.device();
  const gl::PassOptions clearing{.clear_color = glm::vec4(0.2F, 0.22F, 0.28F, 1), .clear_depth = true};
  if (!director_) {
    const gl::Pass empty(device, clearing);
    return;
  }

  view_ = view(frame);
  const Weather now = weather();
  vat::Shot shot{view_, now.lighting, frame.time_s};

  if (!std::exchange(inspecting_, false)) {
    inspector_.reset();
  } else if (mode() != Mode::plain) {
    if (!inspector_) inspector_.emplace(device);
    inspector_->render(*players_, *cast_, mode(), watched_playback().clip);
  }
  if (backdrop_) {
    if (!setting_) setting_.emplace(device, flying() ? &*scenery_ : nullptr);
    setting_->draw_shadows(shot, camera_.orbit.target, shadow_radius(),
                           [this](const vat::Shot& from_sun) { draw_characters(from_sun, true); });
  } else {
    setting_.reset();
    shot.lighting.haze_distance = scene::Lighting{}.haze_distance;
  }

  const gl::Pass pass(device, clearing);
  if (setting_) setting_->draw_scenery(shot);
  draw_characters(shot, false);
  if (setting_) setting_->draw_backdrop(shot, now.look);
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
