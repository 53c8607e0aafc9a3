#include "zoetrope/anim/import/simulation/frames.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include <fmt/format.h>

#include "zoetrope/anim/import/open.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim {
namespace {

constexpr const char* digits = "0123456789";

/// A path, cut round the last number in its stem.
struct Numbered {
  std::string before;
  std::string number{};  ///< Empty if it has none.
  std::string after{};

  explicit Numbered(const std::string& path) : before(path) {
    const std::string_view stem = io::stem(path);
    const std::size_t end = stem.find_last_of(digits) + 1;
    if (end == 0) return;
    const std::size_t start = stem.substr(0, end).find_last_not_of(digits) + 1;
    const std::size_t folder = path.size() - io::file_name(path).size();
    before = path.substr(0, folder + start);
    number = stem.substr(start, end - start);
    after = path.substr(folder + end);
  }

  std::uint64_t value() const {
    std::uint64_t parsed = 0;
    std::from_chars(number.data(), number.data() + number.size(), parsed);
    return parsed;
  }
  std::string with(std::uint64_t other) const {
    return fmt::format("{}{:0{}}{}", before, other, number.size(), after);
  }
};

/// The longest run of files that differ only in their number.
std::map<std::uint64_t, std::string> longest_sequence(const std::vector<std::string>& paths,
                                                      io::Warnings& warnings) {
  std::map<std::string, std::map<std::uint64_t, std::string>> sequences;
  for (const std::string& path : paths) {
    const Numbered name(path);
    const auto [entry, added] = sequences[name.before + '#' + name.after].try_emplace(name.value(), path);
    if (entry->second != path)
      throw io::Error(path, fmt::format("has the same number as {}", io::file_name(entry->second)));
  }
  const auto longest = std::max_element(sequences.begin(), sequences.end(), [](const auto& a, const auto& b) {
    return a.second.size() < b.second.size();
  });
  for (const auto& [pattern, files] : sequences) {
    if (pattern != longest->first)
      io::warn(warnings, files.begin()->second,
               fmt::format("was left out: it is not numbered like {}",
                           io::file_name(longest->second.begin()->second)));
  }
  return std::move(longest->second);
}

/// Every second or tenth frame will do, but one that is missing would show as a stumble.
void take_sequence(const std::map<std::uint64_t, std::string>& sequence, double frame_s, Frames& frames) {
  io::limits::simulation_frames.check(sequence.size(), sequence.begin()->second);
  std::uint64_t stride = sequence.size() > 2 ? ~0ULL : 1;
  for (auto file = std::next(sequence.begin()); file != sequence.end(); ++file)
    stride = std::min(stride, file->first - std::prev(file)->first);
  for (const auto& [number, path] : sequence) {
    const std::uint64_t played = frames.meshes.size() * stride;
    if (const std::uint64_t expected = sequence.begin()->first + played; number != expected)
      throw io::Error(Numbered(frames.meshes.back()).with(expected),
                      fmt::format("is missing between {} and {}", io::file_name(frames.meshes.back()),
                                  io::file_name(path)));
    frames.meshes.push_back(path);
    frames.points.times_s.push_back(static_cast<double>(played) * frame_s);
  }
  const std::string before = Numbered(frames.meshes[0]).before;
  const std::string_view name = sequence.size() > 1 ? io::file_name(before) : io::stem(before);
  frames.clip_name = name.substr(0, name.find_last_not_of("_-. ") + 1);
  if (frames.clip_name.empty()) frames.clip_name = "Simulation";
}

/// The one with its name, or else the first; or where none was given, the one beside it.
std::string mesh_for(const std::string& cache, const std::vector<std::string>& meshes,
                     const io::FileSource& files) {
  const auto namesake = std::find_if(meshes.begin(), meshes.end(), [&](const std::string& mesh) {
    return io::stem(mesh) == io::stem(cache);
  });
  if (!meshes.empty()) return namesake != meshes.end() ? *namesake : meshes[0];
  const std::string beside = io::join(io::parent(cache), io::stem(cache));
  return beside + (!files.is_file(beside + ".obj") && files.is_file(beside + ".ply") ? ".ply" : ".obj");
}

void take_cache(const std::vector<std::string>& caches, const std::vector<std::string>& meshes,
                double frame_s, Frames& frames, io::Warnings& warnings) {
  frames.cache = caches[0];
  frames.meshes = {mesh_for(frames.cache, meshes, *frames.files)};
  frames.clip_name = io::stem(frames.cache);
  frames.points =
      (io::extension(frames.cache) == ".pc2" ? read_pc2 : read_mdd)(*frames.files, frames.cache, frame_s);
  const double start_s = frames.points.times_s[0];
  for (double& time_s : frames.points.times_s) time_s -= start_s;
  if (caches.size() > 1)
    io::warn(warnings, caches[1],
             fmt::format("is another point cache, and was left out for {}", io::file_name(caches[0])));
  if (meshes.size() > 1)
    io::warn(warnings, frames.cache,
             fmt::format("moves {}, and the other meshes were left out", io::file_name(frames.meshes[0])));
}

/// About their centre, with a mean square of 1.
std::vector<glm::vec3> standardised(std::vector<glm::vec3> points) {
  glm::dvec3 centre(0);
  for (const glm::vec3 point : points) centre += glm::dvec3(point) / static_cast<double>(points.size());
  double spread = 0;
  for (glm::vec3& point : points) {
    point -= centre;
    spread += glm::dot(point, point) / static_cast<double>(points.size());
  }
  for (glm::vec3& point : points) point /= std::max(std::sqrt(spread), 1e-30);
  return points;
}

}  // namespace

