// earlier_bake_files, of bake_writer.hpp.
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/import/earlier_output.hpp"
#include "zoetrope/vat/import/files/formats.hpp"

namespace zoetrope::vat {

namespace {

std::vector<std::string> own_files_in(const std::string& folder) {
  std::vector<std::string> names =
      io::files_named_in(io::join(folder, own_manifest),
                         [](std::string_view name) { return is_bake_file(name, BakeFormat::zoetrope); });
  if (!names.empty()) names.emplace_back(own_manifest);
  return names;
}

/// OpenVAT's own exports have the same names, so the mesh must be one that still_model made.
std::vector<std::string> openvat_files_in(const std::string& folder, const std::string& stem) {
  const io::DiskFiles disk;
  const std::vector<std::string> names = {stem + ".glb", stem + "_vat.exr",
                                          stem + std::string(openvat_manifest_ending)};
  if (!std::all_of(names.begin(), names.end(),
                   [&](const std::string& name) { return disk.is_file(io::join(folder, name)); }))
    return {};
  const io::Bytes mesh = disk.read(io::join(folder, names[0]));
  const auto says = [&](std::string_view text) {
    return io::as_text(mesh).find(text) != std::string_view::npos;
  };
  return says(R"("generator":"Zoetrope")") && says(R"("name":"baked")") ? names : std::vector<std::string>();
}

}  // namespace

std::vector<std::string> earlier_bake_files(const std::string& folder, const Bake& bake, BakeFormat format,
                                            bool any_format) {
  std::vector<std::string> names;
  const auto is_this_model = [&](std::string_view name) { return name == io::file_name(bake.name); };
  if (format == BakeFormat::zoetrope ||
      (any_format && !io::files_named_in(io::join(folder, own_manifest), is_this_model).empty()))
    names = own_files_in(folder);
  if (format == BakeFormat::openvat || !any_format) return names;
  for (std::string& name : openvat_files_in(folder, std::string(io::stem(bake.name))))
    names.push_back(std::move(name));
  return names;
}

}  // namespace zoetrope::vat
