#include "zoetrope/anim/import/motion.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/anim/pose.hpp"
#include "zoetrope/io/files/path.hpp"

namespace zoetrope::anim {

namespace {

using Points = std::vector<glm::vec3>;

constexpr glm::vec3 over_ground(1, 0, 1);

/// A spread of the model's vertices, with some of each joint's and those that are lowest at rest.
Model probes_of(const Model& model) {
  constexpr std::size_t spread = 300;
  const Pose rest(model);
  std::map<std::uint32_t, std::pair<float, std::uint32_t>> lowest;
  std::vector<std::uint32_t> chosen;
  for (std::uint32_t v = 0; v < model.vertices.size(); ++v) {
    if (v % (model.vertices.size() / spread + 1) == 0) chosen.push_back(v);
    const std::pair own(rest.position(v).y, v);
    auto& best = lowest.try_emplace(model.influences[v][0].joint, own).first->second;
    best = std::min(best, own);
  }
  for (const auto& [joint, vertex] : lowest) chosen.push_back(vertex.second);
  sort_unique(chosen);
  return subset(model, chosen);
}

class Probes {
 public:
  explicit Probes(const Model& model) : model_(probes_of(model)) {}

  float size() const { return size_; }

  /// Whether it can change its shape, as opposed to moving only as a whole.
  bool is_articulated() const {
    const std::vector<Influence>& all = model_.influences.items;
    return !model_.morphs.items.empty() || !model_.frames.empty() ||
           std::any_of(all.begin(), all.end(), [&](Influence one) { return one.joint != all[0].joint; });
  }

  Points at(const Clip& clip, float time_s) {
    pose_.set(clip, time_s);
    Points points(model_.vertices.size());
    for (std::size_t v = 0; v < points.size(); ++v) points[v] = pose_.position(v);
    return points;
  }

 private:
  Model model_;
  Pose pose_{model_};
  float size_ = pose_.bounds().diagonal();
};

/// How each point moves from one pose to another, and how all do together over the ground.
struct Change {
  Change(const Points& from, const Points& to) : own(from.size()) {
    for (std::size_t i = 0; i < own.size(); ++i)
      shared += (own[i] = to[i] - from[i]) * over_ground / static_cast<float>(own.size());
    for (glm::vec3& move : own) largest = std::max(largest, glm::length(move -= shared));
  }

