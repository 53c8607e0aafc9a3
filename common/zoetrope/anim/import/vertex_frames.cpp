#include "zoetrope/anim/import/vertex_frames.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <tuple>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim {
namespace {

class StoredFrames final : public VertexFrames {
 public:
  StoredFrames(const Shape& its_shape, std::vector<glm::vec3> offsets)
      : VertexFrames(its_shape), offsets_(std::move(offsets)) {}

  std::span<const glm::vec3> positions(std::size_t frame) const override {
    return row(frame).first(shape.position_tracks);
  }
  std::span<const glm::vec3> normals(std::size_t frame) const override {
    return row(frame).last(shape.normal_tracks);
  }

 private:
  std::span<const glm::vec3> row(std::size_t frame) const {
    const std::size_t tracks = shape.position_tracks + shape.normal_tracks;
    return std::span(offsets_).subspan(frame * tracks, tracks);
  }

  std::vector<glm::vec3> offsets_;
};

/// Keeps the frames that were read last: all of a small simulation, and a few of a large one.
class RecentFrames {
 public:
  RecentFrames(std::size_t frames, std::size_t tracks, ReadFrame read)
      : frames_(frames),
        room_(std::max(least_frames, most_bytes / (tracks * sizeof(glm::vec3)))),
        read_(std::move(read)) {}

  std::span<const glm::vec3> operator[](std::size_t frame) {
    if (frames_[frame].empty()) load(frame);
    return frames_[frame];
  }

 private:
  static constexpr std::size_t least_frames = 8;
  static constexpr std::size_t most_bytes = 16U << 20U;

  void load(std::size_t frame) {
    frames_[frame] = read_(frame);
    order_.push_back(frame);
    if (order_.size() <= room_) return;
    frames_[order_.front()] = std::vector<glm::vec3>();
    order_.pop_front();
  }

  std::vector<std::vector<glm::vec3>> frames_;
  std::deque<std::size_t> order_;
  std::size_t room_;
  ReadFrame read_;
};

class StreamedFrames final : public VertexFrames {
 public:
  StreamedFrames(const Shape& its_shape, ReadFrame read_positions, ReadFrame read_normals)
      : VertexFrames(its_shape),
        positions_(shape.frames, shape.position_tracks, std::move(read_positions)),
        normals_(shape.frames, shape.normal_tracks, std::move(read_normals)) {}

  std::span<const glm::vec3> positions(std::size_t frame) const override { return positions_[frame]; }
  std::span<const glm::vec3> normals(std::size_t frame) const override { return normals_[frame]; }

 private:
  mutable RecentFrames positions_;
  mutable RecentFrames normals_;
};

/// Each track's number in what `read` gives, and its value at rest.
using Sources = std::vector<std::pair<std::uint32_t, glm::vec3>>;

ReadFrame offsets_from(Sources sources, ReadFrame read) {
  return [sources = std::move(sources), read = std::move(read)](std::size_t frame) {
    const std::vector<glm::vec3> values = read(frame);
    std::vector<glm::vec3> offsets(sources.size());
    for (std::size_t i = 0; i < offsets.size(); ++i)
      offsets[i] = values[sources[i].first] - sources[i].second;
    return offsets;
  };
}

/// Turns normals as far as the triangles that they shade have turned.
class NormalTurner {
 public:
  /// `corners` has the tracks of each triangle's corners.
  NormalTurner(Sources positions, Sources normals, std::vector<FrameTracks> corners, ReadFrame offsets)
      : positions_(std::move(positions)),
        normals_(std::move(normals)),
        corners_(std::move(corners)),
        offsets_(std::move(offsets)),
        at_rest_(facings(std::vector<glm::vec3>(positions_.size()))) {}

  std::vector<glm::vec3> operator()(std::size_t frame) const {
    std::vector<glm::vec3> now = facings(offsets_(frame));
    for (std::size_t track = 0; track < now.size(); ++track) {
      const glm::vec3 normal = normals_[track].second;
      const bool known = at_rest_[track] != glm::vec3(0) && now[track] != glm::vec3(0);
      now[track] = known ? glm::quat(at_rest_[track], now[track]) * normal - normal : glm::vec3(0);
    }
    return now;
  }

 private:
  /// For each normal track, the way that its triangles face, weighted by their areas.
  std::vector<glm::vec3> facings(std::vector<glm::vec3> points) const {
    for (std::size_t track = 0; track < points.size(); ++track) points[track] += positions_[track].second;
    std::vector<glm::vec3> sums(normals_.size());
    const auto at = [&](std::size_t corner) { return points[corners_[corner].position]; };
    for (std::size_t i = 0; i < corners_.size(); i += 3) {
      const glm::vec3 area = glm::cross(at(i + 1) - at(i), at(i + 2) - at(i));
      for (std::size_t corner = i; corner < i + 3; ++corner) sums[corners_[corner].normal] += area;
    }
    for (glm::vec3& sum : sums) sum = unit_or_zero(sum);
    return sums;
  }

  Sources positions_;
  Sources normals_;
  std::vector<FrameTracks> corners_;
  ReadFrame offsets_;
  std::vector<glm::vec3> at_rest_;
};

}  // namespace

