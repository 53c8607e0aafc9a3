// Animations.
#include <algorithm>

#include <fmt/format.h>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/anim/gltf/reader.hpp"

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

/// glTF forbids animating a node that has a matrix, but exporters do it.
void split_matrix(Node& node) {
  if (node.matrix) node.rest = decomposed(*node.matrix);
  node.matrix.reset();
}

}  // namespace

Clip Reader::read_clip(const io::JsonField& animation, std::size_t number) {
  Clip clip{animation["name"].text_or("")};
  if (clip.name.empty()) clip.name = fmt::format("clip {}", number);
  const std::vector<io::JsonField> samplers = animation["samplers"].items();

  for (const io::JsonField& entry : animation["channels"].items()) {
    const std::string path = entry["target"]["path"].text();
    if (path != "translation" && path != "rotation" && path != "scale" && path != "weights") {
      warn(fmt::format("animation of \"{}\" is left out", path));
      continue;
    }
    if (!entry["target"]["node"].exists()) continue;
    const int node = document_.index("nodes", entry["target"]["node"]);

    Channel channel{.target = model_nodes_[node]};
    if (path == "weights") {
      const auto placement = placements_.find(node);
      if (placement == placements_.end() || placement->second.weight_count == 0) continue;
      channel = {Channel::Path::weights, static_cast<int>(placement->second.first_weight),
                 static_cast<int>(placement->second.weight_count)};
    } else {
      split_matrix(model_.nodes[channel.target]);
      if (path == "scale") channel.path = Channel::Path::scale;
      if (path == "rotation") channel = {Channel::Path::rotation, channel.target, 4};
    }
    read_keys(document_, samplers[entry["sampler"].integer(0, static_cast<int>(samplers.size()) - 1)],
              channel);
    clip.duration_s = std::max(clip.duration_s, channel.times_s.back());
    clip.channels.push_back(std::move(channel));
  }
  check_duration(clip, document_.path());
  return clip;
}

}  // namespace zoetrope::anim::gltf
