// Loading for a game that links no importers.
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/one_step.hpp"
#include "zoetrope/rig/creature.hpp"
#include "zoetrope/rig/files/read.hpp"

namespace zoetrope::rig {

inline namespace ZOETROPE_RIG_LOADERS {

std::unique_ptr<io::TaskOf<Rig>> start_loading(const io::FileSource& files, const std::string& path,
                                               const LoadOptions& /*options*/) {
  return std::make_unique<io::OneStep<Rig>>([&files, path](io::Warnings& warnings) {
    if (io::extension(path) == ".bbmodel")
      throw io::Error(path, "is not a rig file; link Zoetrope::rig, or save it with zoetrope-tiger");
    return read_rig(files.read(path), path, warnings);
  });
}

}  // namespace ZOETROPE_RIG_LOADERS

}  // namespace zoetrope::rig
