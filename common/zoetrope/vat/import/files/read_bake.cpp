// Finds the bake among a user's files.
#include <algorithm>

#include <fmt/format.h>

#include "zoetrope/anim/import/compression.hpp"
#include "zoetrope/io/files/incomplete.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/vat/import/files/formats.hpp"

namespace zoetrope::vat {

std::optional<Bake> read_bake(const io::Inputs& inputs, io::Warnings& warnings) {
  const io::FileSource& files = *inputs.source;
  io::check_complete(files, inputs.paths);
  std::vector<std::string> manifests = inputs.with_extension({".json"});
  // Among other files, JSON of another name is taken to be a stray.
  if (inputs.paths.size() > 1 || manifests != inputs.paths) {
    std::erase_if(manifests, [](const std::string& path) {
      return !path.ends_with(openvat_manifest_ending) && io::file_name(path) != own_manifest;
    });
  }
  if (manifests.empty()) return std::nullopt;

  const std::string& newest = *std::max_element(manifests.begin(), manifests.end(), [&](auto& a, auto& b) {
    return files.modified(a) < files.modified(b);
  });
  for (const std::string& other : manifests) {
    if (other == newest) continue;
    io::warn(warnings, other,
             fmt::format("is another bake, and was left out for {}; keep each in a folder of its own",
                         io::file_name(newest)));
  }
  if (newest.ends_with(openvat_manifest_ending)) return read_openvat(files, newest, warnings);
  return read_own(files, newest, anim::gltf::all_decoders(), warnings);
}

}  // namespace zoetrope::vat
