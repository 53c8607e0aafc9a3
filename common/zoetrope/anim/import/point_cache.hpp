// Point caches: where each point of a mesh is on each frame.
#pragma once

#include <glm/vec3.hpp>

#include "zoetrope/io/files.hpp"

namespace zoetrope::anim {

/// Gives the same vectors whenever it is asked for a frame. Throws io::Error.
using ReadFrame = std::function<std::vector<glm::vec3>(std::size_t frame)>;

struct PointCache {
  std::size_t points = 0;
  std::vector<double> times_s;  ///< Rising, and at least one.
  ReadFrame read{};             ///< It outlives the files.
};

/// A .pc2 file, which counts time in frames of `frame_s`. Throws io::Error.
PointCache read_pc2(const io::FileSource& files, const std::string& path, double frame_s);

/// A .mdd file. Where it has no times, its frames are `frame_s` apart. Throws io::Error.
PointCache read_mdd(const io::FileSource& files, const std::string& path, double frame_s);

/// One channel of the Maya cache whose .xml file is `path`. Its data is beside that, in one .mcx or .mc file
/// or in one for each frame. Throws io::Error.
PointCache read_maya_cache(const io::FileSource& files, const std::string& path, std::string_view channel);

}  // namespace zoetrope::anim
