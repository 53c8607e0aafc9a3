// OpenVAT's layout, out: a column for each vertex, a row for each frame, offsets above and normals below, z
// up.
#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "zoetrope/anim/import/write_glb.hpp"
#include "zoetrope/io/exr/exr.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/text/json.hpp"
#include "zoetrope/vat/bake/baked_pose.hpp"
#include "zoetrope/vat/bake/triangle.hpp"
#include "zoetrope/vat/import/files/formats.hpp"

namespace zoetrope::vat {
namespace {

constexpr int widest = 8192;
constexpr int tallest = 16384;

glm::vec3 z_up(glm::vec3 v) { return {v.x, -v.z, v.y}; }

/// The frames of one clip. Its players blend a looping clip's last frame into its first.
struct Frames {
  int first = 0;
  int count = 1;
  double rate_hz = 1;
};

/// A whole number of frames a second where one fits the clip, since some players keep the rate as an integer.
Frames frames_of(const BakedClip& clip, int first) {
  if (clip.duration_s <= 0) return {first};
  int steps = clip.steps;
  // There is no holding a pose in this layout, so a jump is made short instead.
  while (clip.stepping != Stepping::linear && steps < 60 * clip.duration_s) steps += clip.steps;
  double rate_hz = steps / static_cast<double>(clip.duration_s);
  if (std::abs(rate_hz - std::round(rate_hz)) < 1e-5 * rate_hz) rate_hz = std::round(rate_hz);
  return {first, clip.loops ? steps : steps + 1, rate_hz};
}

struct Layout {
  std::vector<std::uint32_t> columns;  ///< The bake's vertex for each.
  std::vector<std::uint32_t> indices;  ///< Into the columns.
  std::vector<Frames> clips;
  int frames = 0;
  int width = 0;
  int height = 0;
  anim::Box range;

  explicit Layout(const Bake& bake) {
    // The layout has normals for vertices only, so each flat triangle gets corners of its own.
    std::vector<std::int32_t> shared(bake.vertices.size(), -1);
    for (const anim::Part& part : bake.levels[0].parts) {
      for (const std::uint32_t v : std::span(bake.indices).subspan(part.first_index, part.index_count)) {
        if (part.flat || shared[v] < 0) {
          shared[v] = static_cast<std::int32_t>(columns.size());
          columns.push_back(v);
        }
        indices.push_back(shared[v]);
      }
    }
    range.add(glm::vec3(0));
    for (const BakedClip& clip : bake.clips) {
      clips.push_back(frames_of(clip, frames));
      frames += clips.back().count;
      range.add(z_up(clip.offset_min));
      range.add(z_up(clip.offset_min + clip.offset_size));
    }
    range.max = glm::max(range.max, range.min + 1e-6F * range.diagonal() + 1e-12F);

    const std::uint64_t blocks = (columns.size() + widest - 1) / widest;
    if (2 * blocks * frames > tallest) {
      throw io::Error(bake.name,
                      fmt::format("needs an OpenVAT texture {} pixels high, and engines take {}; raise the "
                                  "tolerance or choose fewer clips",
                                  2 * blocks * frames, tallest));
    }
    width = static_cast<int>((columns.size() + blocks - 1) / blocks);
    height = static_cast<int>(2 * blocks * frames);
  }

