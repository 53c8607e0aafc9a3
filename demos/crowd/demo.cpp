#include "demo.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <imgui.h>

#include "zoetrope/anim/open.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/text/text.hpp"

#include "flock.hpp"
#include "herd.hpp"
#include "stampede.hpp"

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
  if (options.given("--hide")) recipe.hidden = recipe_.hidden;
  if (options.given("--attach")) recipe.props = recipe_.props;
  if (options.given("--bake")) recipe.storage = vat::Storage::vertices;
  if (options.given("--storage")) recipe.storage = recipe_.storage;
  return recipe;
}

void CrowdDemo::open(const io::Inputs& inputs) {
  io::Inputs files = inputs;
  Recipe recipe = asked_recipe();
  io::Warnings warnings;
  for (Prop& prop : recipe.props) {
    if (!prop.model)
      prop.model = std::make_shared<anim::Model>(anim::read_model(*inputs.source, prop.path, warnings));
    // A page has no paths among its options, and fetches a prop as it does an input.
    if (shell_.options().input_paths().empty()) std::erase(files.paths, io::file_name(prop.path));
  }
  const Scene scene = files.paths.empty() ? built_in_ : Scene::opened;
  if (scene != Scene::opened) {
    files = {std::make_shared<io::MemoryFiles>(app::demo_assets()),
             {scene == Scene::bats ? "bat.glb" : "tiger.glb"}};
    io::Warnings none;
    if (!scenery_) scenery_ = anim::read_model(*files.source, "scenery.glb", none);
  }
  shell_.start_job("Baking", std::make_unique<BakeJob>(files, std::move(recipe), shell_.interactive()),
                   [this, scene, warnings](BakeJob& done) {
                     adopt_new(done.take(), scene);
                     shell_.warn(warnings);
                   });
}

void CrowdDemo::adopt_new(std::unique_ptr<BakedModel> baked, Scene scene) {
  const app::Options& options = shell_.options();
  if (!options.given("--clip")) clip_name_.clear();
  const int clip = clip_name_.empty() ? -1
                                      : find_clip(names_of(baked->bake.clips), clip_name_, baked->bake.name,
                                                  shell_.interactive() ? &baked->warnings : nullptr);
  if (!baked->model && shell_.mode() != Mode::tuned && !shell_.interactive())
    io::warn(baked->warnings, baked->bake.name, "is already baked, so it is shown in tuned mode");

  adopt(std::move(baked));
  choose_clip(clip);
  scene_ = scene;
  prop_joint_.clear();
  usual_count_ = usual_count();
  if (!options.given("--count")) lineup_.count = usual_count_;
  if (!options.given("--max-offset")) max_offset_ = usual_max_offset;
  reframe_ = Reframe::as_asked;
  stage_.reset();
}

void CrowdDemo::follow_options(bool is_new_step) {
  const vat::Bake& bake = baked_->bake;
  choose_clip(clip_name_.empty() ? -1 : find_clip(names_of(bake.clips), clip_name_, bake.name, nullptr));
  usual_count_ = usual_count();
  if (!shell_.options().given("--count")) lineup_.count = usual_count_;
  if (baked_->classic && baked_->classic->max_offset != max_offset_) classic_tried_ = false;
  if (recipe_ != baked_->recipe) bake_again();
  if (is_new_step) reframe_ = Reframe::as_asked;
}

void CrowdDemo::adopt(std::unique_ptr<BakedModel> baked) {
  shell_.warn(baked->warnings);
  renderers_.reset();
  selected_.reset();
  errands_.reset();
  director_.reset();
  skeleton_.reset();
  baked_ = std::move(baked);
  recipe_ = baked_->recipe;
  classic_tried_ = sizes_asked_ = false;
}

void CrowdDemo::choose_clip(int clip) {
  lineup_.clip = clip;
  clip_name_ = clip < 0 ? "" : baked_->bake.clips[clip].name;
  const std::vector<std::string> names = names_of(baked_->bake.clips);
  if (clip >= 0 && (clip_name_.empty() || find_clip(names, clip_name_, "", nullptr) != clip))
    clip_name_ = std::to_string(clip);
}

void CrowdDemo::bake_again(std::function<void()> then) {
  shell_.start_job("Baking", std::make_unique<BakeJob>(baked_->source, recipe_),
                   [this, then = std::move(then)](BakeJob& done) {
                     const int before = lineup_.clip < 0 ? -1 : baked_->source_clip(lineup_.clip);
                     adopt(done.take());
                     int clip = static_cast<int>(baked_->bake.clips.size()) - 1;
                     while (clip >= 0 && baked_->source_clip(clip) != before) --clip;
                     choose_clip(clip);
                     if (then) then();
                   });
}

