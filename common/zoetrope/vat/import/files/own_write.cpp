// Writes our own format: the Bake as it is, in 8-bit PNGs that any engine or browser reads exactly.
#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include "zoetrope/anim/import/write_glb.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/vat/import/files/formats.hpp"

namespace zoetrope::vat {

namespace {

io::Json json_of(glm::vec3 value) { return {value.x, value.y, value.z}; }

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

void export_bones(const Bake& bake, io::Json& manifest, Export& result) {
  manifest["bone_rows"] = bones_file;
  manifest["pivot"] = json_of(bake.skeleton.pivot);
  for (const Bone& bone : bake.skeleton.bones) {
    io::Json entry = {{"parent", bone.parent}, {"origin", json_of(bone.origin)}};
    const glm::quat turn = bone.rest_turn;
    if (std::abs(turn.w) < 0.999999F) entry["rest_turn"] = {turn.x, turn.y, turn.z, turn.w};
    manifest["bones"].push_back(std::move(entry));
  }
  manifest["joints"] = io::Json::array();
  for (const BakedJoint& joint : bake.skeleton.joints) {
    const float* frame = glm::value_ptr(joint.frame);
    manifest["joints"].push_back(
        {{"name", joint.name}, {"bone", joint.bone}, {"frame", std::vector(frame, frame + 16)}});
  }
  for (std::size_t clip = 0; clip < bake.clips.size(); ++clip) {
    const BoneRows& rows = bake.clips[clip].bones;
    manifest["clips"][clip]["bones"] = {{"steps", rows.steps},
                                        {"stepping", stepping_names[static_cast<std::size_t>(rows.stepping)]},
                                        {"translation_unit", rows.translation_unit},
                                        {"stretch_unit", rows.stretch_unit}};
  }

  result.files.emplace_back([&bake] {
    io::OutputFile file{std::string(bones_file)};
    for (const BakedClip& clip : bake.clips) {
      const io::ByteView bytes = io::bytes_of(clip.bones.texels);
      file.contents.insert(file.contents.end(), bytes.begin(), bytes.end());
    }
    return file;
  });
}

void export_occluders(const Bake& bake, io::Json& manifest) {
  for (const Level& lod : bake.levels) {
    io::Json list = io::Json::array();
    for (const Occluder& occluder : lod.occluders) {
      const float* axes = glm::value_ptr(occluder.axes);
      list.push_back({{"bone", occluder.bone},
                      {"centre", json_of(occluder.centre)},
                      {"axes", std::vector(axes, axes + 9)}});
    }
    manifest["occluders"].push_back(std::move(list));
  }
}

void export_vertex_table(const Bake& bake, io::Json& manifest, Export& result) {
  manifest["vertices"] = vertices_file;
  result.files.emplace_back([&bake] {
    std::vector<VertexEntry> table;
    table.reserve(bake.vertices.size());
    for (const BakedVertex& vertex : bake.vertices)
      table.push_back({vertex.position_track, vertex.normal_track, vertex.bones});
    const io::ByteView bytes = io::bytes_of(table);
    return io::OutputFile{std::string(vertices_file), {bytes.begin(), bytes.end()}};
  });
}

void export_frames(const Bake& bake, io::Json& manifest, Export& result) {
  manifest["frame_meshes"] = frames_file;
  for (const MeshFrame& frame : bake.frames) {
    io::Json meshes = io::Json::array();
    for (const FrameMesh& mesh : frame.meshes) {
      meshes.push_back({{"material", mesh.material},
                        {"vertices", mesh.vertices.size()},
                        {"triangles", mesh.indices.size() / 3},
                        {"flat", mesh.flat},
                        {"colors", !mesh.colors.empty()},
                        {"uvs", !mesh.uvs.empty()}});
    }
    manifest["frames"].push_back(
        {{"origin", json_of(frame.origin)}, {"unit", frame.unit}, {"meshes", meshes}});
  }
  result.files.emplace_back([&bake] {
    io::OutputFile file{std::string(frames_file)};
    file.contents.reserve(bake.texture_bytes() + 4 * bake.frames.size());
    for (const MeshFrame& frame : bake.frames) {
      for (const FrameMesh& mesh : frame.meshes) {
        for (const io::ByteView array : mesh.arrays())
          file.contents.insert(file.contents.end(), array.begin(), array.end());
        file.contents.resize(file.contents.size() + file.contents.size() % 4);
      }
    }
    return file;
  });
}

}  // namespace

glm::vec2 second_uv_of(const Bake& bake, std::size_t vertex) {
  if (bake.skinning_bones.empty())
    return {bake.vertices[vertex].position_track, bake.vertices[vertex].normal_track};
  return {vertex % entries_in_line, vertex / entries_in_line};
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
  const bool named_meshes = skinned || !bake.outfits.empty() || bake.has_team_parts();
  result.files.emplace_back([&bake, named_meshes] {
    std::vector<glm::vec2> tracks;
    tracks.reserve(bake.vertices.size());
    for (std::size_t v = 0; v < bake.vertices.size(); ++v) tracks.push_back(second_uv_of(bake, v));
    const std::span<const std::uint32_t> indices = bake.full_indices();
    return io::OutputFile{
        "mesh.glb", anim::write_glb(still_model(bake.images, bake.vertices, {indices.begin(), indices.end()},
                                                bake.levels[0].parts, named_meshes),
                                    tracks)};
  });

  io::Json manifest = {{"format", own_format},
                       {"version", bake.frames.empty() ? (skinned ? 2 : 1) : 3},
                       {"name", io::file_name(bake.name)},
                       {"mesh", "mesh.glb"},
                       {"tolerance", bake.tolerance},
                       {"position_tracks", bake.position_tracks},
                       {"normal_tracks", bake.normal_tracks}};
  if (bake.forward != anim::Forward::plus_z)
    manifest["forward"] = anim::forward_names[static_cast<int>(bake.forward)];
  for (std::size_t clip = 0; clip < bake.clips.size(); ++clip)
    manifest["clips"].push_back(export_clip(bake, clip, result));
  for (const Outfit& outfit : bake.outfits)
    manifest["outfits"].push_back({{"name", outfit.name}, {"meshes", outfit.meshes}});
  for (const anim::Part& part : bake.levels[0].parts) {
    if (part.team) manifest["team_parts"].push_back({{"mesh", part.mesh}, {"material", part.material.name}});
  }
  if (bake.is_simulation) manifest["simulation"] = true;
  if (!bake.frames.empty()) export_frames(bake, manifest, result);
  if (!bake.skeleton.bones.empty()) export_bones(bake, manifest, result);
  if (skinned) export_vertex_table(bake, manifest, result);
  if (bake.has_occluders()) export_occluders(bake, manifest);
  if (bake.levels.size() > 1) export_lods(bake, manifest, result);
  result.files.emplace_back([text = io::print_json(manifest)] {
    return io::OutputFile{std::string(own_manifest), io::to_bytes(text)};
  });
  return result;
}

}  // namespace zoetrope::vat
