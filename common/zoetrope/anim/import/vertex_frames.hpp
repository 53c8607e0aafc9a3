// Motion that joints and morph targets cannot hold, turned into a model's vertex frames.
#pragma once

#include "zoetrope/anim/import/point_cache.hpp"
#include "zoetrope/anim/model.hpp"

namespace zoetrope::anim {

/// A vertex, and the point of its mesh that it was split from for the sake of normals, UVs or materials.
struct VertexOfPoint {
  std::uint32_t vertex = 0;
  std::uint32_t point = 0;
  std::uint32_t shading = 0;  ///< Tells apart vertices of a point whose normals are the same only at rest.
};

/// Gives these vertices the model's next table of vertex frames. Vertices of one point share a track of
/// positions, and those that also have the same normal share a track of normals.
class FramesBuilder {
 public:
  FramesBuilder(Model& model, std::span<const VertexOfPoint> vertices);

  /// One vertex for each track.
  std::span<const VertexOfPoint> position_tracks() const { return positions_; }
  std::span<const VertexOfPoint> normal_tracks() const { return normals_; }

  /// A vertex's tracks, in the order that they were given.
  std::span<const FrameTracks> tracks() const { return tracks_; }

  /// The morph weight that clips key with a frame's number.
  int weight() const { return static_cast<int>(weight_); }

  /// Appends the offsets of all position tracks, then of all normal tracks, and returns the frame's number.
  /// The first frame is the one at rest. Throws io::Error.
  float add_frame(std::span<const glm::vec3> offsets);

  /// Gives the model the frames that were added...
  void finish() &&;
  /// ...or so many that are read when they are needed.
  void finish(std::size_t frames, ReadFrame positions, ReadFrame normals) &&;

 private:
  void give(std::shared_ptr<const VertexFrames> frames);

  Model& model_;
  std::span<const VertexOfPoint> vertices_;
  std::vector<VertexOfPoint> positions_;
  std::vector<VertexOfPoint> normals_;
  std::vector<FrameTracks> tracks_;
  std::uint32_t weight_;
  std::vector<glm::vec3> offsets_;
};

/// Makes these vertices, which are in rising order, follow a cache that has all their points. Their normals
/// are those that `normals` gives for their `shading`, or else turn as their `triangles` do. Returns the
/// weight that chooses the frame.
int add_point_cache(Model& model, std::span<const VertexOfPoint> vertices,
                    std::span<const std::uint32_t> triangles, const PointCache& cache,
                    const ReadFrame& normals = {});

/// Keys that weight so that a clip plays the frames at these times, which count from `start_s`.
void play_frames(Clip& clip, int weight, std::span<const double> times_s, double start_s);

/// Whether vertex frames alone move it, in its only clip, as they do cloth.
bool is_soft_body(const Model& model);

/// Makes a soft body's clip loop: its last `fade_s` seconds, or its second half if that is less, are taken
/// off and fade into its start.
void crossfade_into_loop(Model& model, float fade_s);

}  // namespace zoetrope::anim
