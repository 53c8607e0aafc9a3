#include "demo.hpp"

#include <cmath>

#include <fmt/core.h>
#include <glm/common.hpp>

#include "zoetrope/gl/target.hpp"
#include "zoetrope/io/json.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/write.hpp"

namespace zoetrope::parallax {
namespace {

constexpr double xray_pull_back = 0.62;

/// A loader that keeps its files alive.
struct MapJob final : io::Task {
  MapJob(std::shared_ptr<const io::FileSource> source, const std::string& path)
      : files(std::move(source)), loader(*files, path) {}

  bool step() override { return loader.step(); }
  float progress() const override { return loader.progress(); }

  std::shared_ptr<const io::FileSource> files;
  tiles::MapLoader loader;
};

World world_of(tiles::Map map) {
  const glm::vec4 empty{0.11F, 0.12F, 0.16F, 1};
  const float alpha = static_cast<float>(map.background.a) / 255;
  const glm::vec4 own = glm::vec4(map.background.r, map.background.g, map.background.b, 255) / 255.0F;
  return {.scene = std::move(map.scene),
          .background = own * alpha + empty * (1 - alpha),
          .start = glm::dvec2(map.bounds_px.min + map.bounds_px.max) / 2.0,
          .bounds = map.bounds_px};
}

/// A --name X,Y option.
template <class Print>
void declare_pair(app::Options& options, const char* spec, const char* help, double most,
                  std::optional<glm::dvec2>& value, Print current) {
  const auto parse = [&value, most](const std::string& text) {
    const std::vector<double> numbers = app::Options::parse_numbers(text, 2);
    if (std::max(std::abs(numbers[0]), std::abs(numbers[1])) > most) {
      throw app::UsageError(fmt::format("expected numbers from {} to {}", -most, most));
    }
    value = {numbers[0], numbers[1]};
  };
  options.custom(spec, help, parse,
                 [current] { return fmt::format("{:.2f},{:.2f}", current().x, current().y); });
}

}  // namespace

ParallaxDemo::ParallaxDemo(app::Shell& shell) : shell_(shell) { declare_options(shell.options()); }

void ParallaxDemo::declare_options(app::Options& options) {
  options.choice("--scene meadow|islands", built_in_, {"meadow", "islands"}, "The built-in scene");
  declare_pair(options, "--camera X,Y", "The centre of the view, in the map's pixels", 1e12, first_centre_,
               [this] { return camera_.centre(); });
  declare_pair(options, "--scroll X,Y", "Auto-scroll, in the map's pixels a second", 1e6, first_drift_,
               [this] { return camera_.drift(); });
  options.custom(
      "--zoom Z", "Device pixels to a pixel of art",
      [this](const std::string& text) {
        first_zoom_ = app::Options::parse_numbers(text, 1)[0];
        if (*first_zoom_ <= 0 || *first_zoom_ > tiles::most_zoom) {
          throw app::UsageError(fmt::format("expected a number above 0 and up to {}", tiles::most_zoom));
        }
      },
      [this] { return fmt::format("{:.6g}", camera_.zoom()); });
  options.flag("--smooth", smooth_, "Sub-pixel scrolling and filtered zoom, in tuned");
  options.flag("--no-snap", no_snap_, "Do not round layers to whole device pixels");
  options.flag("--xray", xray_, "Pull back to show the tiles that are held");
  options.flag("--overdraw", overdraw_, "Show how often each pixel is shaded");
  options.output("--export-map OUT.png", "Draw the whole map, with parallax off",
                 [this](const std::string& path) { io::write_file(path, export_map()); });
}

void ParallaxDemo::open(const io::Inputs& inputs) {
  if (inputs.paths.empty()) return open_built_in(built_in_);
  const io::Inputs maps{inputs.source, tiles::find_maps(inputs)};
  open_map(maps, maps.paths.front());
}

void ParallaxDemo::open_built_in(BuiltIn which) {
  release_gpu();
  world_.reset();  // The next update makes it, knowing the size of the view.
  built_in_ = which;
  shows_built_in_ = arriving_ = true;
  map_path_.clear();
}

void ParallaxDemo::open_map(const io::Inputs& maps, const std::string& path) {
  shell_.start_job(
      "Reading the map", std::make_unique<MapJob>(maps.source, path), [this, maps, path](MapJob& job) {
        tiles::Map map = job.loader.take();
        const io::Warnings warnings = std::move(map.warnings);
        auto world = std::make_unique<World>(world_of(std::move(map)));
        auto renderer = std::make_unique<tiles::Renderer>(shell_.device(), world->scene, method());

        release_gpu();
        world_ = std::move(world);
        renderer_ = std::move(renderer);
        renderer_method_ = method();
        maps_ = maps;
        map_path_ = path;
        shows_built_in_ = false;
        arriving_ = true;
        shell_.warn(warnings);
      });
}

/// Makes the built-in scene, and makes it again when the view's size calls for another scale.
void ParallaxDemo::fit_art(glm::ivec2 size_px) {
  if (world_ && eighths_ == eighths_for(size_px)) return;
  eighths_ = eighths_for(size_px);
  const auto make = built_in_ == BuiltIn::meadow ? make_meadow : make_islands;
  auto world = std::make_unique<World>(make(io::MemoryFiles(app::demo_assets()), eighths_, shell_.seed()));
  for (std::size_t index = 0; world_ && index < world_->scene.layers.size(); ++index) {
    world->scene.layers[index].visible = world_->scene.layers[index].visible;
    world->scene.layers[index].speed = world_->scene.layers[index].speed;
  }
  release_gpu();
  world_ = std::move(world);
}

void ParallaxDemo::arrive(const app::Frame& frame) {
  // A person is shown a small map at the largest whole zoom that fits.
  double zoom = 1;
  if (world_->bounds && shell_.interactive() && !first_centre_) {
    const glm::dvec2 fit = glm::dvec2(frame.size) / glm::dvec2(world_->bounds->size());
    zoom = std::clamp(std::floor(std::min(fit.x, fit.y)), 1.0, 8.0);
  }
  camera_ = {};
  camera_.set_zoom(first_zoom_.value_or(zoom));
  camera_.set_drift(first_drift_.value_or(world_->drift_per_second));
  camera_.place(first_centre_.value_or(world_->start), first_centre_ ? frame.time_s : 0);
  if (first_zoom_ && *first_zoom_ < least_zoom()) {
    shell_.notify(fmt::format("The least zoom for this map and view is {:.3g}", least_zoom()));
  }
  first_centre_ = first_drift_ = std::nullopt;
  first_zoom_.reset();

  const std::vector<tiles::Layer>& layers = world_->scene.layers;
  xray_layer_ = 0;
  for (std::size_t index = 0; index < layers.size(); ++index) {
    if (layers[index].tiling.provider && layers[index].visible) xray_layer_ = index;
  }
  arriving_ = false;
}

void ParallaxDemo::update(const app::Frame& frame) {
  if (shows_built_in_) fit_art(frame.size);
  if (!world_) return;
  view_.size_px = frame.size;
  if (arriving_) arrive(frame);

  camera_.update(frame, shell_,
                 {world_->pixels_per_unit, least_zoom(), world_->sideways_only, world_->bounds});
  view_.centre = camera_.centre() * world_->pixels_per_unit;
  view_.zoom = camera_.zoom();
  view_.snap = !no_snap_ && !(smooth_ && method() == tiles::Method::tuned);
  if (world_->animate) world_->animate(world_->scene, view_, frame.time_s);

  const double wanted = xray_ ? xray_pull_back : 1;
  pull_back_ += (wanted - pull_back_) * (1 - std::exp(-12 * frame.real_delta_s));
  if (!shell_.interactive() || std::abs(wanted - pull_back_) < 0.002) pull_back_ = wanted;
}

void ParallaxDemo::draw(const app::Frame& frame) {
  gl::Device& device = shell_.device();
  const bool on_black = !world_ || overdraw_;
  const gl::Pass pass(device, {.clear_color = on_black ? glm::vec4(0, 0, 0, 1) : world_->background});
  if (!world_) return;
  if (!renderer_ || renderer_method_ != method()) {
    release_gpu();
    renderer_method_ = method();
    renderer_ = std::make_unique<tiles::Renderer>(device, world_->scene, method());
  }

  // The x-ray moves to the middle of the room that the panels leave, as far as it stays on the screen.
  const glm::dvec2 size = frame.size;
  const glm::dvec2 to_middle =
      glm::min((glm::dvec2(frame.free_min + frame.free_max) - size) / 2.0, size * 0.13);
  const tiles::PullBack pull_back{pull_back_, to_middle * (1 - pull_back_) / (1 - xray_pull_back)};
  renderer_->draw(view_, {.seconds = frame.time_s,
                          .smooth = smooth_,
                          .skip_hidden = skip_hidden_,
                          .overdraw = overdraw_,
                          .pull_back = pull_back});
  if (pull_back_ == 1 || world_->scene.layers.empty()) return;
  if (!overlay_) overlay_.emplace(device);
  overlay_->draw(world_->scene, xray_layer_, renderer_->residency(xray_layer_), view_, pull_back);
}

void ParallaxDemo::release_gpu() {
  renderer_.reset();
  overlay_.reset();
}

bool ParallaxDemo::on_event(const app::Event& event) {
  if (event.kind != app::Event::Kind::key_down || !world_) return camera_.on_event(event);
  if (event.key == app::key::home) go_home();
  if (event.key == 'x' && !event.modifiers.control) xray_ = !xray_;
  return false;
}

void ParallaxDemo::go_home() { camera_.place(world_->start, shell_.clock().time_s); }

/// A billion units on, or in a map, across to its other half.
void ParallaxDemo::jump_far() {
  constexpr double leap = 1e9;
  glm::dvec2 to = camera_.centre() + glm::dvec2(leap, world_->sideways_only ? 0 : leap);
  if (world_->bounds) {
    const glm::dvec2 reach = glm::dvec2(world_->bounds->size()) * 0.35;
    to = world_->start + (camera_.centre().x > world_->start.x ? -reach : reach);
  }
  camera_.place(to, shell_.clock().time_s);
}

io::Bytes ParallaxDemo::export_map() {
  if (!world_->bounds) throw app::UsageError("--export-map needs a map: the built-in scenes are endless");
  const tiles::Point size = world_->bounds->size();
  io::limits::export_side.check(std::max(size.x, size.y), map_path_);
  io::limits::export_pixels.check(size.x * size.y, map_path_);
  return io::encode_png(
      tiles::draw_area(shell_.device(), world_->scene, *world_->bounds, method(), shell_.clock().time_s));
}

tiles::Method ParallaxDemo::method() const {
  constexpr std::array methods{tiles::Method::plain, tiles::Method::classic, tiles::Method::tuned};
  return methods[static_cast<std::size_t>(shell_.mode())];
}

double ParallaxDemo::least_zoom() const {
  return std::max(tiles::least_zoom(world_->scene, view_.size_px), shows_built_in_ ? 0.2 : 0);
}

void ParallaxDemo::describe(io::Json& state) const {
  state["map"] = map_path_;
  state["camera"] = {camera_.centre().x, camera_.centre().y};
  state["zoom"] = camera_.zoom();
  state["pull_back"] = pull_back_;
  io::Json& layers = state["layers"] = io::Json::array();
  for (std::size_t index = 0; renderer_ && index < world_->scene.layers.size(); ++index) {
    const tiles::Layer& layer = world_->scene.layers[index];
    const tiles::Residency residency = renderer_->residency(index);
    layers.push_back({{"name", layer.name},
                      {"visible", layer.visible},
                      {"speed", layer.speed.x},
                      {"held", residency.places.area()},
                      {"asked", residency.asked}});
  }
}

}  // namespace zoetrope::parallax
