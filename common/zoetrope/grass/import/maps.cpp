#include "zoetrope/grass/import/maps.hpp"

#include "zoetrope/grass/blades.hpp"
#include "zoetrope/grass/map_file.hpp"
#include "zoetrope/grass/settings_file.hpp"
#include "zoetrope/io/exr/exr.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/one_step.hpp"

namespace zoetrope::grass {

scene::Map decode_map(io::ByteView file, std::string_view name) {
  if (is_raw_map(name)) return decode_png_or_raw(file, name);
  if (io::as_text(file).starts_with("v/1\x01")) return map_from(io::decode_exr(file, name));
  return map_from(io::decode_image16(file, name));
}

MapFile read_map(const io::FileSource& files, const std::string& path) {
  MapFile map{path, files.read(path)};
  decode(map, decode_map);
  map.name = std::string(io::file_name(path));
  return map;
}

inline namespace ZOETROPE_GRASS_LOADERS {

std::unique_ptr<io::TaskOf<SettingsFile>> start_loading(const io::FileSource& files, const std::string& path,
                                                        const LoadOptions& /*options*/) {
  return std::make_unique<io::OneStep<SettingsFile>>([&files, path](io::Warnings& warnings) {
    return read_settings(files.read(path), path, decode_map, warnings);
  });
}

}  // namespace ZOETROPE_GRASS_LOADERS

}  // namespace zoetrope::grass
