#include "patch_demo.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include <fmt/core.h>
#include <glm/trigonometric.hpp>

#include "zoetrope/io/json.hpp"
#include "zoetrope/patch/pack_file.hpp"

#include "character.hpp"
#include "outputs.hpp"

namespace zoetrope::patch::demo {
namespace {

/// Frames up to this size are taken for pixel art.
constexpr int pixel_art_side = 48;

/// No name stands for every frame.
Tag find_tag(const Animation& animation, const std::string& name) {
  if (name.empty()) return animation.timeline().all();
  std::string names;
  for (const Tag& tag : animation.timeline().tags) {
    if (tag.name == name) return tag;
    names += (names.empty() ? "; it has " : ", ") + tag.name;
  }
  throw io::Error(animation.name(), fmt::format("has no tag \"{}\"{}", name, names));
}

}  // namespace

PatchDemo::PatchDemo(app::Shell& shell) : shell_(shell) {
  app::Options& options = shell.options();
  options.output("--pack DIR", "Write the mode's pack, and print its figures as JSON",
                 [this](const std::string& folder) {
                   const Pack& pack = packed_for_mode().pack;
                   io::write_folder(folder, pack_files(pack));
                   std::puts(io::print_json_line(summary_of(pack)).c_str());
                 });
  options.output("--export-frames DIR", "Draw every frame through the mode's shader into PNG files",
                 [this](const std::string& folder) {
                   // Its own sprite, since a screenshot in the same run frees those that it does not show.
                   const auto sprite = std::make_shared<Sprite>(shell_.device(), packed_for_mode().pack);
                   shell_.start_job("Exporting",
                                    std::make_unique<FrameExport>(stage().renderer(), *sprite, folder),
                                    [this, sprite](FrameExport& frames) { shell_.warn(frames.commit()); });
                 });
  settings_.declare(options);
  camera_.declare(options);
}

void PatchDemo::open(const io::Inputs& inputs) {
  if (inputs_.source && inputs.paths != inputs_.paths) settings_.grid = {};  // It belonged to the last sheet.
  inputs_ = inputs;
  io::Warnings warnings;
  const bool built_in = inputs.paths.empty();
  auto source = built_in ? art::character_frames() : open_frames(inputs, warnings, settings_.grid);
  shell_.start_job(built_in ? "Painting frames" : "Reading frames",
                   std::make_unique<Loader>(std::move(source), settings_.load),
                   [this, warnings](Loader& loader) {
                     shell_.warn(warnings);
                     repack(loader.result());
                   });
}

void PatchDemo::repack(const std::shared_ptr<const Animation>& animation) {
  start_scene(shell_, animation, settings_.pack,
              [this](std::shared_ptr<Scene> scene) { show(std::move(scene)); });
}

void PatchDemo::show(std::shared_ptr<Scene> scene) {
  // --tag and --frame are for the first input alone, even if it fails them.
  const int held = std::exchange(settings_.held_frame, -1);
  if (const Animation& animation = *scene->animation; !scene_ || scene_->animation.get() != &animation) {
    const std::string name = std::exchange(settings_.tag, {});
    const Tag tag = find_tag(animation, scene_ ? "" : name);
    if (held >= 0 && (held < tag.from || held > tag.to)) {
      throw io::Error(animation.name(),
                      fmt::format("has no frame {}; it plays {} to {}", held, tag.from, tag.to));
    }
    if (scene_) camera_.fit();
    tag_ = tag;
    settings_.tag = tag.name;
  }
  scene_ = std::move(scene);
  if (held >= 0) hold_frame(held);
  shown_ = reference_ = nullptr;
  requested_ = {};
}

Packed* PatchDemo::request(Layout layout) {
  if (std::optional<Packed>& packed = scene_->packed(layout)) return &*packed;
  if (!shell_.busy() && !std::exchange(requested_[static_cast<std::size_t>(layout)], true)) {
    start_packing(shell_, scene_, layout, [] {});
  }
  return nullptr;
}

void PatchDemo::update(const app::Frame& frame) {
  if (!scene_) return;
  const bool wrong_way = settings_.drawing != Drawing::one_quad && settings_.view != View::atlas;
  const Layout layout = wrong_way ? Layout::rectangles : layout_of(shell_.mode());
  if (const std::pair choice(layout, settings_.view); std::exchange(requested_for_, choice) != choice)
    requested_ = {};

  // Until the wanted pack is there, any other shows the same picture.
  Packed* wanted = request(layout);
  if (wanted != nullptr) shown_ = wanted;
  for (std::optional<Packed>& packed : scene_->packs) {
    if (shown_ == nullptr && packed) shown_ = &*packed;
  }
  drawing_ = wrong_way && wanted != nullptr ? settings_.drawing : Drawing::one_quad;
  reference_ = settings_.view == View::difference ? request(Layout::whole) : nullptr;

  for (std::optional<Packed>& packed : scene_->packs) {
    if (packed && &*packed != shown_ && &*packed != reference_) packed->sprite.reset();
  }
  camera_.frame(frame, settings_.view == View::atlas
                           ? glm::vec2(shown_->atlas.width, shown_->atlas.height)
                           : glm::vec2(shown_->pack.width(), shown_->pack.height()));
}

void PatchDemo::draw(const app::Frame& frame) {
  if (reference_ == nullptr) {
    stage().end_difference();
    stage().draw_backdrop(settings_.backdrop, frame);
  }
  if (shown_ == nullptr) return;

  const Sprite& sprite = shown_->upload(shell_.device());
  const bool pixelated = settings_.filter == Filter::automatic
                             ? std::max(sprite.width(), sprite.height()) <= pixel_art_side
                             : settings_.filter == Filter::pixelated;
  const Shot shot{sprite,
                  showing().frame,
                  {.viewport_size = frame.size, .transform = camera_.transform(), .pixelated = pixelated}};
  if (settings_.view == View::atlas) return stage().draw_atlas(shot, shown_->atlas, frame.pixel_ratio);

  if (reference_ != nullptr) {
    stage().draw_difference(shot, drawing_, reference_->upload(shell_.device()));
  } else {
    stage().draw_picture(shot, drawing_);
  }
  if (settings_.highlight) stage().mark_picture(shot, frame.pixel_ratio);
}

void PatchDemo::release_gpu() {
  stage_.reset();
  if (!scene_) return;
  for (std::optional<Packed>& packed : scene_->packs) {
    if (packed) packed->sprite.reset();
  }
}

void PatchDemo::hold_frame(int frame) {
  shell_.clock().time_s = scene_->animation->timeline().start_seconds(frame, tag_);
  shell_.clock().paused = true;
}

/// A drag across the whole picture plays one loop.
void PatchDemo::scrub_by(float pixels) {
  const double loop_s = scene_->animation->timeline().loop_seconds(tag_);
  const double loops = shell_.clock().time_s / loop_s + pixels / camera_.shown_width();
  shell_.clock().time_s = (loops - std::floor(loops)) * loop_s;
}

bool PatchDemo::on_key(app::Key key) {
  constexpr float zoom_step = 1.25F;
  switch (key) {
    case app::key::left: shell_.clock().step(-timeline().step_back_s); break;
    case app::key::right: shell_.clock().step(timeline().step_s); break;
    case '+':
    case '=': camera_.zoom_to(camera_.zoom() * zoom_step); break;
    case '-': camera_.zoom_to(camera_.zoom() / zoom_step); break;
    case 'f': camera_.fit(); break;
    default: return false;
  }
  return true;
}

bool PatchDemo::on_event(const app::Event& event) {
  using Kind = app::Event::Kind;
  if (!scene_) return false;
  bool& paused = shell_.clock().paused;
  switch (event.kind) {
    case Kind::press:
      if (settings_.view != View::atlas && camera_.hits_content(event.position) && !paused_before_scrub_) {
        paused_before_scrub_ = std::exchange(paused, true);
      }
      break;
    case Kind::drag: paused_before_scrub_ ? scrub_by(event.delta.x) : camera_.pan_by(event.delta); break;
    case Kind::release: paused = std::exchange(paused_before_scrub_, std::nullopt).value_or(paused); break;
    case Kind::pan: camera_.pan_by(event.delta); break;
    case Kind::zoom: camera_.zoom_by(event.factor, event.position); break;
    case Kind::twist: camera_.turn_by(glm::degrees(event.angle_rad), event.position); break;
    case Kind::key_down: return !event.modifiers.control && on_key(event.key);
    default: break;
  }
  return false;
}

app::Demo::Timeline PatchDemo::timeline() const {
  if (!scene_) return {};
  constexpr double just_before_s = 5e-7;
  const patch::Timeline& frames = scene_->animation->timeline();
  const double now_s = shell_.clock().time_s;
  return {.step_s = showing().end_s - now_s,
          .span_s = frames.loop_seconds(tag_),
          .step_back_s = now_s - frames.at(showing().start_s - just_before_s, tag_).start_s};
}

void PatchDemo::describe(io::Json& state) const {
  if (shown_ == nullptr) return;
  state = summary_of(shown_->pack);
  state["frame"] = showing().frame;
  state["zoom"] = camera_.zoom();
  state["degrees"] = camera_.degrees();
  state["corner"] = {camera_.transform()[2].x, camera_.transform()[2].y};
}

}  // namespace zoetrope::patch::demo