  /// In frame 0. The first vertex is the rightmost.
  glm::ivec2 texel_of(std::size_t column) const {
    return {width - 1 - column % width, column / width * frames};
  }
};

/// The normals of one pose, from the bake's tracks, or from the faces of a flat part.
std::vector<glm::vec3> normals_of(const Bake& bake, const Layout& layout,
                                  std::span<const glm::vec3> positions, const BakedPose* pose) {
  std::vector<glm::vec3> normals;
  for (const std::uint32_t v : layout.columns)
    normals.push_back(pose != nullptr ? pose->normal(bake.vertices[v]) : bake.vertices[v].normal);
  for (const anim::Part& part : bake.levels[0].parts) {
    for (std::size_t i = part.first_index; part.flat && i < part.first_index + part.index_count; i += 3) {
      const std::uint32_t* corner = &layout.indices[i];
      const glm::vec3 face =
          Triangle{positions[corner[0]], positions[corner[1]], positions[corner[2]]}.normal();
      for (int k = 0; k < 3; ++k) normals[corner[k]] = face != glm::vec3(0) ? face : glm::vec3(0, 1, 0);
    }
  }
  return normals;
}

io::Bytes mesh_file(const Bake& bake, const Layout& layout) {
  std::vector<BakedVertex> vertices;
  std::vector<glm::vec3> positions;
  std::vector<glm::vec2> texels;
  for (const std::uint32_t v : layout.columns) {
    texels.push_back((glm::vec2(layout.texel_of(vertices.size())) + 0.5F) /
                     glm::vec2(layout.width, layout.height));
    vertices.push_back(bake.vertices[v]);
    positions.push_back(bake.vertices[v].position);
  }
  const std::vector<glm::vec3> normals = normals_of(bake, layout, positions, nullptr);
  for (std::size_t i = 0; i < vertices.size(); ++i) vertices[i].normal = normals[i];
  std::vector<anim::Part> parts = bake.levels[0].parts;
  for (anim::Part& part : parts) part.flat = false;
  anim::Model model = still_model(bake.images, vertices, layout.indices, parts);
  model.forward = bake.forward;
  return anim::write_glb(model, texels);
}

io::Bytes texture_file(const Bake& bake, const Layout& layout) {
  io::FloatImage image(layout.width, layout.height);
  std::vector<glm::vec3> positions(layout.columns.size());
  for (std::size_t number = 0; number < bake.clips.size(); ++number) {
    const Frames& frames = layout.clips[number];
    for (int frame = 0; frame < frames.count; ++frame) {
      const BakedPose pose(bake, {static_cast<int>(number), static_cast<float>(frame / frames.rate_hz)});
      for (std::size_t i = 0; i < positions.size(); ++i)
        positions[i] = pose.position(bake.vertices[layout.columns[i]]);
      const std::vector<glm::vec3> normals = normals_of(bake, layout, positions, &pose);
      for (std::size_t i = 0; i < positions.size(); ++i) {
        const glm::ivec2 texel = layout.texel_of(i) + glm::ivec2(0, frames.first + frame);
        const glm::vec3 offset = z_up(positions[i] - bake.vertices[layout.columns[i]].position);
        image.at(texel.x, texel.y) = (offset - layout.range.min) / layout.range.size();
        image.at(texel.x, texel.y + layout.height / 2) = z_up(normals[i]) / 2.0F + 0.5F;
      }
    }
  }
  return io::encode_exr(image);
}

io::Bytes manifest_file(const Bake& bake, const Layout& layout) {
  const anim::Box& range = layout.range;
  io::Json manifest = {{"os-remap",
                        {{"Min", {range.min.x, range.min.y, range.min.z}},
                         {"Max", {range.max.x, range.max.y, range.max.z}},
                         {"Frames", layout.frames}}},
                       {"animations", io::Json::object()}};
  for (std::size_t i = 0; i < bake.clips.size(); ++i) {
    const Frames& frames = layout.clips[i];
    std::string name = bake.clips[i].name;
    while (manifest["animations"].contains(name)) name += fmt::format(" {}", i);
    const bool whole = frames.rate_hz == std::round(frames.rate_hz);
    manifest["animations"][name] = {
        {"startFrame", frames.first + 1},
        {"endFrame", frames.first + frames.count},
        {"framerate", whole ? io::Json(std::lround(frames.rate_hz)) : io::Json(frames.rate_hz)},
        {"looping", bake.clips[i].loops}};
  }
  return io::to_bytes(io::print_json(manifest));
}

}  // namespace

Export export_openvat(const Bake& bake) {
  if (!bake.frames.empty())
    throw io::Error(bake.name,
                    "changes its topology, which OpenVAT's layout cannot hold; save it in Zoetrope's format");
  if (!bake.skinning_bones.empty())
    throw io::Error(bake.name, "is stored as bones, and OpenVAT's layout holds only vertices");
  const auto layout = std::make_shared<const Layout>(bake);
  std::string name(io::stem(bake.name));
  std::replace(name.begin(), name.end(), '\\', '_');
  Export result{.texture_bytes = std::uint64_t{sizeof(glm::vec3)} * layout->width * layout->height};
  // The mesh file keeps the columns' order, and a reader numbers tracks as it meets them.
  result.track_vertices = layout->columns;
  result.files.emplace_back([=, &bake] { return io::OutputFile{name + ".glb", mesh_file(bake, *layout)}; });
  result.files.emplace_back([=, &bake] {
    return io::OutputFile{name + "_vat.exr", texture_file(bake, *layout)};
  });
  result.files.emplace_back([=, &bake] {
    return io::OutputFile{name + std::string(openvat_manifest_ending), manifest_file(bake, *layout)};
  });
  return result;
}

}  // namespace zoetrope::vat