std::optional<Frames> find_frames(const io::Inputs& inputs, float fps, io::Warnings& warnings) {
  const std::vector<std::string> meshes = inputs.with_extension({".obj", ".ply"});
  const std::vector<std::string> caches = inputs.with_extension({".pc2", ".mdd"});
  const std::vector<std::string> models = model_files(inputs);
  const auto has_named = [&](const std::vector<std::string>& paths) {
    return std::find_first_of(paths.begin(), paths.end(), inputs.paths.begin(), inputs.paths.end()) !=
           paths.end();
  };
  if (has_named(models) && has_named(caches) && io::extension(models[0]) != ".fbx")
    io::warn(warnings, caches[0], "was left out: a point cache needs its mesh as an OBJ or PLY file");
  if ((meshes.empty() && caches.empty()) || (!models.empty() && (has_named(models) || !has_named(meshes))))
    return std::nullopt;

  Frames frames{inputs.source};
  if (!caches.empty()) {
    take_cache(caches, meshes, 1.0 / fps, frames, warnings);
  } else {
    take_sequence(longest_sequence(meshes, warnings), 1.0 / fps, frames);
  }
  const Numbered only(frames.meshes[0]);
  if (frames.count() == 1 && !only.number.empty() && inputs.source->is_file(only.with(only.value() + 1)))
    io::warn(warnings, frames.meshes[0], "is one frame of several; open their folder to play them");
  io::limits::clip_seconds.check(
      static_cast<std::uint64_t>(std::min(std::ceil(frames.points.times_s.back()), 1e15)),
      caches.empty() ? frames.meshes[0] : frames.cache);
  return frames;
}

PointCache fitted_to(const PolygonMesh& mesh, PointCache cache, const std::string& path,
                     io::Warnings& warnings) {
  if (cache.points != mesh.points.size())
    throw io::Error(path, fmt::format("has {} points, and its mesh {} has {}", cache.points,
                                      io::file_name(mesh.path), mesh.points.size()));
  const std::vector<glm::vec3> wanted = standardised(mesh.points);
  const std::vector<glm::vec3> given = standardised(cache.read(0));
  glm::dmat3 covariance(0);
  for (std::size_t i = 0; i < given.size(); ++i) covariance += glm::outerProduct(wanted[i], given[i]);

  // Of the 48 ways to swap and flip axes, a turn must fit clearly better than none does, and a mirror than
  // any turn.
  glm::mat3 best(1);
  double least = std::numeric_limits<double>::max();
  std::array<int, 3> order = {0, 1, 2};
  do {
    for (unsigned flips = 0; flips < 8; ++flips) {
      glm::mat3 axes(0);
      double agreement = 0;
      for (int axis = 0; axis < 3; ++axis) {
        axes[axis][order[axis]] = (flips >> axis & 1U) != 0 ? -1 : 1;
        agreement += axes[axis][order[axis]] * covariance[axis][order[axis]];
      }
      const double mean_square = 2 - 2 * agreement / static_cast<double>(given.size());
      const double handicap = axes == glm::mat3(1) ? 1 : (glm::determinant(axes) > 0 ? 4 : 16);
      const double score = (std::max(mean_square, 0.0) + 1e-5) * handicap;
      if (score >= least) continue;
      least = score;
      best = axes;
    }
  } while (std::next_permutation(order.begin(), order.end()));

  if (least > 0.5)
    io::warn(
        warnings, path,
        fmt::format("starts unlike its mesh {}; export both at one frame, with the same order of vertices",
                    io::file_name(mesh.path)));
  if (best == glm::mat3(1)) return cache;
  cache.read = [best, read = std::move(cache.read)](std::size_t frame) {
    std::vector<glm::vec3> points = read(frame);
    for (glm::vec3& point : points) point = best * point;
    return points;
  };
  return cache;
}

}  // namespace zoetrope::anim