void CrowdDemo::save_bake(vat::Storage storage) {
  if (!baked_->source) return write_and_save(baked_);
  if (recipe_ != baked_->recipe) return bake_again([this, storage] { save_bake(storage); });
  if (baked_->bake.skinning_bones.empty() == (storage == vat::Storage::vertices))
    return write_and_save(baked_);
  Recipe recipe = recipe_;
  recipe.storage = storage;
  shell_.start_job("Baking", std::make_unique<BakeJob>(baked_->source, recipe),
                   [this](BakeJob& done) { write_and_save(done.take()); });
}

void CrowdDemo::write_and_save(const std::shared_ptr<const BakedModel>& baked) {
  shell_.start_job("Writing the bake", bake_writer(*baked), [this, baked](vat::BakeWriter& writer) {
    shell_.warn(baked->warnings);
    shell_.warn(writer.warnings());
    suggest_bones(*baked, "");
    shell_.save({fmt::format("{}-bake.zip", io::stem(baked->bake.name)), io::zip(writer.files())});
  });
}

void CrowdDemo::suggest_bones(const BakedModel& baked, const char* how) {
  constexpr std::uint64_t noticeable_bytes = 2'000'000;
  const std::uint64_t bytes = baked.bake.texture_bytes();
  if (baked.sizes.bones == 0 || bytes < std::max(4 * baked.sizes.bones, noticeable_bytes) ||
      bake_format_ != vat::BakeFormat::zoetrope)
    return;
  const std::string advice =
      fmt::format("stored as bones{} it would need {} instead of {}", how,
                  io::format_bytes(baked.sizes.bones).c_str(), io::format_bytes(bytes).c_str());
  shell_.warn({io::Error(baked.bake.name, advice).what()});
}

void CrowdDemo::measure_storages() {
  shell_.start_job("Measuring", std::make_unique<SizeJob>(*baked_->model, baked_->bake.tolerance),
                   [baked = baked_](const SizeJob& done) { baked->sizes = done.sizes(); });
}

void CrowdDemo::bake_classic() {
  classic_tried_ = true;
  const gl::Limits& limits = shell_.device().limits();
  auto baker = std::make_unique<vat::ClassicBaker>(
      *baked_->model, vat::ClassicOptions{max_offset_, limits.texture_side, limits.array_layers});
  shell_.start_job("Baking the classic way", std::move(baker), [this](vat::ClassicBaker& done) {
    renderers_.reset();
    const vat::ClassicBake& bake = baked_->classic.emplace(done.take());
    if (bake.clipped == 0 || shell_.interactive()) return;  // The panel says it, beside the control.
    shell_.warn(
        {io::Error(
             baked_->bake.name,
             fmt::format("classic mode clipped {} offsets at {:g} units; --max-offset {:.4g} holds them all",
                         bake.clipped, bake.max_offset, bake.largest_offset * 1.001F))
             .what()});
  });
}

Mode CrowdDemo::mode() const {
  const Mode chosen = shell_.mode();
  return !baked_->model || (chosen == Mode::classic && !baked_->classic) ? Mode::tuned : chosen;
}

bool CrowdDemo::stampedes(const Lineup& lineup) const {
  const auto is_run = [](const vat::BakedClip& clip) { return clip.name == "run"; };
  return scene_ == Scene::tigers && lineup.backdrop && lineup.clip < 0 && !lineup.pair &&
         std::any_of(baked_->bake.clips.begin(), baked_->bake.clips.end(), is_run);
}

int CrowdDemo::usual_count() const {
  if (stampedes(lineup_)) return Stampede::usual_count;
  return std::min(Lineup().count, characters_within(3'000'000, baked_->bake));
}

CrowdDemo::Lineup CrowdDemo::wanted_lineup() const {
  Lineup lineup = lineup_;
  lineup.pair = lineup.pair && baked_->model;
  if (lineup.pair) lineup.count = 1;
  if (lineup.count == 1 && (lineup.pair || scene_ != Scene::bats)) lineup.clip = std::max(lineup.clip, 0);
  // These modes draw every triangle of everyone, and a frame of many seconds would lock the panel.
  if (mode() != Mode::tuned && shell_.interactive())
    lineup.count = std::min(lineup.count, characters_within(10'000'000, baked_->bake));
  return lineup;
}