FramesBuilder::FramesBuilder(Model& model, std::span<const VertexOfPoint> vertices)
    : model_(model), vertices_(vertices), weight_(static_cast<std::uint32_t>(model.rest_weights.size())) {
  std::map<std::uint32_t, std::uint32_t> by_point;
  std::map<std::tuple<std::uint32_t, std::uint32_t, float, float, float>, std::uint32_t> by_normal;
  const auto track = [](auto& known, auto key, std::vector<VertexOfPoint>& tracks, VertexOfPoint one) {
    const auto [entry, added] = known.try_emplace(key, static_cast<std::uint32_t>(tracks.size()));
    if (added) tracks.push_back(one);
    return entry->second;
  };
  for (const VertexOfPoint one : vertices) {
    const glm::vec3 normal = model.vertices[one.vertex].normal;
    tracks_.push_back(
        {static_cast<int>(model.frames.size()), track(by_point, one.point, positions_, one),
         track(by_normal, std::tuple(one.point, one.shading, normal.x, normal.y, normal.z), normals_, one)});
  }
  model.rest_weights.push_back(0);
}

float FramesBuilder::add_frame(std::span<const glm::vec3> offsets) {
  io::limits::frame_offsets.check(model_.frame_offsets() + offsets_.size() + offsets.size(), model_.name);
  const std::size_t number = offsets_.size() / offsets.size();
  offsets_.insert(offsets_.end(), offsets.begin(), offsets.end());
  return static_cast<float>(number);
}

void FramesBuilder::give(std::shared_ptr<const VertexFrames> frames) {
  model_.frame_tracks.resize(model_.vertices.size());
  for (std::size_t i = 0; i < vertices_.size(); ++i) model_.frame_tracks[vertices_[i].vertex] = tracks_[i];
  model_.frames.push_back(std::move(frames));
}

void FramesBuilder::finish() && {
  const VertexFrames::Shape shape{weight_, offsets_.size() / (positions_.size() + normals_.size()),
                                  positions_.size(), normals_.size()};
  offsets_.shrink_to_fit();
  give(std::make_shared<StoredFrames>(shape, std::move(offsets_)));
}

void FramesBuilder::finish(std::size_t frames, ReadFrame positions, ReadFrame normals) && {
  give(std::make_shared<StreamedFrames>(
      VertexFrames::Shape{weight_, frames, positions_.size(), normals_.size()}, std::move(positions),
      std::move(normals)));
}

int add_point_cache(Model& model, std::span<const VertexOfPoint> vertices,
                    std::span<const std::uint32_t> triangles, const PointCache& cache,
                    const ReadFrame& normals) {
  FramesBuilder builder(model, vertices);
  Sources places;
  for (const VertexOfPoint one : builder.position_tracks())
    places.emplace_back(one.point, model.vertices[one.vertex].position);
  Sources directions;
  for (const VertexOfPoint one : builder.normal_tracks())
    directions.emplace_back(one.shading, model.vertices[one.vertex].normal);
  std::vector<FrameTracks> corners;
  for (const std::uint32_t vertex : triangles.first(normals ? 0 : triangles.size())) {
    const auto found = std::partition_point(vertices.begin(), vertices.end(),
                                            [&](VertexOfPoint one) { return one.vertex < vertex; });
    corners.push_back(builder.tracks()[found - vertices.begin()]);
  }

  const ReadFrame offsets = offsets_from(places, cache.read);
  const int weight = builder.weight();
  std::move(builder).finish(
      cache.times_s.size(), offsets,
      normals ? offsets_from(std::move(directions), normals)
              : NormalTurner(std::move(places), std::move(directions), std::move(corners), offsets));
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

bool is_soft_body(const Model& model) {
  const std::vector<Channel>& channels = model.clips[0].channels;
  return model.clips.size() == 1 && model.frames.size() == 1 && channels.size() == 1 &&
         channels[0].path == Channel::Path::weights &&
         channels[0].target == static_cast<int>(model.frames[0]->shape.weight) &&
         channels[0].times_s.size() == model.frames[0]->shape.frames;
}

void crossfade_into_loop(Model& model, float fade_s) {
  Clip& clip = model.clips[0];
  Channel& channel = clip.channels[0];
  const std::shared_ptr<const VertexFrames> whole = model.frames[0];
  VertexFrames::Shape shape = whole->shape;
  const auto after = std::upper_bound(channel.times_s.begin() + 1, channel.times_s.end(), fade_s * 1.0001F);
  const std::size_t fading =
      std::min(std::max<std::size_t>(after - channel.times_s.begin() - 1, 1), (shape.frames - 1) / 2);
  shape.frames -= fading;
  const auto faded = [&](auto offsets) {
    return [=](std::size_t frame) {
      const std::span<const glm::vec3> own = (*whole.*offsets)(frame);
      std::vector<glm::vec3> result(own.begin(), own.end());
      if (frame >= fading) return result;
      const std::span<const glm::vec3> ending = (*whole.*offsets)(shape.frames - 1 + frame);
      const float share = glm::smoothstep(0.0F, static_cast<float>(fading), static_cast<float>(frame));
      for (std::size_t i = 0; i < result.size(); ++i) result[i] = glm::mix(ending[i], result[i], share);
      return result;
    };
  };
  model.frames[0] =
      std::make_shared<StreamedFrames>(shape, faded(&VertexFrames::positions), faded(&VertexFrames::normals));
  channel.times_s.resize(shape.frames);
  channel.values.resize(shape.frames);
  clip.duration_s = channel.times_s.back();
  clip.loops = true;
}

}  // namespace zoetrope::anim
