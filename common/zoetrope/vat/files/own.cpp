// Our own format: the Bake as it is, in 8-bit PNGs that any engine or browser reads exactly.
#include "zoetrope/vat/files/own.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include "zoetrope/anim/gltf.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::vat {
namespace {

constexpr const char* format_name = "zoetrope-vat";
constexpr int newest_version = 2;

/// A picture with one row of pixels for each of the clip's rows, or, where that would be too long or wide for
/// engines, the same pixels run on into a squarer one.
template <class PixelOf>
io::Bytes encode_rows(std::size_t tracks, int rows, PixelOf pixel_of) {
  constexpr std::size_t comfortable_side = 4096;
  const std::size_t count = tracks * rows;
  std::size_t width = tracks;
  if (std::max<std::size_t>(tracks, rows) > comfortable_side) {
    for (width = 1; width * width < count;) width *= 2;
  }
  io::Image image(static_cast<int>(width), static_cast<int>((count + width - 1) / width), {0, 0, 0, 255});
  io::Rgba* out = image.pixels.data();
  for (int row = 0; row < rows; ++row) {
    for (std::size_t track = 0; track < tracks; ++track) {
      const glm::u8vec3 value = pixel_of(row, static_cast<std::int32_t>(track));
      *out++ = {value.r, value.g, value.b, 255};
    }
  }
  return io::encode_png(image, count > 1'000'000 ? io::Effort::quick : io::Effort::normal);
}

/// Adds the clip's pictures to `result`, and returns its entry in the manifest.
io::Json export_clip(const Bake& bake, std::size_t number, Export& result) {
  const BakedClip& clip = bake.clips[number];
  io::Json entry = {{"name", clip.name},
                    {"duration", clip.duration_s},
                    {"loop", clip.loops},
                    {"steps", clip.steps},
                    {"stepping", stepping_names[static_cast<std::size_t>(clip.stepping)]},
                    {"normal_steps", clip.normal_steps},
                    {"bits", clip.bits},
                    {"offset_min", json_of(clip.offset_min)},
                    {"offset_size", json_of(clip.offset_size)},
                    {"bounds_min", json_of(clip.bounds.min)},
                    {"bounds_max", json_of(clip.bounds.max)},
                    {"max_error", clip.max_error}};
  if (clip.travel != glm::vec3(0)) entry["travel"] = json_of(clip.travel);
  const auto add_picture = [&](const char* key, std::size_t tracks, int rows, auto pixel_of) {
    if (tracks == 0) return;
    const std::string name = fmt::format("clip{}_{}.png", number, key);
    entry[key] = name;
    result.files.emplace_back([=] { return io::OutputFile{name, encode_rows(tracks, rows, pixel_of)}; });
  };
  add_picture("positions_high", bake.position_tracks, clip.rows(),
              [&bake, &clip](int row, int track) { return bake.code(clip, row, track) >> 8; });
  add_picture("positions_low", bake.position_tracks, clip.rows(),
              [&bake, &clip](int row, int track) { return bake.code(clip, row, track) & 255; });
  add_picture("normals", bake.normal_tracks, clip.normal_rows(), [&bake, &clip](int row, int track) {
    return glm::u8vec3(clip.normals[row * bake.normal_tracks + track], 0);
  });
  return entry;
}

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

}  // namespace

io::Json json_of(glm::vec3 value) { return {value.x, value.y, value.z}; }

glm::vec3 read_vec3(const io::JsonField& field) { return glm::make_vec3(field.numbers(3).data()); }

Stepping read_stepping(const io::JsonField& field) {
  const auto stepping = std::find(stepping_names.begin(), stepping_names.end(), field.text());
  if (stepping == stepping_names.end()) field.fail("must be linear, hold or split");
  return static_cast<Stepping>(stepping - stepping_names.begin());
}

Export export_own(const Bake& bake) {
  const bool skinned = !bake.skinning_bones.empty();
  for (const BakedClip& clip : bake.clips) {
    // Refused now, since the pictures take minutes to write and would not open.
    const std::uint64_t pixels = std::max(std::uint64_t{1} * clip.rows() * bake.position_tracks,
                                          std::uint64_t{1} * clip.normal_rows() * bake.normal_tracks);
    if (pixels + io::limits::image_side.most > io::limits::image_pixels.most)
      throw io::Error(
          bake.name,
          fmt::format("the clip \"{}\" is too large for a picture; store it as bones, or raise the tolerance",
                      clip.name));
  }
  Export result{.track_vertices = std::vector<std::uint32_t>(bake.position_tracks),
                .texture_bytes = bake.texture_bytes()};
  for (const std::uint32_t v : bake.source_vertices) {
    if (bake.vertices[v].position_track != no_track)
      result.track_vertices[bake.vertices[v].position_track] = v;
  }
  result.files.emplace_back([&bake, skinned] {
    std::vector<glm::vec2> tracks;
    tracks.reserve(bake.vertices.size());
    for (std::size_t v = 0; v < bake.vertices.size(); ++v) tracks.push_back(second_uv_of(bake, v));
    const std::span<const std::uint32_t> indices = bake.full_indices();
    return io::OutputFile{
        "mesh.glb", anim::write_glb(still_model(bake.images, bake.vertices, {indices.begin(), indices.end()},
                                                bake.levels[0].parts, skinned),
                                    tracks)};
  });

  io::Json manifest = {{"format", format_name},
                       {"version", skinned ? 2 : 1},
                       {"name", io::file_name(bake.name)},
                       {"mesh", "mesh.glb"},
                       {"tolerance", bake.tolerance},
                       {"position_tracks", bake.position_tracks},
                       {"normal_tracks", bake.normal_tracks}};
  for (std::size_t clip = 0; clip < bake.clips.size(); ++clip)
    manifest["clips"].push_back(export_clip(bake, clip, result));
  if (!bake.skeleton.bones.empty()) export_bones(bake, manifest, result);
  if (skinned) export_vertex_table(bake, manifest, result);
  if (bake.levels.size() > 1) export_lods(bake, manifest, result);
  result.files.emplace_back([text = io::print_json(manifest)] {
    return io::OutputFile{std::string(own_manifest), io::to_bytes(text)};
  });
  return result;
}

Bake read_own(const io::FileSource& files, const std::string& manifest, io::Warnings& warnings) {
  const io::Json document = io::parse_json(files.read(manifest), manifest);
  const io::JsonField root(document, manifest);
  const int version = root.version_of(format_name, newest_version);

  std::vector<glm::vec2> tracks;
  Bake bake = read_mesh(files, files.locate(manifest, root["mesh"].text()), warnings, tracks);
  // It goes into the names of files that are saved, so it must not lead anywhere.
  if (const std::string name = io::resolve("", root["name"].text_or("").substr(0, 200)); !name.empty())
    bake.name = io::file_name(name);
  constexpr auto most_tracks = static_cast<int>(io::limits::model_vertices.most);
  bake.tolerance = static_cast<float>(root["tolerance"].number_or(0));
  bake.position_tracks = root["position_tracks"].integer(0, most_tracks);
  bake.normal_tracks = root["normal_tracks"].integer(0, most_tracks);

  const std::vector<io::JsonField> entries = root["clips"].items();
  if (entries.empty()) root["clips"].fail("must list at least one clip");
  io::limits::model_clips.check(entries.size(), manifest);
  for (const io::JsonField& entry : entries) bake.clips.push_back(read_clip(entry));
  if (version >= 2 || root["bone_rows"].exists()) read_bones(files, manifest, root, bake);
  if (version >= 2) read_vertex_table(files, files.locate(manifest, root["vertices"].text()), tracks, bake);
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
