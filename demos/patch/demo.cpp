#include "demo.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/import/earlier_output.hpp"
#include "zoetrope/io/text/json.hpp"
#include "zoetrope/io/zip/zip.hpp"
#include "zoetrope/patch/import/pack_writer.hpp"
#include "zoetrope/patch/pack_file.hpp"

#include "character.hpp"
#include "outputs.hpp"
#include "slices.hpp"

namespace zoetrope::patch::demo {
namespace {

/// Frames up to this size are taken for pixel art.
constexpr int pixel_art_side = 48;

}  // namespace

PatchDemo::PatchDemo(app::Shell& shell) : shell_(shell) {
  app::Options& options = shell.options();
  const auto write_pack = [this](const std::string& folder) {
    const Pack& pack = packed_for_mode().pack;
    shell_.start_job("Writing the pack", std::make_unique<PackWriter>(pack),
                     [&pack, folder](PackWriter& writer) {
                       io::write_folder(folder, writer.result(),
                                        io::files_named_in(io::join(folder, pack_file_name), is_pack_file));
                       std::puts(io::print_json_line(summary_of(pack)).c_str());
                     });
  };
  const auto write_frames = [this](const std::string& folder) {
    // Its own sprite, since a screenshot in the same run frees those that it does not show.
    const auto sprite = std::make_shared<Sprite>(shell_.device(), packed_for_mode().pack);
    shell_.start_job("Exporting", std::make_unique<FrameExport>(shell_.device(), *sprite, folder),
                     [sprite](FrameExport& frames) { frames.commit(); });
  };
  options.output("--pack DIR", "Write the mode's pack, and print its figures as JSON",
                 {.holds = is_pack_file, .write = write_pack});
  options.output("--export-frames DIR", "Draw every frame through the mode's shader into PNG files",
                 {.holds = is_frame_file, .write = write_frames});
  settings_.declare(options);
  framing_.declare(options);
}

void PatchDemo::open(const io::Inputs& inputs) {
  read({app::data_of_project(inputs, "pack/pack.json"), settings_.load}, true);
}

LoadOptions PatchDemo::for_mode(LoadOptions options) const {
  options.layout = layout_of(shell_.mode());
  return options;
}

void PatchDemo::read(const Reading& reading, bool is_new) {
  io::Warnings warnings;
  const bool built_in = reading.inputs.paths.empty();
  auto source = built_in
                    ? art::character_frames()
                    : open_frames(reading.inputs, warnings, reading.load.grid, previews_for(reading.load));
  shell_.start_job(
      built_in ? "Painting and packing frames" : "Reading and packing frames",
      std::make_unique<Importer>(std::move(source), for_mode(reading.load), warnings, fit_pages(shell_)),
      [this, reading, is_new](Importer& done) {
        std::shared_ptr<Scene> scene = scene_of(shell_, done);
        start_playing(*scene->animation, is_new);
        reading_ = reading;
        settings_.load = reading.load;
        show(std::move(scene));
      });
}

void PatchDemo::repack() {
  shell_.start_job("Packing",
                   std::make_unique<Importer>(scene_->animation, for_mode(settings_.load), fit_pages(shell_)),
                   [this](Importer& done) { show(scene_of(shell_, done)); });
}

void PatchDemo::start_playing(const Animation& animation, bool is_new) {
  app::Clock& clock = shell_.clock();
  if (scene_) {
    framing_.fit();
    clock = {.speed = clock.speed};
  }
  tag_ = animation.timeline().all();
  try {
    if (is_new && !settings_.tag.empty())
      tag_ = animation.timeline().tag_named(settings_.tag, animation.name());
    if (const int held = settings_.held_frame; is_new && held >= 0) {
      if (held < tag_.from || held > tag_.to)
        throw io::Error(animation.name(),
                        fmt::format("has no frame {}; it plays {} to {}", held, tag_.from, tag_.to));
      clock.time_s = animation.timeline().start_seconds(held, tag_);
      clock.paused = true;
    }
  } catch (const io::Error& error) {
    if (!shell_.interactive()) throw;
    shell_.warn({error.what()});  // A link may name a tag that only its author has.
  }
  settings_.tag = tag_.name;
}

void PatchDemo::show(std::shared_ptr<Scene> scene) {
  scene_ = std::move(scene);
  shown_ = reference_ = nullptr;
  requested_ = {};
}

void PatchDemo::job_stopped() {
  if (!scene_) return;

  settings_.load = reading_.load;
  settings_.load.packing.borderless = scene_->options.borderless;
  if (!scene_->packed(Layout::rectangles)) settings_.drawing = Drawing::one_quad;
  if (!scene_->packed(Layout::whole) && settings_.view == View::difference) settings_.view = View::picture;
  requested_ = {};
}

void PatchDemo::save_pack(std::optional<app::Starter> starter) {
  shell_.start_job("Writing the pack", std::make_unique<PackWriter>(shown_->pack),
                   [this, starter, scene = scene_](PackWriter& writer) {
                     if (!starter) return shell_.save({"pack.zip", io::zip(writer.result())});
                     shell_.save({fmt::format("pack-{}.zip", starter->player),
                                  app::zip_project(*starter, app::demo_assets(), writer.result())});
                   });
}

app::Workload PatchDemo::workload() const {
  if (!scene_) return {};
  const char* unmeasured = nullptr;
  if (settings_.view != View::picture || settings_.drawing != Drawing::one_quad) {
    unmeasured = "The table is measured only on the picture, drawn as one quad.";
  } else if (!scene_->packed(layout_of(shell_.mode()))) {
    unmeasured = "This mode cannot hold these frames, so another is drawing them.";
  }
  return {.key = app::fingerprint(scene_.get(), settings_.backdrop, settings_.highlight, settings_.filter,
                                  settings_.copies),
          .unmeasured = unmeasured,
          .drawn = settings_.copies,
          .unit = settings_.copies == 1 ? "sprite" : "sprites"};
}

Packed* PatchDemo::request(Layout layout) {
  if (std::optional<Packed>& packed = scene_->packed(layout)) return &*packed;
  if (!shell_.busy() && !std::exchange(requested_[static_cast<std::size_t>(layout)], true)) {
    start_packing(shell_, scene_, layout);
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
  glm::vec2 content_size(shown_->pack.width(), shown_->pack.height());
  if (settings_.view == View::atlas) {
    shown_->upload(shell_.device());
    content_size = {shown_->atlas.width, shown_->atlas.height};
  }
  pixel_ratio_ = frame.pixel_ratio;
  framing_.frame(frame, shows_copies() ? field_of(content_size, settings_.copies) : content_size);
}

void PatchDemo::draw(const app::Frame& frame) {
  if (reference_ == nullptr) {
    stage().end_difference();
    stage().draw_backdrop(shows_copies() && settings_.batch.overdraw ? Backdrop::black : settings_.backdrop,
                          frame);
  }
  if (shown_ == nullptr) return;

  const Sprite& sprite = shown_->upload(shell_.device());
  const bool pixelated = settings_.filter == Filter::automatic
                             ? std::max(sprite.width(), sprite.height()) <= pixel_art_side
                             : settings_.filter == Filter::pixelated;
  if (shows_copies()) {
    copies_.resize(settings_.copies);
    place_copies(copies_, {sprite.width(), sprite.height()}, scene_->animation->timeline(), tag_,
                 shell_.clock().time_s);
    return stage().batch().draw(sprite, copies_, framing_.camera(), frame.size, pixelated, settings_.batch);
  }
  const SpriteDraw sprite_draw{sprite, showing().frame, {framing_.camera(), frame.size, pixelated}};
  if (settings_.view == View::atlas) return stage().draw_atlas(sprite_draw, shown_->atlas, frame.pixel_ratio);

  if (reference_ != nullptr) {
    stage().draw_difference(sprite_draw, drawing_, reference_->upload(shell_.device()));
  } else {
    stage().draw_picture(sprite_draw, drawing_);
  }
  if (settings_.highlight) stage().mark_picture(sprite_draw, frame.pixel_ratio);
}

void PatchDemo::overlay() {
  if (shown_ != nullptr && settings_.slices && settings_.view == View::picture && !shows_copies())
    draw_slices(shown_->pack.timeline, showing().frame, framing_.camera(), pixel_ratio_);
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
  const double loops = shell_.clock().time_s / loop_s + pixels / framing_.shown_width();
  shell_.clock().time_s = (loops - std::floor(loops)) * loop_s;
}

bool PatchDemo::on_key(app::Key key) {
  constexpr float zoom_step = 1.25F;
  switch (key) {
    case app::key::left: shell_.clock().step(-timeline().step_back_s); break;
    case app::key::right: shell_.clock().step(timeline().step_s); break;
    case '+':
    case '=': framing_.zoom_to(framing_.zoom() * zoom_step); break;
    case '-': framing_.zoom_to(framing_.zoom() / zoom_step); break;
    case 'f': framing_.fit(); break;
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
      if (settings_.view != View::atlas && framing_.hits_content(event.position) && !paused_before_scrub_) {
        paused_before_scrub_ = std::exchange(paused, true);
      }
      break;
    case Kind::drag: paused_before_scrub_ ? scrub_by(event.delta.x) : framing_.pan_by(event.delta); break;
    case Kind::release: paused = std::exchange(paused_before_scrub_, std::nullopt).value_or(paused); break;
    case Kind::pan: framing_.pan_by(event.delta); break;
    case Kind::zoom: framing_.zoom_by(event.factor, event.position); break;
    case Kind::twist: framing_.turn_by(glm::degrees(event.angle_rad), event.position); break;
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
  state["zoom"] = framing_.zoom();
  state["degrees"] = framing_.degrees();
  state["corner"] = {framing_.camera().pixel_from_world()[2].x, framing_.camera().pixel_from_world()[2].y};
}

}  // namespace zoetrope::patch::demo
