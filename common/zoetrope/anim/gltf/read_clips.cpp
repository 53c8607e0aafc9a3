// Animations.
#include <algorithm>
#include <cstdio>
#include <numeric>

#include <fmt/format.h>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/anim/gltf/reader.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim::gltf {
namespace {

Channel::Interpolation interpolation_of(const io::JsonField& field) {
  const std::string name = field.text_or("LINEAR");
  if (name == "STEP") return Channel::Interpolation::step;
  if (name == "CUBICSPLINE") return Channel::Interpolation::cubic;
  if (name != "LINEAR") field.fail("must be STEP, LINEAR or CUBICSPLINE");
  return Channel::Interpolation::linear;
}

void read_keys(Document& document, const io::JsonField& sampler, Channel& channel) {
  channel.interpolation = interpolation_of(sampler["interpolation"]);
  const Numbers times = document.accessor(sampler["input"], {1});
  const std::size_t width = channel.path == Channel::Path::weights ? 1 : channel.width;
  const Numbers values = document.accessor(sampler["output"], {width});
  const std::uint64_t per_key =
      (channel.interpolation == Channel::Interpolation::cubic ? 3 : 1) * channel.width;
  if (times.values.empty() || values.values.size() < times.count() * per_key) {
    sampler.fail(fmt::format("has {} output numbers for {} keys", values.values.size(), times.count()));
  }
  if (!std::is_sorted(times.values.begin(), times.values.end())) sampler.fail("its key times go backward");
  channel.times_s.assign(times.values.begin(), times.values.end());
  channel.values.assign(values.values.begin(), values.values.end());
}

/// A clip starts at 0, or at its first key if that is earlier.
void set_span(Clip& clip) {
  float start_s = 0;
  for (const Channel& channel : clip.channels) start_s = std::min(start_s, channel.times_s.front());
  for (Channel& channel : clip.channels) {
    for (float& time_s : channel.times_s) time_s -= start_s;
    clip.duration_s = std::max(clip.duration_s, channel.times_s.back());
  }
}

}  // namespace

/// Without keys. Nothing for a target that is not played.
std::optional<Channel> Reader::blank_channel(const io::JsonField& target) {
  std::string path = target["path"].text();
  int node = -1;
  int weight = -1;
  if (path == "pointer") {
    path = target["extensions"]["KHR_animation_pointer"]["pointer"].text();
    char property[16] = {};
    // NOLINTNEXTLINE(cert-err34-c): the widths keep both numbers in range.
    if (std::sscanf(path.c_str(), "/nodes/%8d/%15[a-z]/%8d", &node, property, &weight) >= 2) path = property;
    if (node >= std::ssize(model_nodes_)) target.fail("points to a node that is not there");
  } else if (target["node"].exists()) {
    node = document_.index("nodes", target["node"]);
  }
  if (path != "translation" && path != "rotation" && path != "scale" && path != "weights") {
    warn("keys on materials, cameras, lights and visibility are not played");
    return std::nullopt;
  }
  if (node < 0) return std::nullopt;
  if (path == "weights") {
    const auto placement = placements_.find(node);
    if (placement == placements_.end()) return std::nullopt;
    const auto count = static_cast<int>(placement->second.weight_count);
    if (std::max(weight, 0) >= count) return std::nullopt;
    return Channel{Channel::Path::weights,
                   static_cast<int>(placement->second.first_weight) + std::max(weight, 0),
                   weight < 0 ? count : 1};
  }
  split_matrix(model_.nodes[model_nodes_[node]]);
  if (path == "rotation") return Channel{Channel::Path::rotation, model_nodes_[node], 4};
  return Channel{path == "scale" ? Channel::Path::scale : Channel::Path::translation, model_nodes_[node]};
}

Clip Reader::read_clip(const io::JsonField& animation, std::size_t number) {
  Clip clip{animation["name"].text_or("")};
  if (clip.name.empty()) clip.name = fmt::format("clip {}", number);
  const std::vector<io::JsonField> samplers = animation["samplers"].items();
  for (const io::JsonField& entry : animation["channels"].items()) {
    std::optional<Channel> channel = blank_channel(entry["target"]);
    if (!channel) continue;
    read_keys(document_, samplers[entry["sampler"].integer(0, static_cast<int>(samplers.size()) - 1)],
              *channel);
    clip.channels.push_back(std::move(*channel));
  }
  return clip;
}

void Reader::read_clips() {
  const std::vector<io::JsonField>& animations = document_.all("animations");
  if (animations.size() > 2 * model_nodes_.size())
    io::limits::model_clips.check(animations.size(), document_.path());
  std::vector<Clip>& clips = model_.clips;
  for (std::size_t i = 0; i < animations.size(); ++i) clips.push_back(read_clip(animations[i], i));

  // The joints of a skin are one object, which its first joint stands for.
  std::vector<int> objects(model_.nodes.size());
  std::iota(objects.begin(), objects.end(), 0);
  for (const io::JsonField& skin : document_.all("skins")) {
    int first = -1;
    for (const io::JsonField& joint : skin["joints"].items()) {
      int& object = objects[model_nodes_[document_.index("nodes", joint)]];
      object = first = first < 0 ? object : first;
    }
  }
  join_clips_of_separate_objects(clips, objects);

  io::limits::model_clips.check(clips.size(), document_.path());
  for (Clip& clip : clips) {
    set_span(clip);
    check_duration(clip, document_.path());
  }
}

}  // namespace zoetrope::anim::gltf
