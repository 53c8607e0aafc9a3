// OpenVAT's layout, in.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include "zoetrope/anim/import/compression.hpp"
#include "zoetrope/io/exr/exr.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/import/texture.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/text/json.hpp"
#include "zoetrope/vat/bake/texels.hpp"
#include "zoetrope/vat/import/files/formats.hpp"

namespace zoetrope::vat {
namespace {

glm::vec3 y_up(glm::vec3 v) { return {v.x, v.z, -v.y}; }

/// The first of the endings that gives a file; else the first, so that reading it says what is missing.
std::string find_file(const io::FileSource& files, const std::string& base,
                      std::initializer_list<const char*> endings) {
  const auto found = std::find_if(endings.begin(), endings.end(),
                                  [&](const char* ending) { return files.is_file(base + ending); });
  return base + *(found != endings.end() ? found : endings.begin());
}

io::FloatImage read_texture(const io::FileSource& files, const std::string& path) {
  if (io::extension(path) == ".exr") {
    io::FloatImage image = io::decode_exr(files.read(path), path);
    if (!std::all_of(image.pixels.begin(), image.pixels.end(),
                     [](glm::vec3 p) { return std::isfinite(p.x + p.y + p.z); }))
      throw io::Error(path, "holds a number that is not finite");
    return image;
  }
  const io::Image16 stored = io::decode_image16(files.read(path), path);
  io::FloatImage image(stored.width, stored.height);
  std::transform(stored.pixels.begin(), stored.pixels.end(), image.pixels.begin(),
                 [](io::Rgba16 p) { return glm::vec3(p.r, p.g, p.b) / 65535.0F; });
  return image;
}

/// Exports leave the material to the engine. Where one other picture lies beside them, that is the colour.
void adopt_lone_picture(const io::FileSource& files, const std::string& manifest, Bake& bake) {
  std::vector<std::string> pictures = files.list(std::string(io::parent(manifest)));
  std::erase_if(pictures, [](const std::string& path) {
    const std::string_view stem = io::stem(path);
    return !std::set<std::string>{".png", ".jpg", ".jpeg", ".webp", ".tga", ".bmp"}.contains(
               io::extension(path)) ||
           stem.ends_with("_vat") || stem.ends_with("_vnrm");
  });
  const bool has_uvs = std::any_of(bake.vertices.begin(), bake.vertices.end(),
                                   [](const BakedVertex& v) { return v.uv != glm::vec2(0); });
  if (pictures.size() != 1 || !bake.images.empty() || !has_uvs) return;
  bake.images.push_back(io::decode_texture(files.read(pictures[0]), pictures[0]));
  for (anim::Part& part : bake.levels[0].parts) part.material.image = 0;
}

struct Source {
  io::FloatImage texture;
  io::FloatImage normals;          ///< Empty where they are the texture's lower half, or there are none.
  std::vector<glm::ivec2> texels;  ///< Of each track, in frame 0.
  glm::vec3 least{};
  glm::vec3 most{};
  anim::Box normal_range{glm::vec3(-1), glm::vec3(1)};  ///< What 0 and 1 stand for.

