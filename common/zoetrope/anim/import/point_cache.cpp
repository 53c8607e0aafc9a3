#include "zoetrope/anim/import/point_cache.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "zoetrope/anim/import/byte_cursor.hpp"
#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files/lfs.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim {
namespace {

/// All that is left.
template <class Number>
std::vector<glm::vec3> take_points(ByteCursor cursor) {
  std::vector<glm::vec3> points(cursor.rest.size() / (3 * sizeof(Number)));
  for (glm::vec3& point : points) {
    for (int axis = 0; axis < 3; ++axis) point[axis] = static_cast<float>(cursor.take<Number>());
    if (!std::isfinite(point.x + point.y + point.z))
      throw io::Error(cursor.path, "has a point that is not finite");
  }
  return points;
}

using MayaFrames = std::map<std::int32_t, std::vector<glm::vec3>>;

/// The file is IFF chunks: a tag, a size and padded data. Groups are entered rather than skipped, so a frame
/// is a time (STIM or TIME), then for each channel its name (CHNM) and its points (FVCA or DVCA).
void add_maya_frames(const io::FileSource& files, const std::string& path, std::string_view channel,
                     MayaFrames& frames) {
  const io::Bytes file = files.read(path);
  ByteCursor cursor{io::as_text(file), path, true};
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
    ByteCursor data{cursor.take_bytes(size), path, true};
    cursor.take_bytes(std::min<std::uint64_t>((word - size % word) % word, cursor.rest.size()));
    if (tag == "STIM" || tag == "TIME") tick = data.take<std::int32_t>();
    if (tag == "CHNM") wanted = data.rest.substr(0, data.rest.find('\0')) == channel;
    if (tag == "FVCA" && wanted) frames[tick] = take_points<float>(data);
    if (tag == "DVCA" && wanted) frames[tick] = take_points<double>(data);
    if (!frames.empty()) io::limits::frame_offsets.check(frames.size() * frames.begin()->second.size(), path);
  }
}

/// For frames of three floats for each point, which start at `offset`.
ReadFrame frames_in(const io::OpenFile& file, const std::string& path, std::uint64_t offset,
                    std::uint64_t points, std::uint64_t frames, bool big_endian) {
  if (points == 0 || frames == 0) throw io::Error(path, "has no points");
  io::limits::model_vertices.check(points, path);
  io::limits::simulation_frames.check(frames, path);
  const std::uint64_t frame_bytes = points * sizeof(glm::vec3);
  if (offset + frames * frame_bytes > file.size) throw io::Error(path, "is cut off");
  return [=](std::size_t frame) {
    const io::Bytes bytes = file.read(offset + frame * frame_bytes, frame_bytes);
    return take_points<float>({io::as_text(bytes), path, big_endian});
  };
}

io::Bytes start_of(const io::OpenFile& file, const std::string& path) {
  return io::unless_lfs_pointer(file.read(0, std::min<std::uint64_t>(file.size, 32)), path);
}

}  // namespace

PointCache read_pc2(const io::FileSource& files, const std::string& path, double frame_s) {
  const io::OpenFile file = files.open(path);
  const io::Bytes header = start_of(file, path);
  ByteCursor cursor{io::as_text(header), path};
  if (!cursor.rest.starts_with("POINTCACHE2")) throw io::Error(path, "is not a .pc2 point cache");
  cursor.take_bytes(16);  // The signature and a version.
  PointCache cache{cursor.take<std::uint32_t>()};
  const double first_frame = cursor.take<float>();
  const double frames_apart = cursor.take<float>();
  const std::uint64_t samples = cursor.take<std::uint32_t>();
  cache.read = frames_in(file, path, header.size(), cache.points, samples, false);
  if (!(frames_apart > 0 && std::abs(first_frame) + frames_apart < 1e8))
    throw io::Error(path, "has no usable start frame or sample rate");
  for (std::uint64_t i = 0; i < samples; ++i)
    cache.times_s.push_back((first_frame + frames_apart * static_cast<double>(i)) * frame_s);
  return cache;
}

PointCache read_mdd(const io::FileSource& files, const std::string& path, double frame_s) {
  constexpr std::uint64_t header_bytes = 8;
  const io::OpenFile file = files.open(path);
  const io::Bytes header = start_of(file, path);
  ByteCursor cursor{io::as_text(header), path, true};
  const std::uint64_t frames = cursor.take<std::uint32_t>();
  PointCache cache{cursor.take<std::uint32_t>()};
  // The format has no signature.
  if (frames > file.size || cache.points > file.size) throw io::Error(path, "is not a .mdd point cache");
  cache.read = frames_in(file, path, header_bytes + frames * sizeof(float), cache.points, frames, true);

  const io::Bytes times = file.read(header_bytes, frames * sizeof(float));
  for (cursor.rest = io::as_text(times); !cursor.rest.empty();) cache.times_s.push_back(cursor.take<float>());
  const auto fails_to_rise = [](double a, double b) { return !(a < b && std::isfinite(b - a)); };
  if (frames == 1 ||
      std::adjacent_find(cache.times_s.begin(), cache.times_s.end(), fails_to_rise) != cache.times_s.end()) {
    for (std::size_t i = 0; i < frames; ++i) cache.times_s[i] = static_cast<double>(i) * frame_s;
  }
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
  const auto in_order = std::make_shared<std::vector<std::vector<glm::vec3>>>();
  for (auto& [tick, points] : frames) {
    if (points.size() != cache.points) throw io::Error(path, "has frames with different numbers of points");
    cache.times_s.push_back(tick / ticks_per_s);
    in_order->push_back(std::move(points));
  }
  cache.read = [in_order](std::size_t frame) { return (*in_order)[frame]; };
  return cache;
}

}  // namespace zoetrope::anim
