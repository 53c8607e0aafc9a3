// A clip for each take that moves anything.
#include <algorithm>

#include "zoetrope/anim/import/fbx/reader.hpp"
#include "zoetrope/anim/import/fbx/transform.hpp"

namespace zoetrope::anim::fbx {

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