  glm::vec3 normal_at(glm::ivec2 texel) const {
    return glm::mix(normal_range.min, normal_range.max,
                    normals.pixels.empty() ? texture.at(texel.x, texel.y + texture.height / 2)
                                           : normals.at(texel.x, texel.y));
  }
};

/// With absolute values, normals may be as ever, or as they are, or spread from Min to Max. Only one reading
/// gives them a length of 1.
void notice_range_of_normals(Source& source) {
  const glm::vec3 unit = 2.0F / glm::max(source.most - source.least, 1e-20F);
  const glm::vec3 zero = -1.0F - source.least * unit;
  std::pair best(std::numeric_limits<float>::max(), source.normal_range);
  for (const anim::Box& range :
       {source.normal_range, anim::Box{glm::vec3(0), glm::vec3(1)}, anim::Box{zero, zero + unit}}) {
    source.normal_range = range;
    float miss = 0;
    for (const glm::ivec2 texel : source.texels) miss += std::abs(glm::length(source.normal_at(texel)) - 1);
    if (miss < best.first) best = {miss, range};
  }
  source.normal_range = best.second;
}

/// With "Use Absolute Values" the texture holds the offsets themselves, and no file says so. Min and Max
/// still bound them, so the reading that spans those more closely is the right one.
void notice_absolute_values(const Bake& bake, Source& source, int frames) {
  anim::Box stored;
  for (const glm::ivec2 texel : source.texels) {
    for (int frame = 0; frame < frames; ++frame) stored.add(source.texture.at(texel.x, texel.y + frame));
  }
  const glm::vec3 span = source.most - source.least;
  const auto miss = [&](glm::vec3 least, glm::vec3 most) {
    const glm::vec3 inside = glm::min(least - source.least, source.most - most);
    const bool fits = glm::all(glm::greaterThanEqual(inside, glm::vec3(-0.01F * glm::length(span))));
    return fits ? glm::length(span - (most - least)) : std::numeric_limits<float>::max();
  };
  if (miss(stored.min, stored.max) >=
      miss(source.least + span * stored.min, source.least + span * stored.max))
    return;
  if (bake.normal_tracks > 0) notice_range_of_normals(source);
  source.least = glm::vec3(0);
  source.most = glm::vec3(1);
}

/// The number that the clips give the texture's first frame: that of the scene's, which is mostly 1.
int first_frame(const io::JsonField& animations, int frames) {
  int least = std::numeric_limits<int>::max();
  int most = 0;
  for (const std::string& name : animations.keys()) {
    least = std::min(least, animations[name]["startFrame"].integer(-1'000'000, 1'000'000));
    most = std::max(most, animations[name]["endFrame"].integer());
  }
  return least >= 1 && most <= frames ? 1 : least;
}

/// `frames` has the texture's frame for each of the clip's rows.
void fill(const Bake& bake, BakedClip& clip, const Source& source, const std::vector<int>& frames) {
  const auto offset = [&](int row, glm::ivec2 texel) {
    return y_up(glm::mix(source.least, source.most, source.texture.at(texel.x, texel.y + frames[row])));
  };
  anim::Box offsets;
  for (int row = 0; row < clip.rows(); ++row) {
    for (const glm::ivec2 texel : source.texels) offsets.add(offset(row, texel));
  }
  allocate(bake, clip, offsets);
  const Quantiser quantise(clip);
  for (int row = 0; row < clip.rows(); ++row) {
    for (std::size_t track = 0; track < source.texels.size(); ++track) {
      const glm::ivec2 texel = source.texels[track];
      bake.set_code(clip, row, static_cast<std::int32_t>(track), quantise(offset(row, texel)));
      if (bake.normal_tracks == 0) continue;
      clip.normals[row * bake.normal_tracks + track] =
          encode_normal(y_up(source.normal_at({texel.x, texel.y + frames[row]})));
    }
  }
  for (int row = 0; row < clip.rows(); ++row) {
    for (const BakedVertex& vertex : bake.vertices) clip.bounds.add(bake.position(clip, {row}, vertex));
  }
}

void assign_tracks(Bake& bake, Source& source, std::span<const glm::vec2> second_uv, int frames,
                   const std::string& texture_path) {
  const glm::vec2 size(source.texture.width, source.texture.height);
  std::map<std::pair<int, int>, std::int32_t> tracks;
  int rows_used = 0;
  for (std::size_t v = 0; v < second_uv.size(); ++v) {
    const glm::ivec2 texel = glm::clamp(second_uv[v] * size, glm::vec2(0), size - 1.0F);
    const auto [entry, added] = tracks.try_emplace({texel.x, texel.y}, tracks.size());
    if (added) source.texels.push_back(texel);
    bake.vertices[v].position_track = entry->second;
    rows_used = std::max(rows_used, texel.y + frames);
  }
  if (rows_used > source.texture.height) {
    throw io::Error(texture_path, fmt::format("is {} pixels high, and its mesh and frames need {}",
                                              source.texture.height, rows_used));
  }
  bake.position_tracks = tracks.size();
  if (!source.normals.pixels.empty() || rows_used <= source.texture.height / 2) {
    bake.normal_tracks = tracks.size();
    for (BakedVertex& vertex : bake.vertices) vertex.normal_track = vertex.position_track;
  } else {
    for (anim::Part& part : bake.levels[0].parts) part.flat = true;
  }
}

}  // namespace

Bake read_openvat(const io::FileSource& files, const std::string& manifest, io::Warnings& warnings) {
  const io::Json document = io::parse_json(files.read(manifest), manifest);
  const io::JsonField root(document, manifest);
  const io::JsonField remap = root["os-remap"];
  const int frames = remap["Frames"].integer(1, io::limits::image_side.most);

  const std::string base = manifest.substr(0, manifest.size() - openvat_manifest_ending.size());
  const std::string texture_path = find_file(files, base, {"_vat.exr", "_vat.png"});
  MeshFile mesh = read_mesh(files, find_file(files, base, {".glb", ".gltf", "_vat.glb", "_vat.gltf"}),
                            anim::gltf::all_decoders(), warnings);
  Bake bake = std::move(mesh.bake);
  const std::vector<glm::vec2>& second_uv = mesh.second_uv;
  Source source{.texture = read_texture(files, texture_path),
                .least = glm::make_vec3(remap["Min"].numbers(3).data()),
                .most = glm::make_vec3(remap["Max"].numbers(3).data())};
  if (const std::string path = find_file(files, base, {"_vnrm.exr", "_vnrm.png"}); files.is_file(path)) {
    source.normals = read_texture(files, path);
    if (source.normals.width != source.texture.width || source.normals.height != source.texture.height)
      throw io::Error(path, fmt::format("is not of the size of {}", io::file_name(texture_path)));
  }
  assign_tracks(bake, source, second_uv, frames, texture_path);
  notice_absolute_values(bake, source, frames);
  adopt_lone_picture(files, manifest, bake);

  const auto add_clip = [&](const std::string& name, int first, int count, double rate_hz, bool loops) {
    const int steps = std::max(loops ? count : count - 1, 1);
    bake.clips.push_back({name, static_cast<float>(steps / rate_hz), loops, steps, Stepping::linear, steps});
    io::limits::model_clips.check(bake.clips.size(), manifest);
    io::limits::bake_bytes.check(bake.texture_bytes(), manifest);
    std::vector<int> rows(steps + 1);
    for (int row = 0; row <= steps; ++row) rows[row] = first + row % count;
    fill(bake, bake.clips.back(), source, rows);
  };
  const int start = first_frame(root["animations"], frames);
  const int end = start + frames - 1;
  for (const std::string& name : root["animations"].keys()) {
    const io::JsonField entry = root["animations"][name];
    const int first = entry["startFrame"].integer(start, end);
    const double rate_hz = entry["framerate"].exists() ? entry["framerate"].number(1e-4, 1e6) : 30;
    add_clip(name, first - start, entry["endFrame"].integer(first, end) - first + 1, rate_hz,
             entry["looping"].boolean_or(true));
  }
  if (bake.clips.empty()) add_clip("all", 0, frames, 30, true);
  return bake;
}

}  // namespace zoetrope::vat
