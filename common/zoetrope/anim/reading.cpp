#include "zoetrope/anim/reading.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/anim/pose.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim {
namespace {

/// The model's size in this pose, estimated from a few hundred vertices.
float rough_size(const Model& model, const Pose& pose) {
  Box box;
  for (std::size_t v = 0; v < model.vertices.size(); v += model.vertices.size() / 300 + 1)
    box.add(pose.position(v));
  return box.diagonal();
}

/// Exporters may leave the rest pose in other units than the clips. Where every clip keys a value, any rest
/// value plays the same, so it is taken from a clip.
void rest_at_size_of_clips(Model& model) {
  struct Moment {
    float size;
    const Clip* clip;
    float time_s;
  };
  Pose pose(model);
  const float rest_size = rough_size(model, pose);
  std::vector<Moment> moments;
  std::map<std::pair<int, Channel::Path>, std::set<const Clip*>> keyed;
  for (const Clip& clip : model.clips) {
    for (const Channel& channel : clip.channels) keyed[{channel.target, channel.path}].insert(&clip);
    for (const float share : {0.0F, 0.4F, 0.8F}) {
      pose.set(clip, share * clip.duration_s);
      if (const float size = rough_size(model, pose); std::isfinite(size))
        moments.push_back({size, &clip, share * clip.duration_s});
    }
  }
  std::sort(moments.begin(), moments.end(), [](const Moment& a, const Moment& b) { return a.size < b.size; });
  if (moments.empty() || (rest_size > moments.front().size / 4 && rest_size < moments.back().size * 4))
    return;
  const Moment usual = moments[moments.size() / 2];
  for (const Channel& channel : usual.clip->channels) {
    if (!(usual.size > 0) || keyed[{channel.target, channel.path}].size() < model.clips.size()) continue;
    if (channel.path == Channel::Path::translation)
      sample(channel, usual.time_s, &model.nodes[channel.target].rest.translation[0]);
    if (channel.path == Channel::Path::scale)
      sample(channel, usual.time_s, &model.nodes[channel.target].rest.scale[0]);
  }
}

enum : unsigned { upright = 1, mirrored = 2 };

/// For each joint, bits that say whether the clips ever show it mirrored, and ever unmirrored.
std::vector<unsigned> handedness_of_joints(const Model& model) {
  constexpr std::size_t most_moments = 16;
  std::vector<unsigned> ways(model.joints.size());
  Pose pose(model);
  for (const Clip& clip : model.clips) {
    std::set<float> times_s = {0, clip.duration_s / 2};
    for (const Channel& channel : clip.channels) {
      if (channel.path != Channel::Path::scale) continue;
      const bool cubic = channel.interpolation == Channel::Interpolation::cubic;
      const auto signs = [&](std::size_t key) {
        const float* scale = &channel.values[cubic ? 9 * key + 3 : 3 * key];
        return glm::bvec3(scale[0] < 0, scale[1] < 0, scale[2] < 0);
      };
      for (std::size_t key = 1; key < channel.times_s.size() && times_s.size() < most_moments; ++key) {
        if (signs(key) != signs(key - 1)) times_s.insert(channel.times_s[key]);
      }
    }
    for (const float time_s : times_s) {
      pose.set(clip, time_s);
      for (std::size_t joint = 0; joint < ways.size(); ++joint) {
        const double volume = glm::determinant(glm::dmat3(pose.palette()[joint]));
        ways[joint] |= (volume > 0 ? upright : 0U) | (volume < 0 ? mirrored : 0U);
      }
    }
  }
  return ways;
}

/// A triangle that is mirrored only at times is there both ways round.
void wind_outward(Model& model) {
  const std::vector<unsigned> ways = handedness_of_joints(model);
  if (std::none_of(ways.begin(), ways.end(), [](unsigned way) { return (way & mirrored) != 0; })) return;
  std::vector<std::uint32_t> indices;
  for (Part& part : model.parts) {
    const auto own = std::span(model.indices).subspan(part.first_index, part.index_count);
    part.first_index = static_cast<std::uint32_t>(indices.size());
    for (std::size_t i = 0; i < own.size(); i += 3) {
      const unsigned way = ways[model.influences[own[i]][0].joint];
      if (way != mirrored) indices.insert(indices.end(), {own[i], own[i + 1], own[i + 2]});
      if (way == mirrored || (way > mirrored && !part.material.double_sided))
        indices.insert(indices.end(), {own[i], own[i + 2], own[i + 1]});
    }
    part.index_count = static_cast<std::uint32_t>(indices.size()) - part.first_index;
  }
  model.indices = std::move(indices);
}

/// Exporters mark many solid materials as blended, which costs engines their depth buffer.
void drop_needless_blending(Model& model) {
  std::map<int, bool> solid_images = {{-1, true}};
  for (Part& part : model.parts) {
    Material& material = part.material;
    if (!material.blends || material.color.a < 1) continue;
    const auto [image, is_new] = solid_images.try_emplace(material.image);
    if (is_new) {
      const std::vector<io::Rgba>& pixels = model.images[material.image].pixels;
      image->second =
          std::all_of(pixels.begin(), pixels.end(), [](io::Rgba pixel) { return pixel.a == 255; });
    }
    const auto own = std::span(model.indices).subspan(part.first_index, part.index_count);
    material.blends = !image->second || std::any_of(own.begin(), own.end(), [&](std::uint32_t v) {
      return model.vertices[v].color.a < 1;
    });
  }
}

bool move_separate_objects(const std::vector<Clip>& clips, const std::vector<int>& objects) {
  std::map<std::pair<bool, int>, const Clip*> movers;
  for (const Clip& clip : clips) {
    if (clip.channels.empty()) return false;
    for (const Channel& channel : clip.channels) {
      const bool morphs = channel.path == Channel::Path::weights;
      if (movers.try_emplace({morphs, morphs ? channel.target : objects[channel.target]}, &clip)
              .first->second != &clip)
        return false;
    }
  }
  return clips.size() > 1;
}

}  // namespace

