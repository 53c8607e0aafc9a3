#include "zoetrope/grass/import/maps.hpp"

#include <algorithm>

#include "zoetrope/grass/blades.hpp"
#include "zoetrope/grass/import/survey.hpp"
#include "zoetrope/grass/map_file.hpp"
#include "zoetrope/grass/settings_file.hpp"
#include "zoetrope/io/exr/exr.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/import/png_stream.hpp"
#include "zoetrope/io/one_step.hpp"
#include "zoetrope/io/text/base64.hpp"
#include "zoetrope/io/text/json.hpp"
#include "zoetrope/io/tiff/tiff.hpp"

namespace zoetrope::grass {

scene::Map decode_map(io::ByteView file, std::string_view name) {
  if (is_raw_map(file, name)) return decode_png_or_raw(file, name);
  if (io::is_tiff(file)) return map_from_survey(io::decode_tiff(file, name), name);
  if (io::as_text(file).starts_with("v/1\x01")) {
    const io::FloatImage image = io::decode_exr(file, name);
    const double channels = channels_in_use(image);
    scene::Map heights(image.width, image.height);
    std::transform(image.pixels.begin(), image.pixels.end(), heights.pixels.begin(), [&](glm::dvec3 pixel) {
      return static_cast<float>((pixel.r + pixel.g + pixel.b) / channels);
    });
    return map_from_survey(std::move(heights), name);
  }
  const io::Image16 image = io::decode_image16(file, name);
  std::optional<scene::Map> packed = unpack_heights(image);
  return packed ? map_from_survey(std::move(*packed), name) : map_from(image);
}

MapFile read_map(const io::FileSource& files, const std::string& path) {
  return map_file(std::string(io::file_name(path)), decode_map(files.read(path), path));
}

std::string print_settings(const SettingsFile& file) {
  io::Json json = json_of(file);
  // Readers that lack these keys warn of them, so they are written only where they matter.
  for (const auto member : std::array<float Settings::*, 3>{&Settings::range_m, &Settings::slope_limit_deg,
                                                            &Settings::ground_color}) {
    if (file.settings.*member == Settings().*member) json.erase(number_setting(member).key);
  }
  if (!file.shadows) json.erase("shadows");
  if (file.terrain) {
    json["terrain"]["positions"] = io::encode_base64(io::bytes_of(file.terrain->positions_m));
    json["terrain"]["indices"] = io::encode_base64(io::bytes_of(file.terrain->indices));
    json["terrain"]["glb"] = io::encode_base64(file.terrain->glb);
    if (const auto& colors = file.terrain->ground.colors)
      json["terrain"]["colors"] = io::encode_base64(io::encode_png(*colors));
  }
  for (const auto& [key, member] : map_files) {
    if (!(file.*member).values) continue;
    const scene::Map& values = (file.*member).values->values;
    io::Raster<std::uint16_t> image(values.width, values.height);
    std::transform(values.pixels.begin(), values.pixels.end(), image.pixels.begin(), level_of);
    json[key]["base64"] = io::encode_base64(io::encode_grey_png(image));
  }
  return io::print_json(json);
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
