#include "zoetrope/anim/import/vertex_frames.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim {

FramesBuilder::FramesBuilder(Model& model, std::span<const VertexOfPoint> vertices)
    : model_(model), vertices_(vertices) {
  std::map<std::uint32_t, std::uint32_t> by_point;
  std::map<std::tuple<std::uint32_t, float, float, float>, std::uint32_t> by_normal;
  const auto track = [](auto& known, auto key, std::vector<VertexOfPoint>& tracks, VertexOfPoint one) {
    const auto [entry, added] = known.try_emplace(key, static_cast<std::uint32_t>(tracks.size()));
    if (added) tracks.push_back(one);
    return entry->second;
  };
  for (const VertexOfPoint one : vertices) {
    const glm::vec3 normal = model.vertices[one.vertex].normal;
    tracks_.push_back({static_cast<int>(model.frames.size()), track(by_point, one.point, positions_, one),
                       track(by_normal, std::tuple(one.point, normal.x, normal.y, normal.z), normals_, one)});
  }
  for (FrameTracks& tracks : tracks_) tracks.normal += static_cast<std::uint32_t>(positions_.size());
  frames_ = {static_cast<std::uint32_t>(model.rest_weights.size()),
             static_cast<std::uint32_t>(positions_.size() + normals_.size())};
  model.rest_weights.push_back(0);
}

float FramesBuilder::add_frame(std::span<const glm::vec3> offsets) {
  std::uint64_t total = frames_.offsets.size() + offsets.size();
  for (const auto& earlier : model_.frames) total += earlier->offsets.size();
  io::limits::frame_offsets.check(total, model_.name);
  frames_.offsets.insert(frames_.offsets.end(), offsets.begin(), offsets.end());
  return static_cast<float>(frames_.count() - 1);
}

void FramesBuilder::finish() && {
  model_.frame_tracks.resize(model_.vertices.size());
  for (std::size_t i = 0; i < vertices_.size(); ++i) model_.frame_tracks[vertices_[i].vertex] = tracks_[i];
  frames_.offsets.shrink_to_fit();
  model_.frames.push_back(std::make_shared<VertexFrames>(std::move(frames_)));
}

int add_point_cache(Model& model, std::span<const VertexOfPoint> vertices,
                    std::span<const std::uint32_t> triangles, const PointCache& cache) {
  FramesBuilder builder(model, vertices);
  const std::uint32_t first = vertices[0].vertex;
  const std::size_t first_normal = builder.position_tracks().size();
  std::vector<glm::vec3> offsets(first_normal + builder.normal_tracks().size());
  // For each normal track, the sum of the areas of the triangles that it shades, as vectors.
  const auto facings = [&] {
    std::vector<glm::vec3> sums(offsets.size());
    const auto tracks = [&](std::size_t corner) { return builder.tracks()[triangles[corner] - first]; };
    const auto at = [&](std::size_t corner) {
      return model.vertices[triangles[corner]].position + offsets[tracks(corner).position];
    };
    for (std::size_t i = 0; i < triangles.size(); i += 3) {
      const glm::vec3 area = glm::cross(at(i + 1) - at(i), at(i + 2) - at(i));
      for (std::size_t corner = i; corner < i + 3; ++corner) sums[tracks(corner).normal] += area;
    }
    return sums;
  };
  const std::vector<glm::vec3> at_rest = facings();

  for (std::size_t frame = 0; frame < cache.times_s.size(); ++frame) {
    std::size_t track = 0;
    for (const VertexOfPoint one : builder.position_tracks())
      offsets[track++] =
          cache.positions[frame * cache.points + one.point] - model.vertices[one.vertex].position;
    const std::vector<glm::vec3> now = facings();
    for (const VertexOfPoint one : builder.normal_tracks()) {
      const glm::vec3 normal = model.vertices[one.vertex].normal;
      const glm::vec3 from = unit_or_zero(at_rest[track]);
      const glm::vec3 to = unit_or_zero(now[track]);
      const bool known = from != glm::vec3(0) && to != glm::vec3(0);
      offsets[track++] = known ? glm::quat(from, to) * normal - normal : glm::vec3(0);
    }
    builder.add_frame(offsets);
  }
  const int weight = builder.weight();
  std::move(builder).finish();
  return weight;
}

void play_frames(Clip& clip, int weight, std::span<const double> times_s, double start_s) {
  Channel channel{Channel::Path::weights, weight, 1};
  // One key beyond each end of the clip is enough.
  const auto first = std::upper_bound(times_s.begin() + 1, times_s.end(), start_s) - 1;
  for (auto time = first; time != times_s.end(); ++time) {
    channel.times_s.push_back(static_cast<float>(*time - start_s));
    channel.values.push_back(static_cast<float>(time - times_s.begin()));
    if (channel.times_s.back() >= clip.duration_s) break;
  }
  clip.channels.push_back(std::move(channel));
}

}  // namespace zoetrope::anim
