// Loading for a game that links no importers.
#include "zoetrope/grass/blades.hpp"
#include "zoetrope/grass/map_file.hpp"
#include "zoetrope/grass/settings_file.hpp"
#include "zoetrope/io/one_step.hpp"

namespace zoetrope::grass {

inline namespace ZOETROPE_GRASS_LOADERS {

std::unique_ptr<io::TaskOf<SettingsFile>> start_loading(const io::FileSource& files, const std::string& path,
                                                        const LoadOptions& /*options*/) {
  return std::make_unique<io::OneStep<SettingsFile>>([&files, path](io::Warnings& warnings) {
    return read_settings(files.read(path), path, decode_png_or_raw, warnings);
  });
}

}  // namespace ZOETROPE_GRASS_LOADERS

}  // namespace zoetrope::grass
