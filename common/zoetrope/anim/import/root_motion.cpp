
#include "zoetrope/anim/import/root_motion.hpp"

#include <algorithm>

#include "zoetrope/anim/import/motion.hpp"
#include "zoetrope/anim/pose.hpp"

namespace zoetrope::anim {
namespace {

constexpr glm::vec3 over_ground(1, 0, 1);

/// The times at which a channel's path is known, so that straight lines between them follow it.
std::vector<float> path_times(const Channel& keys, float duration_s) {
  const int pieces = keys.interpolation == Channel::Interpolation::cubic ? 8 : 1;
  std::vector<float> times_s = {0};
  for (const float key_s : keys.times_s) {
    const float from_s = times_s.back();
    for (int piece = 1; piece <= pieces && key_s > from_s; ++piece)
      times_s.push_back(glm::mix(from_s, key_s, static_cast<float>(piece) / static_cast<float>(pieces)));
  }
  if (times_s.back() < duration_s) times_s.push_back(duration_s);
  return times_s;
}

/// Follows the topmost node that goes as far as the model does. Its sway from side to side stays in the clip,
/// unless that is as wide as a curve in the path. Empty if there is no such node.
Channel path_of(const Model& model, const Clip& clip, float size) {
  std::vector<const Channel*> moves;
  for (const Channel& channel : clip.channels) {
    if (channel.path == Channel::Path::translation) moves.push_back(&channel);
  }
  std::sort(moves.begin(), moves.end(),
            [](const Channel* a, const Channel* b) { return a->target < b->target; });
  Model rig{.nodes = model.nodes, .rest_weights = model.rest_weights};
  for (const Channel* channel : moves) rig.joints.push_back({channel->target});
  const Clip travelling{.duration_s = clip.duration_s, .channels = clip.channels};
  Pose start(rig);
  Pose now(rig);
  start.set(travelling, 0);
  now.set(travelling, clip.duration_s);
  const auto moved = [&](std::size_t joint) {
    return glm::vec3(now.palette()[joint][3] - start.palette()[joint][3]) * over_ground;
  };

  const float distance = glm::length(clip.travel);
  std::size_t root = 0;
  while (root < moves.size() && !(glm::distance(moved(root), clip.travel) < distance / 4)) ++root;
  if (root == moves.size()) return {};
  const glm::vec3 end = moved(root);
  const glm::vec3 ahead = glm::normalize(end);
  const bool steps = moves[root]->interpolation == Channel::Interpolation::step;
  Channel path{.interpolation = steps ? Channel::Interpolation::step : Channel::Interpolation::linear,
               .times_s = path_times(*moves[root], clip.duration_s)};
  std::vector<glm::vec3> places;
  float widest = 0;
  for (const float time_s : path.times_s) {
    now.set(travelling, time_s);
    places.push_back(moved(root));
    widest = std::max(widest, glm::length(glm::cross(places.back(), ahead)));
  }
  for (glm::vec3 place : places) {
    const float along = glm::dot(place, ahead);
    if (widest < size / 8) place = ahead * along;
    place += (clip.travel - end) * (along / glm::length(end));
    path.values.insert(path.values.end(), {place.x, place.y, place.z});
  }
  return path;
}

}  // namespace

void strip_root_motion(Model& model, bool only_loops) {
  Pose pose(model);
  const float size = pose.bounds().diagonal();
  const auto centroid = [&](const Clip& clip, float time_s) {
    pose.set(clip, time_s);
    glm::dvec3 sum(0);
    for (std::size_t vertex = 0; vertex < model.vertices.size(); ++vertex) sum += pose.position(vertex);
    return glm::vec3(sum / static_cast<double>(model.vertices.size()));
  };
  const std::vector<Seam> seams = only_loops ? seams_of(model) : std::vector<Seam>();
  for (Clip& clip : model.clips) {
    if (only_loops && (!clip.loops || seams[&clip - model.clips.data()].travel == glm::vec3(0))) continue;
    clip.travel += (centroid(clip, clip.duration_s) - centroid(clip, 0)) * over_ground;
    if (glm::length(clip.travel) > size / 20) clip.travel_path = path_of(model, clip, size);
  }
}

}  // namespace zoetrope::anim
