#include "zoetrope/vat/files/own.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/vat/bake/texels.hpp"

namespace zoetrope::vat {
namespace {

constexpr int newest_version = 3;

BakedClip read_clip(const io::JsonField& entry) {
  BakedClip clip{entry["name"].text(),
                 static_cast<float>(entry["duration"].number(0, io::limits::clip_seconds.most)),
                 entry["loop"].boolean(), entry["steps"].integer(1, 10'000'000)};
  clip.stepping = read_stepping(entry["stepping"]);
  if (entry["travel"].exists()) clip.travel = read_vec3(entry["travel"]);
  clip.bits = entry["bits"].integer();
  if (clip.bits != 11 && clip.bits != 16) entry["bits"].fail("must be 11 or 16");
  clip.normal_steps = entry["normal_steps"].integer(1, clip.steps);
  clip.bounds = {read_vec3(entry["bounds_min"]), read_vec3(entry["bounds_max"])};
  if (glm::any(glm::greaterThan(clip.bounds.min, clip.bounds.max)))
    entry["bounds_max"].fail("must not be below bounds_min");
  clip.max_error = static_cast<float>(entry["max_error"].number_or(0));
  return clip;
}

void read_pictures(const io::FileSource& files, const std::string& manifest, const io::JsonField& entry,
                   const Bake& bake, BakedClip& clip) {
  const auto read = [&](const char* key, std::size_t tracks, int rows, auto store) {
    if (tracks == 0) return;
    const std::string path = files.locate(manifest, entry[key].text());
    const io::Image image = io::decode_image(files.read(path), path);
    if (image.pixels.size() < tracks * rows) {
      throw io::Error(path, fmt::format("has {} pixels, too few for {} rows of {} tracks",
                                        image.pixels.size(), rows, tracks));
    }
    const io::Rgba* pixel = image.pixels.data();
    for (int row = 0; row < rows; ++row) {
      for (std::size_t track = 0; track < tracks; ++track, ++pixel) {
        store(row, static_cast<std::int32_t>(track), glm::ivec3(pixel->r, pixel->g, pixel->b));
      }
    }
  };
  allocate(bake, clip, {});
  clip.offset_min = read_vec3(entry["offset_min"]);
  clip.offset_size = read_vec3(entry["offset_size"]);
  read("positions_high", bake.position_tracks, clip.rows(),
       [&](int row, int track, glm::ivec3 value) { bake.set_code(clip, row, track, value << 8); });
  read("positions_low", bake.position_tracks, clip.rows(),
       [&](int row, int track, glm::ivec3 value) { bake.set_code(clip, row, track, value); });
  read("normals", bake.normal_tracks, clip.normal_rows(),
       [&](int row, int track, glm::ivec3 value) { clip.normals[row * bake.normal_tracks + track] = value; });
}

void read_roles(const io::JsonField& root, const std::string& manifest, Bake& bake) {
  for (const io::JsonField& entry : root["outfits"].items()) {
    Outfit& outfit = bake.outfits.emplace_back(Outfit{entry["name"].text(), {}});
    for (const io::JsonField& mesh : entry["meshes"].items()) outfit.meshes.push_back(mesh.text());
    io::limits::outfits.check(bake.outfits.size(), manifest);
  }
  for (const io::JsonField& entry : root["team_parts"].items()) {
    const std::string mesh = entry["mesh"].text();
    const std::string material = entry["material"].text();
    for (anim::Part& part : bake.levels[0].parts)
      part.team = part.team || ((mesh.empty() || part.mesh == mesh) && part.material.name == material);
  }
}

}  // namespace

glm::vec3 read_vec3(const io::JsonField& field) { return glm::make_vec3(field.numbers(3).data()); }

Stepping read_stepping(const io::JsonField& field) {
  const auto stepping = std::find(stepping_names.begin(), stepping_names.end(), field.text());
  if (stepping == stepping_names.end()) field.fail("must be linear, hold or split");
  return static_cast<Stepping>(stepping - stepping_names.begin());
}

Bake read_own(const io::FileSource& files, const std::string& manifest, const anim::gltf::Decoders& decoders,
              io::Warnings& warnings) {
  const io::Json document = io::parse_json(files.read(manifest), manifest);
  const io::JsonField root(document, manifest);
  const int version = root.version_of(own_format, newest_version);

  MeshFile mesh = read_mesh(files, files.locate(manifest, root["mesh"].text()), decoders, warnings);
  try {
    if (root["lod_mesh"].exists()) read_lods(files, manifest, root, decoders, mesh, warnings);
  } catch (const io::Error& error) {
    warnings.push_back(std::string(error.what()) + "; the bake's LODs were left out");
  }
  Bake bake = std::move(mesh.bake);
  const std::vector<glm::vec2>& tracks = mesh.second_uv;
  // It goes into the names of files that are saved, so it must not lead anywhere.
  if (const std::string name = io::resolve("", root["name"].text_or("").substr(0, 200)); !name.empty())
    bake.name = io::file_name(name);
  constexpr auto most_tracks = static_cast<int>(io::limits::model_vertices.most);
  bake.forward = anim::gltf::read_forward(root["forward"]);
  bake.tolerance = static_cast<float>(root["tolerance"].number_or(0));
  bake.position_tracks = root["position_tracks"].integer(0, most_tracks);
  bake.normal_tracks = root["normal_tracks"].integer(0, most_tracks);

  const std::vector<io::JsonField> entries = root["clips"].items();
  if (entries.empty()) root["clips"].fail("must list at least one clip");
  io::limits::model_clips.check(entries.size(), manifest);
  for (const io::JsonField& entry : entries) bake.clips.push_back(read_clip(entry));
  read_roles(root, manifest, bake);
  bake.is_simulation = root["simulation"].exists() && root["simulation"].boolean();
  if (version >= 3) {
    read_frames(files, manifest, root, bake);
    return bake;
  }
  if (version >= 2 || root["bone_rows"].exists()) read_bones(files, manifest, root, bake);
  if (version >= 2) read_vertex_table(files, files.locate(manifest, root["vertices"].text()), tracks, bake);
  if (version >= 2 && root["occluders"].exists()) read_occluders(root["occluders"], bake);
  for (std::size_t v = 0; v < tracks.size(); ++v) {
    BakedVertex& vertex = bake.vertices[v];
    if (version == 1) {
      const glm::ivec2 own = glm::floor(glm::clamp(tracks[v], float{no_track}, float{most_tracks}));
      vertex.position_track = own.x;
      vertex.normal_track = own.y;
    }
    if (vertex.position_track >= static_cast<int>(bake.position_tracks) ||
        vertex.normal_track >= static_cast<int>(bake.normal_tracks))
      root.fail(fmt::format("has fewer tracks than vertex {} of its mesh names", v));
  }
  io::limits::bake_bytes.check(bake.texture_bytes(), manifest);
  for (std::size_t i = 0; i < entries.size(); ++i)
    read_pictures(files, manifest, entries[i], bake, bake.clips[i]);
  return bake;
}

}  // namespace zoetrope::vat
