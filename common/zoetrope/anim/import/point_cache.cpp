#include "zoetrope/anim/import/point_cache.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <map>

#include <fmt/format.h>

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim {
namespace {

/// Reads a cache from front to back.
struct CacheCursor {
  std::string_view rest;
  const std::string& path;
  bool big_endian = false;

  std::string_view take_bytes(std::uint64_t size) {
    if (size > rest.size()) throw io::Error(path, "is cut off");
    const std::string_view taken = rest.substr(0, size);
    rest.remove_prefix(size);
    return taken;
  }

  template <class Number>
  Number take() {
    std::array<char, sizeof(Number)> bytes{};
    take_bytes(bytes.size()).copy(bytes.data(), bytes.size());
    if (big_endian) std::reverse(bytes.begin(), bytes.end());
    Number number;
    std::memcpy(&number, bytes.data(), sizeof number);
    return number;
  }

  /// All that is left.
  template <class Number>
  std::vector<glm::vec3> take_points() {
    std::vector<glm::vec3> points(rest.size() / (3 * sizeof(Number)));
    for (glm::vec3& point : points) {
      for (int axis = 0; axis < 3; ++axis) point[axis] = static_cast<float>(take<Number>());
      if (!std::isfinite(point.x + point.y + point.z))
        throw io::Error(path, "has a point that is not finite");
    }
    return points;
  }
};

using MayaFrames = std::map<std::int32_t, std::vector<glm::vec3>>;

/// The file is IFF chunks: a tag, a size and padded data. Groups are entered rather than skipped, so a frame
/// is a time (STIM or TIME), then for each channel its name (CHNM) and its points (FVCA or DVCA).
void add_maya_frames(const io::FileSource& files, const std::string& path, std::string_view channel,
                     MayaFrames& frames) {
  const io::Bytes file = files.read(path);
  CacheCursor cursor{io::as_text(file), path, true};
  const bool wide = cursor.rest.starts_with("FOR8");
  if (!wide && !cursor.rest.starts_with("FOR4")) throw io::Error(path, "is not a Maya cache");
  const std::size_t word = wide ? 8 : 4;
  std::int32_t tick = 0;
  bool wanted = false;
  while (!cursor.rest.empty()) {
    const std::string_view tag = cursor.take_bytes(word).substr(0, 4);
    const std::uint64_t size = wide ? cursor.take<std::uint64_t>() : cursor.take<std::uint32_t>();
    if (tag.starts_with("FOR")) {
      cursor.take_bytes(4);
      continue;
    }
    CacheCursor data{cursor.take_bytes(size), path, true};
    cursor.take_bytes(std::min<std::uint64_t>((word - size % word) % word, cursor.rest.size()));
    if (tag == "STIM" || tag == "TIME") tick = data.take<std::int32_t>();
    if (tag == "CHNM") wanted = data.rest.substr(0, data.rest.find('\0')) == channel;
    if (tag == "FVCA" && wanted) frames[tick] = data.take_points<float>();
    if (tag == "DVCA" && wanted) frames[tick] = data.take_points<double>();
    if (!frames.empty()) io::limits::frame_offsets.check(frames.size() * frames.begin()->second.size(), path);
  }
}

}  // namespace

PointCache read_pc2(const io::FileSource& files, const std::string& path, double frame_s) {
  const io::Bytes file = files.read(path);
  CacheCursor cursor{io::as_text(file), path};
  if (!cursor.rest.starts_with("POINTCACHE2")) throw io::Error(path, "is not a .pc2 point cache");
  cursor.take_bytes(16);  // The signature and a version.
  PointCache cache{cursor.take<std::uint32_t>()};
  const double first_frame = cursor.take<float>();
  const double frames_apart = cursor.take<float>();
  const std::uint64_t samples = cursor.take<std::uint32_t>();
  if (cache.points == 0 || samples == 0) throw io::Error(path, "has no points");
  if (!(frames_apart > 0 && std::abs(first_frame) + frames_apart < 1e8))
    throw io::Error(path, "has no usable start frame or sample rate");
  io::limits::frame_offsets.check(samples * cache.points, path);
  cursor.rest = cursor.take_bytes(samples * cache.points * sizeof(glm::vec3));
  cache.positions = cursor.take_points<float>();
  for (std::uint64_t i = 0; i < samples; ++i)
    cache.times_s.push_back((first_frame + frames_apart * static_cast<double>(i)) * frame_s);
  return cache;
}

PointCache read_maya_cache(const io::FileSource& files, const std::string& path, std::string_view channel) {
  constexpr double ticks_per_s = 6000;
  const std::string stem(io::stem(path));
  const std::string folder(io::parent(path));
  std::vector<std::string> data_files;
  for (const char* extension : {".mcx", ".mc"}) {
    if (std::string whole = io::join(folder, stem + extension); data_files.empty() && files.is_file(whole))
      data_files.push_back(std::move(whole));
  }
  if (data_files.empty() && files.is_folder(folder)) {
    for (const std::string& file : files.list(folder)) {
      if (io::file_name(file).starts_with(stem + "Frame") && io::extension(file).starts_with(".mc"))
        data_files.push_back(file);
    }
  }
  if (data_files.empty()) data_files.push_back(io::join(folder, stem + ".mcx"));  // For its message.

  MayaFrames frames;
  for (const std::string& file : data_files) add_maya_frames(files, file, channel, frames);
  if (frames.empty()) throw io::Error(data_files[0], fmt::format("has no points for \"{}\"", channel));
  PointCache cache{frames.begin()->second.size()};
  for (const auto& [tick, points] : frames) {
    if (points.size() != cache.points) throw io::Error(path, "has frames with different numbers of points");
    cache.times_s.push_back(tick / ticks_per_s);
    cache.positions.insert(cache.positions.end(), points.begin(), points.end());
  }
  return cache;
}

}  // namespace zoetrope::anim