void CrowdDemo::line_up(const Lineup& lineup) {
  if (director_ && lineup.count != lined_up_.count) reframe_ = std::max(reframe_, Reframe::unless_moved);
  if (director_ && lineup.backdrop != lined_up_.backdrop)
    reframe_ = std::max(reframe_, Reframe::unless_moved);
  if (director_ && (lineup.pair != lined_up_.pair || stampedes(lineup) != stampedes(lined_up_)))
    reframe_ = std::max(reframe_, Reframe::yes);
  selected_.reset();
  errands_.reset();
  director_.reset();  // First, since a million characters take a good part of a page's memory.
  ringside_.reset();
  spacing_ = 1;
  if (scene_ == Scene::bats && !lineup.pair) {
    director_ = std::make_unique<Flock>(baked_->bake, lineup.count, shell_.seed(), lineup.clip);
    landscape_ = moonlit_field(director_->bounds().max.x, 0);
  } else if (stampedes(lineup)) {
    landscape_ = evening_hills(lineup.count);
    auto stampede =
        std::make_unique<Stampede>(baked_->bake, lineup.count, shell_.seed(), landscape_.site.ground);
    ringside_ = stampede->ringside();
    director_ = std::move(stampede);
  } else {
    auto herd = std::make_unique<Herd>(baked_->bake, lineup.count, shell_.seed(), lineup.clip);
    spacing_ = herd->spacing();
    const anim::Box box = herd->bounds();
    landscape_ =
        scene_ == Scene::bats ? moonlit_field(box.max.x, box.min.y - 0.2F) : meadow_for(box, spacing_);
    director_ = std::move(herd);
  }
  if (!lineup.backdrop) {
    landscape_ = {
        .environment = {scene_ == Scene::bats ? landscape_.environment.lighting : scene::Lighting()}};
    landscape_.environment.lighting.haze_distance = scene::Lighting().haze_distance;
  }
  if (lineup.pair != lined_up_.pair || !lineup.backdrop) stage_.reset();
  errands_.emplace(baked_->bake, *director_, landscape_.site);
  lined_up_ = lineup;
  tuned_is_current_ = false;
}

Renderers& CrowdDemo::renderers() {
  if (std::exchange(renderers_mode_, mode()) != mode()) renderers_.reset();
  // A renderer keeps what a larger crowd needed, which the memory figure would then count.
  const std::uint64_t key = app::fingerprint(workload().key, tuning_.impostors);
  if (!ImGui::IsAnyItemActive() && std::exchange(renderers_key_, key) != key) renderers_.reset();
  if (!renderers_) {
    renderers_.emplace(shell_.device(), *baked_);
    tuned_is_current_ = false;
  }
  return *renderers_;
}

app::Workload CrowdDemo::workload() const {
  if (!baked_) return {};
  const char* stand_in = baked_->model ? "This mode has no bake, so tuned draws in its place."
                                       : "This is a finished bake, which only tuned can draw.";
  return {.key = app::fingerprint(baked_.get(), lineup_.count, lineup_.clip, lineup_.pair, lineup_.backdrop,
                                  frozen_),
          .unmeasured = mode() != shell_.mode() ? stand_in : nullptr,
          .drawn = static_cast<int>(drawn_),
          .wanted = lineup_.count,
          .unit = "characters",
          .can_thin = lineup_.count == usual_count_ && !lineup_.pair && !shell_.options().given("--count")};
}

app::Demo::Link CrowdDemo::link() const {
  const bool picked =
      std::any_of(recipe_.props.begin(), recipe_.props.end(), [](const Prop& prop) { return prop.picked; });
  return {.lacks = picked ? "the props" : nullptr};
}

bool CrowdDemo::on_event(const app::Event& event) {
  camera_.on_event(event);
  watch_for_click(event);
  if (event.kind == app::Event::Kind::key_down && event.key == 'f') reframe_ = Reframe::yes;
  return false;
}

void CrowdDemo::update(const app::Frame& frame) {
  if (!baked_) return;
  if (shell_.mode() != Mode::classic) classic_tried_ = baked_->classic.has_value();
  if (shell_.mode() == Mode::classic && baked_->model && !classic_tried_ && !shell_.busy()) bake_classic();
  if (const int before = std::exchange(usual_count_, usual_count());
      lineup_.count == before && !shell_.options().given("--count"))
    lineup_.count = usual_count_;
  if (const Lineup lineup = wanted_lineup(); !director_ || lineup != lined_up_) line_up(lineup);
  frame_camera(frame);
  camera_.update(shell_, frame);
  const std::size_t drawn = app::thinned(lined_up_.count, workload().can_thin ? frame.load : 1);
  if (std::exchange(drawn_, drawn) != drawn) tuned_is_current_ = false;

  Renderers& all = renderers();
  const bool uploads = mode() == Mode::tuned || (mode() == Mode::plain && lined_up_.pair);
  const auto upload = [&](std::size_t first, std::span<const vat::Character> run) {
    if (uploads && tuned_is_current_ && first < drawn)
      all.tuned().set(first, run.first(std::min(run.size(), drawn - first)));
  };
  director_->advance(frame.time_s, landscape_.site, upload);
  errands_->advance(frame.time_s, upload);
  if (selected_ >= drawn) selected_.reset();
  if (uploads && !std::exchange(tuned_is_current_, true)) {
    all.tuned().resize(drawn);
    all.tuned().set(0, characters());
  }
  skinned_twin_[0] = director_->characters()[0];
  const Site& site = landscape_.site;
  skinned_twin_[0].stand(skinned_twin_[0].from + site.place({-spacing_, 0, 0}) - site.place(glm::vec3(0)));
}

