// The frames of a simulation, wherever they are: in numbered OBJ or PLY files, or in a mesh and its point
// cache.
#pragma once

#include "zoetrope/anim/import/point_cache.hpp"
#include "zoetrope/anim/import/simulation/polygon_mesh.hpp"
#include "zoetrope/io/error.hpp"

namespace zoetrope::anim {

struct Frames {
  std::shared_ptr<const io::FileSource> files;
  std::vector<std::string> meshes;  ///< One for each frame, or the only one.
  std::string cache{};              ///< Its path, if there is one.
  std::string clip_name{};
  PointCache points{};  ///< Its times count from 0. For numbered files, it has only those.

  std::size_t count() const { return points.times_s.size(); }
};

/// Nothing if the inputs are something else. `fps` is for frames that bring no times. Throws io::Error.
std::optional<Frames> find_frames(const io::Inputs& inputs, float fps, io::Warnings& warnings);

/// The cache in the axes of its mesh, which are those that make its first frame most like the mesh. Throws
/// io::Error if it is for another mesh.
PointCache fitted_to(const PolygonMesh& mesh, PointCache cache, const std::string& path,
                     io::Warnings& warnings);

}  // namespace zoetrope::anim
