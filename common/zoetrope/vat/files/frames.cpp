// read_frames, of own.hpp.
#include <algorithm>
#include <cstring>

#include <fmt/format.h>

#include "zoetrope/io/limits.hpp"
#include "zoetrope/vat/files/own.hpp"

namespace zoetrope::vat {

void read_frames(const io::FileSource& files, const std::string& manifest, const io::JsonField& root,
                 Bake& bake) {
  if (bake.clips.size() > 1 || bake.position_tracks + bake.normal_tracks > 0 || bake.levels.size() > 1)
    root.fail("must have one clip, and no tracks or LODs, since it has a mesh for each frame");
  const std::vector<io::JsonField> entries = root["frames"].items();
  if (entries.empty()) root["frames"].fail("must list at least one frame");
  io::limits::simulation_frames.check(entries.size(), manifest);
  const std::string path = files.locate(manifest, root["frame_meshes"].text());
  const io::OpenFile file = files.open(path);
  io::limits::bake_bytes.check(file.size, path);
  std::uint64_t at = 0;
  const auto take = [&](auto& values, std::size_t count) {
    const std::size_t bytes = count * sizeof values[0];
    if (at + bytes > file.size)
      throw io::Error(path, fmt::format("ends within frame {}", bake.frames.size() - 1));
    values.resize(count);
    if (count > 0) std::memcpy(static_cast<void*>(values.data()), file.read(at, bytes).data(), bytes);
    at += bytes + bytes % 4;
  };
  for (const io::JsonField& entry : entries) {
    MeshFrame& frame = bake.frames.emplace_back(
        MeshFrame{read_vec3(entry["origin"]), static_cast<float>(entry["unit"].number(0, 1e30))});
    for (const io::JsonField& one : entry["meshes"].items()) {
      FrameMesh& mesh = frame.meshes.emplace_back();
      mesh.material = one["material"].integer(0, static_cast<int>(bake.levels[0].parts.size()) - 1);
      mesh.flat = one["flat"].boolean();
      const std::size_t count = one["vertices"].integer(1, 65'535);
      take(mesh.vertices, count);
      take(mesh.colors, one["colors"].boolean() ? count : 0);
      take(mesh.uvs, one["uvs"].boolean() ? count : 0);
      take(mesh.indices,
           std::size_t{3} * one["triangles"].integer(1, static_cast<int>(io::limits::model_triangles.most)));
      if (*std::max_element(mesh.indices.begin(), mesh.indices.end()) >= count)
        throw io::Error(path,
                        fmt::format("has an index beyond its vertices in frame {}", bake.frames.size() - 1));
    }
  }
}

}  // namespace zoetrope::vat