vat::Playback CrowdDemo::watched_playback() const {
  const vat::Character& first = director_->characters()[0];
  const vat::BakedClip& clip = baked_->bake.clips[first.playing.clip];
  return {first.playing.clip, anim::time_in_clip(first.clip_time_s(first.playing, shell_.clock().time_s),
                                                 clip.duration_s, clip.loops)};
}

void CrowdDemo::draw_characters(const scene::Frame& frame) {
  const std::span<const vat::Character> skinned =
      lined_up_.pair ? skinned_twin_ : director_->leaders(frame.time_s);
  if (!skinned.empty()) renderers_->skinned().draw(frame, skinned);
  if (mode() == Mode::classic) {
    renderers_->classic().draw(frame, characters());
  } else if (mode() == Mode::plain && !lined_up_.pair) {
    renderers_->skinned().draw(frame, characters());
  } else {
    // A small crowd's shadow is cheaper from coarse meshes than from impostors made just for it.
    vat::CrowdOptions tuning = tuning_;
    tuning.impostors &= frame.pass != scene::Pass::shadow || lined_up_.count > 2000;
    if (frame.pass == scene::Pass::shadow) tuning.error_px *= 2;  // A shadow's edge is three texels wide.
    if (frozen_ && frame.pass == scene::Pass::shadow) return;  // Or those that are culled would cast shadows.
    if (frozen_) tuning.culling_view = &frozen_view_;
    renderers_->tuned().draw(frame, tuning);
  }
}

void CrowdDemo::draw(const app::Frame& frame) {
  gl::Device& device = shell_.device();
  const gl::PassOptions clearing{.clear_color = glm::vec4(0.2F, 0.22F, 0.28F, 1), .clear_depth = true};
  if (!director_) {
    const gl::Pass empty(device, clearing);
    return;
  }

  frame_ = frame;
  view_ = view(above_diagram(frame), camera_.orbit);
  if (frozen_) frozen_view_ = view(frame, close_up(frame));
  const scene::Frame shared{view_, landscape_.environment, frame.time_s};

  if (!std::exchange(inspecting_, false) && !diagram_has_texture()) {
    inspector_.reset();
  } else if (mode() != Mode::plain) {
    if (!inspector_) inspector_.emplace(device);
    inspector_->render(*renderers_, *baked_, mode(), watched_playback().clip);
  }
  if (!lined_up_.backdrop) {
    const gl::Pass pass(device, clearing);
    return draw_characters(shared);
  }
  if (!stage_) stage_.emplace(device, flying() ? &*scenery_ : nullptr);
  stage_->draw(shared, {.landscape = landscape_,
                        .characters = characters(),
                        .draw_characters = [this](const scene::Frame& pass) { draw_characters(pass); },
                        .orbit = placed_orbit(camera_.orbit),
                        .bounds = placed_bounds(),
                        .character_radius_m = ringside_ ? 0.75F : 0.3F * spacing_ * landscape_.site.unit_m,
                        .load = workload().can_thin ? frame.load : 1,
                        .seed = shell_.seed()});
}

void CrowdDemo::release_gpu() {
  renderers_.reset();
  stage_.reset();
  inspector_.reset();
}

io::Bytes CrowdDemo::export_pose() {
  const int index = std::max(lineup_.clip, 0);
  const vat::BakedClip& clip = baked_->bake.clips[index];
  return renderers().export_pose(
      mode(), {index, anim::time_in_clip(shell_.clock().time_s, clip.duration_s, clip.loops)});
}

std::unique_ptr<vat::BakeWriter> CrowdDemo::bake_writer(const BakedModel& baked) const {
  return std::make_unique<vat::BakeWriter>(baked.bake, bake_format_, baked.model ? &*baked.model : nullptr);
}

}  // namespace zoetrope::crowd
