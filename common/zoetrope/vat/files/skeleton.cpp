// Reads the bones of our own format: the skeleton in the manifest, and two tables of little-endian numbers.
#include <algorithm>
#include <cmath>
#include <cstring>

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include "zoetrope/vat/bake/texels.hpp"
#include "zoetrope/vat/files/own.hpp"

namespace zoetrope::vat {
namespace {

void read_skeleton(const io::JsonField& root, Skeleton& skeleton) {
  skeleton.pivot = read_vec3(root["pivot"]);
  const std::vector<io::JsonField> bones = root["bones"].items();
  if (bones.empty() || bones.size() > 65'535) root["bones"].fail("must list from 1 to 65,535 bones");
  for (const io::JsonField& entry : bones) {
    Bone bone{entry["parent"].integer(-1, static_cast<int>(skeleton.bones.size()) - 1),
              read_vec3(entry["origin"])};
    if (entry["rest_turn"].exists()) {
      const std::vector<float> turn = entry["rest_turn"].numbers(4);
      bone.rest_turn = {turn[3], turn[0], turn[1], turn[2]};
    }
    skeleton.bones.push_back(bone);
  }
  for (const io::JsonField& joint : root["joints"].items()) {
    skeleton.joints.push_back({joint["name"].text(),
                               joint["bone"].integer(0, static_cast<int>(bones.size()) - 1),
                               glm::make_mat4(joint["frame"].numbers(16).data())});
  }
}

void read_rows(const io::Bytes& file, const std::string& path, const std::vector<io::JsonField>& entries,
               Bake& bake) {
  std::uint64_t at = 0;
  for (std::size_t clip = 0; clip < entries.size(); ++clip) {
    const io::JsonField entry = entries[clip]["bones"];
    BoneRows& rows =
        bake.clips[clip].bones = {entry["steps"].integer(1, 10'000'000), read_stepping(entry["stepping"]),
                                  static_cast<float>(entry["translation_unit"].number(0, 1e30)),
                                  static_cast<float>(entry["stretch_unit"].number(0, 1e30))};
    const std::uint64_t bytes =
        std::uint64_t{sizeof(glm::uvec4)} * rows.rows() * rows.texels_in_bone() * bake.skeleton.bones.size();
    if (bytes > file.size() - at)
      throw io::Error(path, fmt::format("has {} bytes, and ends within clip {}", file.size(), clip));
    rows.texels.resize(bytes / sizeof(glm::uvec4));
    std::memcpy(static_cast<void*>(rows.texels.data()), &file[at], bytes);
    at += bytes;
  }
  if (at != file.size())
    throw io::Error(path, fmt::format("has {} bytes, but the clips need {}", file.size(), at));
}

}  // namespace

void read_bones(const io::FileSource& files, const std::string& manifest, const io::JsonField& root,
                Bake& bake) {
  read_skeleton(root, bake.skeleton);
  const std::string rows_path = files.locate(manifest, root["bone_rows"].text());
  read_rows(files.read(rows_path), rows_path, root["clips"].items(), bake);
}

void read_occluders(const io::JsonField& lods, Bake& bake) {
  const std::vector<io::JsonField> lists = lods.items();
  for (std::size_t lod = 0; lod < std::min(lists.size(), bake.levels.size()); ++lod) {
    const std::vector<io::JsonField> entries = lists[lod].items();
    if (entries.size() > most_occluders)
      lists[lod].fail(fmt::format("must list at most {} occluders", most_occluders));
    for (const io::JsonField& entry : entries) {
      const int bone = entry["bone"].integer(0, static_cast<int>(bake.skeleton.bones.size()) - 1);
      bake.levels[lod].occluders.push_back({static_cast<std::uint16_t>(bone), read_vec3(entry["centre"]),
                                            glm::make_mat3(entry["axes"].numbers(9).data())});
    }
  }
}

void read_vertex_table(const io::FileSource& files, const std::string& path,
                       std::span<const glm::vec2> entries, Bake& bake) {
  const io::Bytes table = files.read(path);
  const std::size_t count = table.size() / sizeof(VertexEntry);
  for (std::size_t v = 0; v < entries.size(); ++v) {
    const double entry = std::round(entries[v].x) + std::round(entries[v].y) * double{entries_in_line};
    if (!(entry >= 0 && entry < static_cast<double>(count)))
      throw io::Error(path, fmt::format("has {} entries, too few for vertex {} of the mesh", count, v));
    VertexEntry own{};
    std::memcpy(static_cast<void*>(&own), &table[static_cast<std::size_t>(entry) * sizeof own], sizeof own);
    BakedVertex& vertex = bake.vertices[v];
    vertex.position_track = std::max(own.position_track, no_track);
    vertex.normal_track = std::max(own.normal_track, no_track);
    int sum = 0;
    for (std::size_t i = 0; i < used(own.bones).size(); ++i) {
      vertex.bones[i] = own.bones[i];
      sum += own.bones[i].weight;
      if (own.bones[i].bone >= bake.skeleton.bones.size())
        throw io::Error(path, fmt::format("entry {} names a bone that is not there", entry));
    }
    if (sum != 0 && sum != 65535)
      throw io::Error(path, fmt::format("the weights of entry {} sum to {}, not to 65535", entry, sum));
  }
  find_skinning_bones(bake);
}

}  // namespace zoetrope::vat
