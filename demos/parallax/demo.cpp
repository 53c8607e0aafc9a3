#include "demo.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "zoetrope/app/files/file_kinds.hpp"
#include "zoetrope/gl/target.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/remedy.hpp"
#include "zoetrope/io/text/json.hpp"
#include "zoetrope/tiles/import/importer.hpp"

#include "map_job.hpp"

namespace zoetrope::parallax {
namespace {

constexpr double xray_pull_back = 0.62;

World world_of(tiles::Map map) {
  const glm::vec4 empty{0.11F, 0.12F, 0.16F, 1};
  const float alpha = static_cast<float>(map.background.a) / 255;
  const glm::vec4 own = glm::vec4(map.background.r, map.background.g, map.background.b, 255) / 255.0F;
  World world{.background = own * alpha + empty * (1 - alpha),
              .start = glm::dvec2(map.bounds_px.min + map.bounds_px.max) / 2.0,
              .content = map.content_px,
              .bounds = map.bounds_px};
  *world.map = std::move(map);
  return world;
}

/// Each of LDtk's worlds, and then its levels.
std::vector<std::string> levels_of(const std::optional<tiles::World>& world) {
  std::vector<std::string> names;
  for (std::size_t index = 0; world && index < world->maps.size(); ++index) {
    const tiles::WorldMap& map = world->maps[index];
    if (!map.world.empty() && (index == 0 || world->maps[index - 1].world != map.world))
      names.push_back(map.world);
    names.push_back(map.world.empty() ? map.name : map.world + "/" + map.name);
  }
  return names;
}

}  // namespace

ParallaxDemo::ParallaxDemo(app::Shell& shell) : shell_(shell) { declare_options(shell.options()); }

/// The map that --map names, or else the first. A person is shown the next if that one is broken.
std::vector<std::string> ParallaxDemo::candidates(const io::Inputs& maps) const {
  if (asked_.map.empty()) return shell_.interactive() ? maps.paths : std::vector{maps.paths.front()};
  std::vector<io::Reading> readings;
  std::vector<std::string> found;
  for (const std::string& path : maps.paths) {
    const std::string name(name_among(path, maps.paths));
    if (name == asked_.map) return {path};
    if (!("/" + path).ends_with("/" + asked_.map)) continue;
    readings.push_back({name, {}, {"--map", name}});
    found.push_back(path);
  }
  if (found.empty()) throw io::Error(asked_.map, "is not among the maps given");
  if (found.size() == 1) return found;
  throw io::AmbiguousError(asked_.map, "is the name of several maps",
                           fmt::format("give --map {} or --map {}", readings[0].caption, readings[1].caption),
                           readings);
}

void ParallaxDemo::open(const io::Inputs& inputs) {
  if (inputs.paths.empty()) {
    release_gpu();
    world_.reset();  // The next update makes it, knowing the size of the view.
    shows_built_in_ = arriving_ = true;
    map_path_.clear();
    asked_.map.clear();
    asked_.level.clear();
    levels_.clear();
    return;
  }
  const io::Inputs maps{inputs.source, tiles::find_maps(inputs)};
  shell_.start_job("Reading the map",
                   std::make_unique<MapJob>(io::Inputs{maps.source, candidates(maps)}, asked_.level),
                   [this, maps](MapJob& job) {
                     io::Warnings warnings;
                     auto world = std::make_unique<World>(world_of(job.result(&warnings)));
                     world->maps = std::move(job.shown);
                     tiles::TileMap tile_map(shell_.device(), world->map, method());
                     release_gpu();
                     world_ = std::move(world);
                     tile_map_ = std::move(tile_map);
                     renderer_method_ = method();
                     maps_ = maps;
                     levels_ = levels_of(job.world());
                     map_path_ = job.path();
                     asked_.map = name_among(map_path_, maps.paths);
                     named_layers_.forget_entries();
                     if (world_->maps) named_layers_.watch(*world_->maps);
                     shows_built_in_ = false;
                     arriving_ = true;
                     shell_.warn(warnings);
                   });
}

void ParallaxDemo::open_map(const std::string& path, const std::string& level) {
  app::Options::Changes chosen = path == map_path_ ? named_layers_.chosen() : app::Options::Changes();
  chosen.insert(chosen.end(), {{"--map", std::string(name_among(path, maps_.paths))}, {"--level", level}});
  shell_.open(maps_, chosen);
}

/// Where there are other maps or levels, they may need any of the files that a map can name.
bool ParallaxDemo::may_use(const std::string& path) const {
  const bool has_others = maps_.paths.size() > 1 || levels_.size() > 1;
  return std::find(maps_.paths.begin(), maps_.paths.end(), path) != maps_.paths.end() ||
         (has_others && app::lists_extension(info.companions, io::extension(path)));
}

std::string ParallaxDemo::subject() const {
  if (shows_built_in_) return built_in_ == BuiltIn::meadow ? "meadow" : "islands";
  return asked_.level.empty() ? asked_.map : asked_.map + ", " + asked_.level;
}

/// Makes the built-in scene, and makes it again when the view's size calls for another scale.
void ParallaxDemo::fit_art(glm::ivec2 size_px) {
  if (world_ && eighths_ == eighths_for(size_px)) return;
  eighths_ = eighths_for(size_px);
  const auto make = built_in_ == BuiltIn::meadow ? make_meadow : make_islands;
  auto world = std::make_unique<World>(make(io::MemoryFiles(app::demo_assets()), eighths_, shell_.seed()));
  for (std::size_t index = 0; world_ && index < world_->map->scene.layers.size(); ++index) {
    world->map->scene.layers[index].visible = world_->map->scene.layers[index].visible;
    world->map->scene.layers[index].speed = world_->map->scene.layers[index].speed;
    world->map->scene.layers[index].offset_px += layer_shifts_[index] * world->pixels_per_unit;
  }
  release_gpu();
  world_ = std::move(world);
}

void ParallaxDemo::arrive() {
  double zoom = asked_.zoom.value_or(1);
  if (world_->bounds && !asked_.centre) {
    // A person is shown a small map at the largest whole zoom that fits. A large one starts where it has
    // something.
    const glm::dvec2 fit = glm::dvec2(frame_.size) / glm::dvec2(world_->bounds->size());
    if (!asked_.zoom && shell_.interactive()) zoom = std::clamp(std::floor(std::min(fit.x, fit.y)), 1.0, 8.0);
    const glm::dvec2 away = glm::abs(world_->content - world_->start) * zoom / glm::dvec2(frame_.size);
    if (std::min(fit.x, fit.y) < zoom && std::max(away.x, away.y) > 0.25) world_->start = world_->content;
  }
  camera_ = {};
  camera_.set_zoom(zoom);
  camera_.set_drift(asked_.drift.value_or(world_->drift_per_second));
  camera_.place(asked_.centre.value_or(world_->start), asked_.centre ? frame_.time_s : 0);
  if (asked_.zoom && zoom < least_zoom()) {
    shell_.notify(fmt::format("The least zoom for this map and view is {:.3g}", least_zoom()));
  }
  set_up_layers();
  findings_.reset();
  arriving_ = false;
}

void ParallaxDemo::follow_options(bool is_new_step) {
  if (is_new_step) {
    pull_back_ = 1;
    return open({});
  }
  if (asked_.drift) camera_.set_drift(*asked_.drift);
  if (asked_.centre) camera_.place(*asked_.centre, shell_.clock().time_s);
}

void ParallaxDemo::set_up_layers() {
  std::vector<tiles::Layer>& layers = world_->map->scene.layers;
  own_layers_.clear();
  layer_starts_.clear();
  named_layers_.apply(*world_->map);
  layer_shifts_.assign(layers.size(), {0, 0});
  int front = 0;
  for (std::size_t index = 0; index < layers.size(); ++index) {
    tiles::Layer& layer = layers[index];
    own_layers_.push_back({layer.visible, layer.speed});
    if (shows_built_in_ || !world_->map->layers[index].continues) layer_starts_.push_back(index);
    if (asked_.layers.contains(index)) {
      layer.visible = asked_.layers[index].visible;
      layer.speed = asked_.layers[index].speed;
      shift_layer(index, asked_.layers[index].shift);
    }
    if (layer.tiling.provider && layer.visible && layer_starts_.back() == index)
      front = static_cast<int>(index);
  }
  layer_starts_.push_back(layers.size());
  xray_layer_ = asked_.xray_layer >= 0 && asked_.xray_layer < std::ssize(layers) ? asked_.xray_layer : front;
}

void ParallaxDemo::shift_layer(std::size_t index, glm::dvec2 units) {
  layer_shifts_[index] += units;
  world_->map->scene.layers[index].offset_px += units * world_->pixels_per_unit;
}

void ParallaxDemo::update(const app::Frame& whole) {
  frame_ = whole;
  frame_.size.y = std::max(whole.size.y - whole.sheet_px, 1);
  const app::Frame& frame = frame_;
  if (!shell_.busy()) exporter_.reset();
  if (shows_built_in_) fit_art(frame.size);
  if (!world_) return;
  view_.size_px = frame.size;
  if (arriving_) arrive();

  camera_.update(
      frame, shell_,
      {world_->pixels_per_unit, least_zoom(), tiles::most_zoom, world_->sideways_only, world_->bounds});
  view_.centre = camera_.centre() * world_->pixels_per_unit;
  view_.zoom = camera_.zoom();
  view_.snap = snap_ && !(smooth_ && method() == tiles::Method::tuned);
  if (world_->animate) world_->animate(world_->map->scene, view_, frame.time_s);

  const double wanted = xray_ && !world_->maps ? xray_pull_back : 1;
  pull_back_ += (wanted - pull_back_) * (1 - std::exp(-12 * frame.real_delta_s));
  if (!shell_.interactive() || std::abs(wanted - pull_back_) < 0.002) pull_back_ = wanted;
}

void ParallaxDemo::draw(const app::Frame& frame) {
  gl::Device& device = shell_.device();
  constexpr glm::vec4 behind_panes{0.17F, 0.19F, 0.26F, 1};
  const glm::vec4 background = !world_ || overdraw_ ? glm::vec4(0, 0, 0, 1)
                               : is_apart()         ? behind_panes
                                                    : world_->background;
  const gl::Pass clearing(device, {.clear_color = background});
  if (!world_) return;
  const gl::Pass pass(device, {.viewport = io::Rect{0, frame.sheet_px, frame_.size.x, frame_.size.y}});
  if (!tile_map_ || renderer_method_ != method()) {
    release_gpu();
    renderer_method_ = method();
    tile_map_.emplace(device, world_->map, method());
  }

  // The x-ray moves to the middle of the room that the panels leave, as far as it stays on the screen.
  const glm::dvec2 size = frame_.size;
  const glm::dvec2 to_middle =
      glm::min((glm::dvec2(frame.free_min + frame.free_max) - size) / 2.0, size * 0.13);
  const tiles::PullBack pull_back{pull_back_, to_middle * (1 - pull_back_) / (1 - xray_pull_back)};
  const tiles::DrawOptions options{.seconds = frame.time_s,
                                   .smooth = smooth_,
                                   .skip_hidden = skip_hidden_,
                                   .overdraw = overdraw_,
                                   .pull_back = pull_back,
                                   .mipmaps = mipmaps_};
  if (is_apart()) return draw_apart(options);
  world_->maps ? draw_maps(options) : tile_map_->draw(view_, options);
  if (pull_back_ == 1 || world_->map->scene.layers.empty()) return;
  if (!overlay_) overlay_.emplace(device);
  overlay_->draw(world_->map->scene, xray_layer_, tile_map_->renderer().residency(xray_layer_), view_,
                 pull_back);
}

void ParallaxDemo::draw_maps(const tiles::DrawOptions& options) {
  if (world_renderer_) {
    world_renderer_->follow(view_);
  } else {
    world_renderer_.emplace(shell_.device(), *world_->maps, method(), &map_warnings_).load_seen(view_);
  }
  shell_.warn(std::exchange(map_warnings_, {}));
  world_renderer_->draw(view_, options);
}

void ParallaxDemo::for_each_map(
    const std::function<void(const tiles::Map&, const tiles::View&)>& visit) const {
  if (!world_renderer_) return visit(*world_->map, view_);
  for (const tiles::WorldRenderer::Held& held : world_renderer_->held())
    visit(held.tiles->map(), held.view_of(view_));
}

void ParallaxDemo::overlay() {
  if (shows_position_) label_position();
  if (is_apart()) return label_panes();
  if (!shapes_ || !world_ || pull_back_ != 1) return;
  for_each_map(
      [this](const tiles::Map& map, const tiles::View& view) { draw_shapes(map, view, frame_.pixel_ratio); });
}

void ParallaxDemo::release_gpu() {
  world_renderer_.reset();
  tile_map_.reset();
  overlay_.reset();
  exporter_.reset();
}

bool ParallaxDemo::on_event(const app::Event& event) {
  using Kind = app::Event::Kind;
  constexpr float click_pt = 4;
  dragged_px_ = event.kind == Kind::press ? 0 : dragged_px_ + glm::length(event.delta);
  if (event.kind == Kind::release && !event.cancelled && dragged_px_ < click_pt * frame_.pixel_ratio &&
      world_ && pull_back_ == 1 && !is_apart()) {
    findings_.emplace();
    for_each_map([&](const tiles::Map& map, const tiles::View& view) {
      const glm::dvec2 point =
          view.centre + (glm::dvec2(event.position) - glm::dvec2(view.size_px) / 2.0) / view.zoom;
      if (!world_renderer_ || map.bounds_px.contains(glm::floor(point)))
        find_at(map, view, event.position, frame_.pixel_ratio, *findings_);
    });
  }
  if (event.kind != app::Event::Kind::key_down || !world_) return camera_.on_event(event);
  if (event.key == app::key::home) go_home();
  if (event.key == 'f' && world_->bounds) fit_map();
  if (event.key == 'o' && !event.modifiers.control) shapes_ = !shapes_;
  if (event.key == 'x' && !event.modifiers.control) xray_ = !xray_;
  return false;
}

void ParallaxDemo::go_home() { camera_.place(world_->start, shell_.clock().time_s); }

/// For all of the map to be in the room that the panels leave.
double ParallaxDemo::fitting_zoom() const {
  const glm::dvec2 fit = glm::dvec2(frame_.free_max - frame_.free_min) / glm::dvec2(world_->bounds->size());
  return 0.96 * std::min(fit.x, fit.y);
}

void ParallaxDemo::fit_map() {
  const double filling = fitting_zoom();
  const double zoom =
      std::clamp(filling >= 1 ? std::floor(filling) : filling, least_zoom(), tiles::most_zoom);
  if (zoom > filling) shell_.notify(fmt::format("This is too large to fit: its least zoom is {:.3g}.", zoom));
  const glm::dvec2 off_centre_px =
      glm::dvec2(frame_.free_min + frame_.free_max - glm::vec2(frame_.size)) / 2.0;
  camera_.set_zoom(zoom);
  camera_.set_drift({0, 0});
  camera_.place(glm::dvec2(world_->bounds->min + world_->bounds->max) / 2.0 - off_centre_px / zoom,
                shell_.clock().time_s);
}

/// A billion units on, or in a map, across to its other half.
void ParallaxDemo::jump_far() {
  constexpr double leap = 1e9;
  glm::dvec2 to = camera_.centre() + glm::dvec2(leap, world_->sideways_only ? 0 : leap);
  if (world_->bounds) {
    const glm::dvec2 reach = glm::dvec2(world_->bounds->size()) * 0.35;
    const glm::dvec2 middle = glm::dvec2(world_->bounds->min + world_->bounds->max) / 2.0;
    to = middle + (camera_.centre().x > middle.x ? -reach : reach);
  }
  camera_.place(to, shell_.clock().time_s);
}

app::Workload ParallaxDemo::workload() const {
  std::uint64_t key = app::fingerprint(camera_.zoom(), overdraw_, xray_, apart_);
  int drawn = 0;
  const auto count = [&](bool visible) {
    key = app::fingerprint(key, visible);
    drawn += int{visible};
  };
  if (!world_ || arriving_) return {};
  if (world_->maps) {
    for (const NamedLayers::Entry& entry : named_layers_.entries()) count(entry.visible);
  }
  for (std::size_t layer = 0; layer + 1 < layer_starts_.size(); ++layer)
    count(world_->map->scene.layers[layer_starts_[layer]].visible);
  return {.key = key, .drawn = drawn, .unit = "layers"};
}

tiles::Method ParallaxDemo::method() const {
  constexpr std::array methods{tiles::Method::plain, tiles::Method::classic, tiles::Method::tuned};
  return methods[static_cast<std::size_t>(shell_.mode())];
}

double ParallaxDemo::least_zoom() const {
  const double of_scene = tiles::least_zoom(world_->map->scene, view_.size_px);
  if (!world_->maps) return std::max(of_scene, shows_built_in_ ? 0.2 : 0);

  // A world is drawn map by map, so from far away only a map that fills the view is held to a scene's limit.
  constexpr std::int64_t largest_px = 16'000;
  const auto is_small = [](const tiles::WorldMap& map) {
    return std::max(map.bounds_px.size().x, map.bounds_px.size().y) < largest_px;
  };
  const bool all_small = std::all_of(world_->maps->maps.begin(), world_->maps->maps.end(), is_small);
  return std::max(std::min(0.1, fitting_zoom()),
                  all_small ? tiles::least_zoom(world_->map->scene, {1, 1}) : of_scene);
}

void ParallaxDemo::describe(io::Json& state) const {
  state["map"] = map_path_;
  state["maps"] = maps_.paths;
  state["level"] = asked_.level;
  if (world_renderer_) state["maps_held"] = world_renderer_->held().size();
  for (const Finding& finding : findings_.value_or(std::vector<Finding>{}))
    state["found"][finding.heading] = finding.details;
  state["camera"] = {camera_.centre().x, camera_.centre().y};
  state["zoom"] = camera_.zoom();
  state["pull_back"] = pull_back_;
  for (const NamedLayers::Entry& entry : named_layers_.entries())
    state["named_layers"][entry.name] = entry.visible;
  io::Json& layers = state["layers"] = io::Json::array();
  for (std::size_t index = 0; tile_map_ && index < world_->map->scene.layers.size(); ++index) {
    const tiles::Layer& layer = world_->map->scene.layers[index];
    const tiles::Residency residency = tile_map_->renderer().residency(index);
    layers.push_back({{"name", layer.name},
                      {"visible", layer.visible},
                      {"speed", layer.speed.x},
                      {"held", residency.places.area()},
                      {"asked", residency.asked}});
  }
}

}  // namespace zoetrope::parallax
