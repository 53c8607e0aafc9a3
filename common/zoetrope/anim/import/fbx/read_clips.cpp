// A clip for each take that moves anything.
#include <algorithm>
#include <set>

#include "zoetrope/anim/import/fbx/reader.hpp"
#include "zoetrope/anim/import/fbx/transform.hpp"
#include "zoetrope/anim/pose.hpp"

namespace zoetrope::anim::fbx {
namespace {

/// How near a clip brings a node to where it rests.
float gap_from_rest(const Clip& clip, const Model& model, int node) {
  float least = 0;
  for (const Channel& channel : clip.channels) {
    if (channel.path != Channel::Path::translation) continue;
    least = std::numeric_limits<float>::max();
    for (const float time_s : channel.times_s) {
      glm::vec3 place;
      sample(channel, time_s, &place[0]);
      least = std::min(least, glm::distance(place, model.nodes[node].rest.translation));
    }
  }
  return least;
}

/// By default Blender writes a take "object|action" of every action on every object, and does not say whose
/// each is. An object's own is the one that passes through the place where it rests.
void drop_actions_of_other_objects(Model& model) {
  std::map<int, std::pair<float, Clip*>> own;
  std::set<std::string_view> actions;
  for (Clip& clip : model.clips) {
    const auto is_of_node = [&](const Channel& channel) {
      return channel.path != Channel::Path::weights && channel.target == clip.channels[0].target;
    };
    if (clip.channels.empty() || !std::all_of(clip.channels.begin(), clip.channels.end(), is_of_node)) return;
    const int node = clip.channels[0].target;
    const std::string& object = model.nodes[node].name;
    if (!clip.name.starts_with(object + '|')) return;
    actions.insert(std::string_view(clip.name).substr(object.size()));
    const float gap = gap_from_rest(clip, model, node);
    std::pair<float, Clip*>& best = own.try_emplace(node, gap, &clip).first->second;
    if (gap < best.first) best = {gap, &clip};
  }
  if (own.size() < 2 || actions.size() < own.size() || model.clips.size() != own.size() * actions.size())
    return;
  std::vector<Clip> kept;
  kept.reserve(own.size());
  for (const auto& [node, best] : own) kept.push_back(std::move(*best.second));
  model.clips = std::move(kept);
}

}  // namespace

void Reader::read_clip(std::size_t take_number) {
  const Take& take = takes_[take_number];
  Clip clip{document_.name_of(*stacks_[take_number]),
            static_cast<float>(take.span().to_s - take.span().from_s)};
  check_duration(clip, document_.path());
  bool is_keyed = false;
  for (int node = 1; node < std::ssize(node_objects_); ++node)
    is_keyed |=
        add_transform_channels(document_, take, *node_objects_[node], model_.nodes[node].rest, node, clip);

  const std::size_t transforms = clip.channels.size();
  for (const BlendChannel& channel : blend_channels_) channel.add_channels(document_, take, clip);
  for (const Cache& cache : caches_) {
    if (clip.duration_s > 0) play_frames(clip, cache.weight, cache.times_s, take.span().from_s);
  }
  for (Instance& instance : instances_) {
    if (instance.switch_node < 0) continue;
    clip.channels.emplace_back(std::move(instance.visibility[take_number])).target = instance.switch_node;
  }
  if (is_keyed || clip.channels.size() > transforms) model_.clips.push_back(std::move(clip));
}

void Reader::join_clips() {
  drop_actions_of_other_objects(model_);
  std::vector<int> objects(model_.nodes.size());
  for (int node = 1; node < std::ssize(objects); ++node) {
    const bool is_joint = node < std::ssize(node_objects_) && node_objects_[node]->subtype == "LimbNode";
    objects[node] = is_joint ? objects[model_.nodes[node].parent] : node;
  }
  join_clips_of_separate_objects(model_.clips, objects);
}

void Reader::add_clip_for_caches() {
  if (caches_.empty()) return;
  TimeSpan span{caches_[0].times_s[0], caches_[0].times_s[0]};
  for (const Cache& cache : caches_)
    span = {std::min(span.from_s, cache.times_s.front()), std::max(span.to_s, cache.times_s.back())};
  Clip& clip = model_.clips.emplace_back(Clip{"", static_cast<float>(span.to_s - span.from_s)});
  check_duration(clip, document_.path());
  for (const Cache& cache : caches_) play_frames(clip, cache.weight, cache.times_s, span.from_s);
}

}  // namespace zoetrope::anim::fbx
