// Loading for a game that links no importers.
#include "zoetrope/io/files/incomplete.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/one_step.hpp"
#include "zoetrope/vat/crowd.hpp"
#include "zoetrope/vat/files/own.hpp"

namespace zoetrope::vat {

inline namespace ZOETROPE_VAT_LOADERS {

std::unique_ptr<io::TaskOf<Bake>> start_loading(const io::FileSource& files, const std::string& path,
                                                const LoadOptions& options) {
  constexpr const char* advice = "; link Zoetrope::vat, or have zoetrope-crowd bake it";
  if (!options.hidden.empty() || !options.props.empty() || !options.team_parts.empty() ||
      !options.outfits.empty())
    throw io::Error(path, std::string("cannot be changed by a runtime alone") + advice);
  if (files.is_file(path) && io::extension(path) != ".json")
    throw io::Error(path, std::string("is not a bake") + advice);

  return std::make_unique<io::OneStep<Bake>>(
      [&files, path, forward = options.forward](io::Warnings& warnings) {
        io::check_complete(files, {&path, 1});
        Bake bake = read_own(files, files.is_folder(path) ? io::join(path, own_manifest) : path,
                             anim::gltf::png_decoders(), warnings);
        bake.forward = forward.value_or(bake.forward);
        return bake;
      });
}

}  // namespace ZOETROPE_VAT_LOADERS

}  // namespace zoetrope::vat
