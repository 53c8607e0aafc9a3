// How the grass demo opens settings, maps and terrain meshes.
#include <algorithm>

#include <fmt/format.h>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/remedy.hpp"

#include "demo.hpp"

namespace zoetrope::grass {

namespace {

bool is_named(const std::string& path, std::initializer_list<const char*> words) {
  const std::string name = io::lower_case(io::file_name(path));
  return std::any_of(words.begin(), words.end(),
                     [&](const char* word) { return name.find(word) != std::string::npos; });
}

/// Land rarely has much at its very greatest height, nor only two heights.
bool looks_like_mask(const MapFile& map) {
  const std::vector<float>& values = map.values->values.pixels;
  const auto black = std::count_if(values.begin(), values.end(), [](float value) { return value < 0.02F; });
  const auto white = std::count_if(values.begin(), values.end(), [](float value) { return value > 0.98F; });
  const auto all = std::ssize(values);
  return white > 0 && white < all && (4 * white > all || 10 * (black + white) > 9 * all);
}

/// The files among the inputs that may be maps.
std::vector<std::string> pictures_in(const io::Inputs& inputs) {
  std::vector<std::string> paths = inputs.with_extension({".png", ".tif", ".tiff", ".exr", ".r16", ".raw"});
  // In a folder with any of those, or with settings, another kind of picture is a preview or a texture.
  const bool has_no_others = paths.empty() && inputs.with_extension({".json"}).empty();
  for (const std::string& path : inputs.with_extension({".jpg", ".jpeg", ".gif", ".webp", ".tga", ".bmp"})) {
    if (has_no_others || std::find(inputs.paths.begin(), inputs.paths.end(), path) != inputs.paths.end())
      paths.push_back(path);
  }
  return paths;
}

/// Empty if there is none.
std::string first_of(const std::vector<std::string>& paths, const char* kind, io::Warnings& warnings) {
  if (paths.size() > 1)
    io::warn(warnings, paths[0], fmt::format("is the first of several {}, and the one shown", kind));
  return paths.empty() ? "" : paths[0];
}

std::unique_ptr<TerrainMesh> mesh_in(const TerrainFile& terrain, float size_m, io::Warnings& warnings) {
  io::MemoryFiles files;
  files.add(terrain.name, terrain.glb);
  return std::make_unique<TerrainMesh>(files, terrain.name, size_m > 0 ? size_m : terrain.size_m, warnings);
}

}  // namespace

void GrassDemo::adopt_mesh(std::unique_ptr<TerrainMesh> mesh) {
  if (!mesh && !mesh_) return;
  stage_.reset();
  mesh_ = std::move(mesh);
  file_.terrain = mesh_ ? std::optional(mesh_->file()) : std::nullopt;
  mesh_address_ = mesh_ ? asked_mesh_.address : "";
  mesh_size_m_ = mesh_ ? asked_mesh_.size_m : 0;
  walker_.set_home(mesh_ ? best_viewpoint(file_.terrain->ground) : Viewpoint());
}

/// A mesh has an edge to scroll off, cliffs, and colours of its own.
void GrassDemo::suit_settings_to_mesh() {
  constexpr float usual_ground_color = 0.6F;
  const auto is_asked = [&](const char* option) { return !started_ && shell_.options().given(option); };
  if (!is_asked("--scroll")) file_.scroll_m_s = {};
  if (!is_asked("--slope-limit") && file_.settings.slope_limit_deg == Settings().slope_limit_deg)
    file_.settings.slope_limit_deg = mesh_->land().ground.slope_limit_deg;
  const std::vector<io::Rgba>& colors = mesh_->land().ground.colors->pixels;
  const auto is_grey = [](io::Rgba color) { return color.r == color.g && color.g == color.b; };
  if (!is_asked("--ground-color"))
    file_.settings.ground_color = std::all_of(colors.begin(), colors.end(), is_grey) ? 0 : usual_ground_color;
}

void GrassDemo::resize_mesh() {
  const double before_m = mesh_->size_m();
  mesh_->resize(mesh_size_m_);
  stage_.reset();
  file_.terrain = mesh_->file();
  walker_.scale_places(mesh_->size_m() / before_m);
}

/// A picture is for heights, unless its name says "density". One that may well be a mask is asked about.
void GrassDemo::read_loose_maps(const io::FileSource& files, std::span<const std::string> pictures,
                                std::array<MapFile, 2>& maps, io::Warnings& warnings) const {
  for (const std::string& path : pictures) {
    const bool is_density = is_named(path, {"density"});
    const std::size_t kind = is_density ? 1 : 0;
    const bool is_open_question = !is_density && !is_named(path, {"height", "elevation"});
    const bool says_mask = is_open_question && is_named(path, {"mask", "splat", "coverage"});
    const bool may_ask = is_open_question && shell_.interactive();
    const bool is_second = !maps[kind].name.empty();
    if (is_second && !says_mask && !(may_ask && maps[1].name.empty() && pictures.size() == 2)) {
      io::warn(warnings, path,
               fmt::format("left out for {}; a density map needs \"density\" in its name", maps[kind].name));
      continue;
    }
    MapFile map = read_map(files, path);
    if (says_mask || (may_ask && (is_second || looks_like_mask(map)))) {
      throw io::AmbiguousError(
          path, "may be the land's heights, or a mask of where grass grows",
          "give it as --height-map or as --density-map",
          {{"Heights", {}, {"--height-map", path}}, {"Where grass grows", {}, {"--density-map", path}}});
    }
    maps[kind] = std::move(map);
  }
}

/// Settings replace the whole meadow, and a map or a mesh only its own part. It reads everything before it
/// changes anything, so one bad file leaves the meadow as it was.
void GrassDemo::open(const io::Inputs& inputs) {
  const io::FileSource& files = *inputs.source;
  io::Warnings warnings;
  const std::string settings_path = first_of(inputs.with_extension({".json"}), "settings files", warnings);
  const std::string mesh_path = asked_mesh_.address.empty()
                                    ? first_of(inputs.with_extension({".glb", ".gltf"}), "meshes", warnings)
                                    : asked_mesh_.address;
  std::vector<std::string> pictures = pictures_in(inputs);
  for (const std::string& path : inputs.paths) {
    if (!files.is_file(path) && !files.is_folder(path)) files.read(path);  // Throws with the cause.
  }
  if (!inputs.paths.empty() && settings_path.empty() && mesh_path.empty() && pictures.empty()) {
    throw io::Error(inputs.paths[0],
                    "expected settings (.json), a map (an image, .tif, .exr, .r16 or .raw) or a terrain mesh "
                    "(.glb, .gltf)");
  }
  // What else comes with a mesh is its textures. A page fetches the maps that the options name as inputs too.
  std::erase_if(pictures, [&](const std::string& path) {
    const auto is_this = [&](const MapSlot& slot) {
      return slot.asked == path || io::file_name(slot.asked) == path;
    };
    return (!mesh_path.empty() && !is_named(path, {"density"})) ||
           std::any_of(maps_.begin(), maps_.end(), is_this);
  });

  std::array<MapFile, 2> maps;
  for (std::size_t kind = 0; kind < maps.size(); ++kind) {
    if (!maps_[kind].asked.empty()) maps[kind] = read_map(files, maps_[kind].asked);
  }
  read_loose_maps(files, pictures, maps, warnings);

  SettingsFile file = settings_path.empty() ? file_ : load(files, settings_path, {&warnings});
  const bool is_whole = !settings_path.empty() || inputs.paths.empty();
  if (inputs.paths.empty()) file.height_map = file.density_map = {};
  const bool keeps_mesh = !is_whole && mesh_path.empty() && maps[0].name.empty();
  bool keeps_any = keeps_mesh && mesh_;
  for (std::size_t kind = 0; kind < maps.size(); ++kind) {
    MapFile& map = file.*maps_[kind].file;
    keeps_any = keeps_any || (!is_whole && maps[kind].name.empty() && !map.name.empty());
    if (!maps[kind].name.empty()) map = maps[kind];
  }
  std::unique_ptr<TerrainMesh> mesh;
  if (!mesh_path.empty()) {
    mesh = std::make_unique<TerrainMesh>(files, mesh_path, asked_mesh_.size_m, warnings);
    if (!maps[0].name.empty())
      io::warn(warnings, maps[0].name, "is not shown: the terrain mesh takes its place");
  } else if (!settings_path.empty() && file.terrain && maps[0].name.empty()) {
    mesh = mesh_in(*file.terrain, asked_mesh_.size_m, warnings);
  }

  const auto view = std::exchange(file.view, std::nullopt);
  const bool has_land = mesh || !file.height_map.name.empty() || !file.density_map.name.empty();
  file.terrain = file_.terrain;
  adopt(std::move(file));
  for (MapSlot& slot : maps_) {
    if (!slot.asked.empty()) slot.address = slot.asked;
  }
  maps_are_inputs_ = !keeps_any && has_land &&
                     (!settings_path.empty() || !pictures.empty() || mesh_path != asked_mesh_.address);
  if (!keeps_mesh) adopt_mesh(std::move(mesh));
  if (!mesh_path.empty()) suit_settings_to_mesh();
  if (view) adopt_view(*view, settings_path);
  shell_.warn(warnings);

  // Options win over the files that are named beside them.
  if (std::exchange(started_, true)) return;
  if (shell_.options().given("--preset")) choose_preset(preset_);
  shell_.options().apply_again("--blades", "--no-sorting");
}

void GrassDemo::adopt(SettingsFile file) {
  for (MapSlot& slot : maps_) {
    if (file.*slot.file != file_.*slot.file) slot.address.clear();
  }
  file_ = std::move(file);
}

void GrassDemo::replace_map(MapSlot& slot, MapFile map) {
  SettingsFile file = file_;
  file.*slot.file = std::move(map);
  adopt(std::move(file));
  maps_are_inputs_ = false;
}

}  // namespace zoetrope::grass