  Points own;
  glm::vec3 shared{0};
  float largest = 0;
};

/// With few keys any step may be a surprise, so the step `back` need only be like the others.
bool is_like_other_steps(Probes& probes, const Clip& clip, float key_interval_s, const Change& back) {
  const float count = std::round(clip.duration_s / key_interval_s);
  if (!(count >= 3 && count <= 12)) return false;
  // A moment after each key, in case it is a jump.
  const auto pose_at = [&](int key) {
    return probes.at(clip, (static_cast<float>(key) + 0.001F) / count * clip.duration_s);
  };
  float largest = 0;
  float alike = 0;
  for (int key = 0; key < static_cast<int>(count); ++key) {
    const float step = Change(pose_at(key), pose_at(key + 1)).largest;
    largest = std::max(largest, step);
    alike += step > back.largest / 2 ? 1 : 0;
  }
  return back.largest <= 1.1F * largest && 2 * alike > count;
}

/// Whether going from the end back to the start is one more step like those on either side of it.
bool lacks_last_frame(Probes& probes, const Clip& clip, const Points& start, const Points& end) {
  float key_interval_s = clip.duration_s;
  for (const Channel& channel : clip.channels) {
    const std::vector<float>& times_s = channel.times_s;
    if (times_s.size() > 1 && times_s.back() == clip.duration_s)
      key_interval_s = std::min(key_interval_s, times_s.back() - times_s.end()[-2]);
  }
  const Change back(end, start);
  if (is_like_other_steps(probes, clip, key_interval_s, back)) return true;
  const std::array frames_s = {key_interval_s, 1.0F / 30, 1.0F / 15};
  return std::any_of(frames_s.begin(), frames_s.end(), [&](float frame_s) {
    if (frame_s > 0.4F * clip.duration_s) return false;
    const Change last(probes.at(clip, clip.duration_s - frame_s), end);
    const Change first(start, probes.at(clip, frame_s));
    float surprise = 0;
    for (std::size_t i = 0; i < start.size(); ++i)
      surprise = std::max(surprise, glm::distance(back.own[i], (last.own[i] + first.own[i]) / 2.0F));
    return surprise <= 1.1F * std::max(last.largest, first.largest);
  });
}

Seam seam_of(Probes& probes, const Clip& clip) {
  constexpr int looks = 17;
  const float size = probes.size();
  const Points start = probes.at(clip, 0);
  const Points end = probes.at(clip, clip.duration_s);
  const Change whole(start, end);
  float reach = whole.largest;
  for (int look = 1; look < looks; ++look)
    reach = std::max(
        reach, Change(start, probes.at(clip, clip.duration_s * static_cast<float>(look) / looks)).largest);

  const float gap = whole.largest;
  const bool travels = glm::length(whole.shared) > std::max(size / 100, std::min(2 * gap, size / 10));
  // Something that is only moved about has no gait to play on the spot.
  const bool slides = travels && (reach < size / 1000 || !probes.is_articulated());
  const bool is_far = gap > 0.15F * size || gap > std::max(0.75F * reach, size / 500);
  return {!slides && (!is_far || lacks_last_frame(probes, clip, start, end)),
          travels ? whole.shared : glm::vec3(0)};
}

/// The model's velocity if its feet are to keep still on the ground. Zero unless they clearly go one way.
glm::vec3 velocity_by_feet(Probes& probes, const Clip& clip) {
  constexpr int steps = 40;
  std::vector<Points> poses;
  Box box;
  for (int step = 0; step <= steps; ++step) {
    for (const glm::vec3 point :
         poses.emplace_back(probes.at(clip, clip.duration_s * static_cast<float>(step) / steps)))
      box.add(point);
  }
  // Toes may dip into the ground for a moment, so it is where the lowest point is for a third of the time.
  std::vector<float> lows;
  for (const Points& pose : poses) {
    lows.push_back(box.max.y);
    for (const glm::vec3 point : pose) lows.back() = std::min(lows.back(), point.y);
  }
  std::sort(lows.begin(), lows.end());
  const float contact_y = lows[steps / 3] + 0.03F * box.size().y;

  glm::vec3 slid(0);
  float path = 0;
  int contacts = 0;
  for (int step = 0; step < steps; ++step) {
    glm::vec3 sum(0);
    float touching = 0;
    for (std::size_t i = 0; i < poses[step].size(); ++i) {
      if (std::max(poses[step][i].y, poses[step + 1][i].y) > contact_y) continue;
      sum += (poses[step + 1][i] - poses[step][i]) * over_ground;
      ++touching;
    }
    if (touching == 0) continue;
    slid += sum / touching;
    path += glm::length(sum) / touching;
    ++contacts;
  }
  // A wing's tip is low for a moment, and a leg that swings like a pendulum slides both ways.
  const bool walks = contacts >= steps / 5 && glm::length(slid) > std::max(0.5F * path, 0.1F * box.size().y);
  return walks ? -slid / (clip.duration_s * static_cast<float>(contacts) / steps) : glm::vec3(0);
}

/// A walk backward has the poses of one forward in a model that faces the other way, so only its name tells.
/// What stands before a bar is the armature's name.
bool is_named(const Clip& clip, std::initializer_list<const char*> words) {
  std::string name = io::lower_case(clip.name.substr(clip.name.rfind('|') + 1));
  for (const std::string_view other : {"backpack", "upright", "bright", "fright", "inside", "outside"}) {
    if (const std::size_t at = name.find(other); at != std::string::npos) name.erase(at, other.size());
  }
  return std::any_of(words.begin(), words.end(),
                     [&](const char* word) { return name.find(word) != std::string::npos; });
}

}  // namespace

std::vector<Seam> seams_of(const Model& model) {
  Probes probes(model);
  std::vector<Seam> seams;
  seams.reserve(model.clips.size());
  for (const Clip& clip : model.clips) seams.push_back(seam_of(probes, clip));
  return seams;
}

std::optional<Forward> find_forward(const Model& model, std::span<const Seam> seams) {
  Probes probes(model);
  std::array<float, forward_names.size()> votes{};
  for (std::size_t i = 0; i < seams.size(); ++i) {
    const Clip& clip = model.clips[i];
    if (!seams[i].closes || !(clip.duration_s > 0) || is_named(clip, {"back", "bwd", "reverse", "retreat"}))
      continue;
    // Such a clip counts only along z, and for less than any other.
    const bool may_go_sideways = is_named(clip, {"strafe", "side", "left", "right"});
    const glm::vec3 velocity = glm::length(seams[i].travel) > probes.size() / 20
                                   ? seams[i].travel / clip.duration_s
                                   : velocity_by_feet(probes, clip);
    for (std::size_t way = 0; way < votes.size(); ++way) {
      const glm::vec3 direction = direction_of(static_cast<Forward>(way));
      const float speed = glm::dot(velocity, direction);
      const float weight = may_go_sideways ? 0.01F * std::abs(direction.z) : 1;
      if (speed > 0.8F * glm::length(velocity)) votes[way] += weight * speed;
    }
  }
  const auto best = std::max_element(votes.begin(), votes.end());
  if (!(*best > 0)) return std::nullopt;
  // Where clips go all ways, the fastest need not be forward.
  return 2 * votes[0] > *best ? Forward::plus_z : static_cast<Forward>(best - votes.begin());
}

}  // namespace zoetrope::anim
