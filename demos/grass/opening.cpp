// How the grass demo opens settings, maps and terrain meshes.
#include <algorithm>

#include <fmt/format.h>

#include "zoetrope/io/files/path.hpp"

#include "demo.hpp"

namespace zoetrope::grass {

/// Null if the inputs have none.
std::unique_ptr<TerrainMesh> GrassDemo::read_mesh(const io::Inputs& inputs, io::Warnings& warnings) const {
  std::vector<std::string> paths = inputs.with_extension({".glb", ".gltf"});
  if (!asked_mesh_.address.empty()) paths = {asked_mesh_.address};
  if (paths.empty()) return nullptr;
  if (paths.size() > 1) io::warn(warnings, paths[0], "is the first of several meshes, and the one shown");
  return std::make_unique<TerrainMesh>(*inputs.source, paths[0], asked_mesh_.size_m, warnings);
}

void GrassDemo::adopt_mesh(std::unique_ptr<TerrainMesh> mesh) {
  constexpr float usual_slope_limit_deg = 42;
  if (!mesh && !mesh_) return;
  stage_.reset();
  mesh_ = std::move(mesh);
  mesh_address_ = mesh_ ? asked_mesh_.address : "";
  mesh_size_m_ = mesh_ ? asked_mesh_.size_m : 0;
  walker_.set_home(mesh_ ? best_viewpoint(mesh_->ground()) : Viewpoint());
  if (!mesh_) return;

  // A mesh has an edge to scroll off, and cliffs.
  const auto is_asked = [&](const char* option) { return !started_ && shell_.options().given(option); };
  if (!is_asked("--scroll")) file_.scroll_m_s = {};
  if (!is_asked("--slope-limit") && file_.settings.slope_limit_deg == Settings().slope_limit_deg)
    file_.settings.slope_limit_deg = usual_slope_limit_deg;
}

void GrassDemo::resize_mesh() {
  const double before_m = mesh_->size_m();
  mesh_->resize(mesh_size_m_);
  walker_.scale_places(mesh_->size_m() / before_m);
}

/// Reads everything before it changes anything, so one bad file leaves the meadow as it was.
void GrassDemo::open(const io::Inputs& inputs) {
  io::Warnings warnings;
  std::unique_ptr<TerrainMesh> mesh = read_mesh(inputs, warnings);
  std::vector<std::string> paths =
      inputs.with_extension({".json", ".png", ".tif", ".tiff", ".exr", ".r16", ".raw"});
  // In a folder with any of those, another kind of picture is a preview or a texture.
  const bool has_no_others = paths.empty();
  for (const std::string& path : inputs.with_extension({".jpg", ".jpeg", ".gif", ".webp", ".tga", ".bmp"})) {
    if (has_no_others || std::find(inputs.paths.begin(), inputs.paths.end(), path) != inputs.paths.end())
      paths.push_back(path);
  }
  // What else comes with a mesh is its buffers and textures.
  const bool with_mesh = !inputs.with_extension({".glb", ".gltf"}).empty();
  const auto is_density = [](const std::string& path) {
    return io::lower_case(io::file_name(path)).find("density") != std::string::npos;
  };
  if (with_mesh)
    std::erase_if(
        paths, [&](const std::string& path) { return io::extension(path) != ".json" && !is_density(path); });
  for (const std::string& path : inputs.paths) {
    if (with_mesh || std::find(paths.begin(), paths.end(), path) != paths.end()) continue;
    if (inputs.source->is_folder(path) && !paths.empty()) continue;
    if (!inputs.source->is_folder(path)) inputs.source->read(path);  // A missing file says so itself.
    throw io::Error(path,
                    "expected settings (.json), a map (an image, .tif, .exr, .r16 or .raw) or a terrain mesh "
                    "(.glb, .gltf)");
  }

  const app::Options& options = shell_.options();
  SettingsFile file = file_;
  std::array<std::string, 2> loose;
  for (const std::string& path : paths) {
    // A page fetches the maps that the options name as inputs too.
    const auto is_this = [&](const MapSlot& slot) { return io::file_name(slot.asked) == path; };
    if (std::any_of(maps_.begin(), maps_.end(), is_this)) continue;
    if (io::extension(path) == ".json") {
      file = load(*inputs.source, path, {&warnings});
      continue;
    }
    std::string& map = loose[is_density(path) ? 1 : 0];
    if (!map.empty()) {
      io::warn(
          warnings, map,
          fmt::format("left out for {}; a density map needs \"density\" in its name", io::file_name(path)));
    }
    map = path;
  }

  // A map that nothing here replaces stays, unless this is the way back to the built-in land.
  int given = 0;
  int kept = 0;
  for (std::size_t kind = 0; kind < maps_.size(); ++kind) {
    const MapSlot& slot = maps_[kind];
    MapFile& map = file.*slot.file;
    if (!slot.asked.empty()) {
      map = read_map(*inputs.source, slot.asked);
    } else if (!loose[kind].empty() || inputs.paths.empty()) {
      map = loose[kind].empty() ? MapFile() : read_map(*inputs.source, loose[kind]);
      given += int{!map.name.empty()};
    } else if (map.name.empty() || map == file_.*slot.file) {
      map = file_.*slot.file;
      kept += int{!map.name.empty()};
    } else {
      ++given;
    }
  }
  const bool new_heights = file.height_map != file_.height_map;
  adopt(std::move(file));
  for (MapSlot& slot : maps_) {
    if (!slot.asked.empty()) slot.address = slot.asked;
  }
  maps_are_inputs_ = (given > 0 || (mesh && asked_mesh_.address.empty())) && kept == 0;
  if (mesh || new_heights || inputs.paths.empty()) adopt_mesh(std::move(mesh));
  shell_.warn(warnings);

  // Options win over the files that are named beside them.
  if (std::exchange(started_, true)) return;
  if (options.given("--preset")) choose_preset(preset_);
  options.apply_again("--blades", "--no-sorting");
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