void join_clips_of_separate_objects(std::vector<Clip>& clips, const std::vector<int>& objects) {
  constexpr std::size_t most_kept = 32;
  if (!move_separate_objects(clips, objects)) return;
  Clip joined{std::string(joined_clip_name)};
  for (const Clip& clip : clips) {
    joined.channels.insert(joined.channels.end(), clip.channels.begin(), clip.channels.end());
    joined.duration_s = std::max(joined.duration_s, clip.duration_s);
  }
  if (clips.size() > most_kept) clips.clear();
  clips.insert(clips.begin(), std::move(joined));
}

void check_room_for_image(const Model& model, io::ImageSize size) {
  std::uint64_t pixels = std::uint64_t{1} * size.width * size.height;
  for (const io::Image& earlier : model.images) pixels += earlier.pixels.size();
  io::limits::model_pixels.check(pixels, model.name);
}

void check_duration(const Clip& clip, std::string_view file) {
  io::limits::clip_seconds.check(static_cast<std::uint64_t>(std::min(std::ceil(clip.duration_s), 1e15F)),
                                 file);
}

Model finished(Model model, const std::function<void(Model&)>& deform) {
  if (model.indices.empty())
    throw io::Error(model.name,
                    model.clips.empty()
                        ? "has no triangles in its scene"
                        : "has no triangles in its scene; open a file of clips together with its model");
  if (model.clips.empty()) model.clips.push_back({"rest"});
  rest_at_size_of_clips(model);
  if (deform) deform(model);
  wind_outward(model);
  drop_needless_blending(model);
  if (!std::isfinite(Pose(model).bounds().diagonal()))
    throw io::Error(model.name, "has coordinates too large to work with");
  return model;
}

}  // namespace zoetrope::anim
