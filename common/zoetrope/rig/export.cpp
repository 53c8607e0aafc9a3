#include "zoetrope/rig/export.hpp"

#include <algorithm>
#include <cmath>

#include "zoetrope/rig/hierarchy.hpp"
#include "zoetrope/rig/skin.hpp"

namespace zoetrope::rig {
namespace {

using Path = anim::Channel::Path;
constexpr std::array all_paths = {Path::translation, Path::rotation, Path::scale};

/// Times between which the clip is as good as straight.
std::vector<float> dense_times(const Clip& clip, Blending blending, std::size_t most) {
  float cycles = clip.bob.amplitude != 0 ? clip.bob.cycles : 0;
  for (const Wave& wave : clip.waves) cycles = std::max(cycles, wave.sine.cycles);
  const float rate_hz = std::max(60.0F, 96 * cycles / clip.duration_s);

  std::vector<float> times = {0, clip.duration_s};
  const int keys = count(clip.keys);
  for (int key = -1; key < keys; ++key) {
    const Key& from = clip.keys[(key + keys) % keys];
    const Key& to = clip.keys[(key + 1) % keys];
    const float start_s = key < 0 ? 0 : from.time_s;
    const float end_s = key + 1 == keys ? clip.duration_s : to.time_s;
    float turn_deg = 0;
    for (std::size_t part = 0; part < from.pose.rotations_deg.size(); ++part) {
      turn_deg = std::max(turn_deg, glm::distance(from.pose.rotations_deg[part], to.pose.rotations_deg[part]));
    }
    const float wanted = std::max({16.0F, (end_s - start_s) * rate_hz, turn_deg / 1.5F});
    const float allowed = static_cast<float>(most) / 2 * ((end_s - start_s) / clip.duration_s + 1.0F / keys);
    const int steps = static_cast<int>(std::ceil(std::min(wanted, allowed)));
    for (int step = 0; step < steps; ++step) times.push_back(start_s + (end_s - start_s) * step / steps);
    // A jump is two keys a moment apart.
    if (blending == Blending::curves && from.curve == Curve::step) times.push_back(end_s * (1 - 2e-6F));
  }
  for (const float blink_time_s : clip.blinks_s) {
    for (const float side : {-0.5F, 0.0F, 0.5F}) {
      times.push_back(std::clamp(blink_time_s + side * blink_s, 0.0F, clip.duration_s));
    }
  }
  std::sort(times.begin(), times.end());
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

/// One property of one part at each of the dense times.
struct Track {
  Path path;
  std::vector<glm::vec4> values;

  /// How far off sample `at` is when blended from `first` and `last`; for a rotation, in radians.
  float error(const std::vector<float>& times, std::size_t first, std::size_t at, std::size_t last) const {
    const float along = (times[at] - times[first]) / (times[last] - times[first]);
    if (path != Path::rotation) return glm::distance(glm::mix(values[first], values[last], along), values[at]);
    const auto quat = [&](std::size_t i) { return glm::quat(values[i].w, values[i].x, values[i].y, values[i].z); };
    const glm::quat blend = glm::normalize(glm::slerp(quat(first), quat(last), along));
    return 2 * std::min(glm::length(blend - quat(at)), glm::length(blend + quat(at)));
  }

  bool fits(const std::vector<float>& times, std::size_t first, std::size_t last, float tolerance) const {
    constexpr float widest_turn = 0.87F;  // 60 degrees: engines that blend without slerp stay close.
    if (path == Path::rotation && glm::dot(values[first], values[last]) < widest_turn) return false;
    for (std::size_t at = first + 1; at < last; ++at) {
      if (error(times, first, at, last) > tolerance) return false;
    }
    return true;
  }

  /// Keeps the fewest samples that it can find, by reaching as far as the tolerance allows from each.
  anim::Channel reduce(const std::vector<float>& times, int part, float tolerance) const {
    anim::Channel channel{.path = path, .target = part, .width = path == Path::rotation ? 4 : 3};
    for (std::size_t kept = 0;;) {
      channel.times_s.push_back(times[kept]);
      for (int i = 0; i < channel.width; ++i) {
        // Zeros in the low bits compress well, and hide how compilers differ in rounding.
        constexpr float grid = 1 << 15;
        const float value = values[kept][i];
        channel.values.push_back(path == Path::rotation ? std::round(value * grid) / grid + 0.0F : value);
      }
      if (kept + 1 == times.size()) return channel;
      std::size_t reach = 1;
      std::size_t stride = 1;
      const auto can_reach = [&](std::size_t far) {
        return kept + far < times.size() && fits(times, kept, kept + far, tolerance);
      };
      for (; can_reach(reach + stride); stride *= 2) reach += stride;
      for (; stride > 0; stride /= 2) reach += can_reach(reach + stride) ? stride : 0;
      kept += reach;
    }
  }
};

/// For each part, its translation, rotation and scale.
std::vector<Track> sample_tracks(const Rig& rig, const Clip& clip, const std::vector<float>& times,
                                 Blending blending) {
  std::vector<Track> tracks(3 * rig.parts.size());
  for (std::size_t i = 0; i < tracks.size(); ++i) tracks[i].path = all_paths[i % 3];
  Posture posture(rig);
  for (const float time_s : times) {
    sample(rig, clip, time_s, blending, posture);
    for (int part = 0; part < count(rig.parts); ++part) {
      const anim::Transform local = local_transform(rig, posture, part);
      std::vector<glm::vec4>& rotations = tracks[3 * part + 1].values;
      const glm::vec4 rotation(local.rotation.x, local.rotation.y, local.rotation.z, local.rotation.w);
      const bool flipped = !rotations.empty() && glm::dot(rotations.back(), rotation) < 0;
      tracks[3 * part].values.emplace_back(local.translation, 0);
      rotations.push_back(flipped ? -rotation : rotation);
      tracks[3 * part + 2].values.emplace_back(local.scale, 0);
    }
  }
  return tracks;
}

/// Errors add up along a chain, so each part gets a share of the tolerance.
struct Leverage {
  float reach = 1e-6F;  ///< The farthest that a vertex can be from the part's pivot.
  int links = 1;        ///< Channels on the longest chain through the part.
};

std::vector<Leverage> leverages(const Rig& rig, const Skin& skin) {
  std::vector<Leverage> all(rig.parts.size());
  for (const SkinVertex& vertex : skin.vertices) {
    all[vertex.part].reach = std::max(all[vertex.part].reach, glm::length(vertex.position));
  }
  for (int part = 0; part < count(rig.parts); ++part) {
    const Part& own = rig.parts[part];
    all[part].links = own.parent == none ? 2 : all[own.parent].links + 1 + int{own.bob_lag != 0};
  }
  for (int part = count(rig.parts) - 1; part >= 0; --part) {
    const Part& own = rig.parts[part];
    if (own.parent == none) continue;
    all[own.parent].reach = std::max(all[own.parent].reach, all[part].reach + glm::length(own.pivot));
    all[own.parent].links = std::max(all[own.parent].links, all[part].links);
  }
  return all;
}

void add_mesh(const Rig& rig, Skin skin, anim::Model& model) {
  for (const Part& part : rig.parts) {
    model.joints.push_back({count(model.nodes)});
    model.nodes.push_back({.name = part.name, .parent = part.parent, .rest = {.translation = part.pivot}});
  }
  for (const SkinVertex& vertex : skin.vertices) {
    model.vertices.push_back({vertex.position, vertex.normal, vertex.uv});
    model.influences.items.push_back({vertex.part, 1});
    model.influences.end_vertex();
    model.morphs.end_vertex();
  }
  constexpr auto clamp = anim::Material::Wrap::clamp;
  for (const Skin::Piece& piece : skin.pieces) {
    model.parts.push_back({piece.first_index,
                           piece.index_count,
                           {.image = 0, .alpha_cutoff = piece.decals ? 0.5F : 0, .wrap_u = clamp, .wrap_v = clamp}});
  }
  model.indices = std::move(skin.indices);
  if (!model.parts.empty()) model.images.push_back(std::move(skin.atlas));
}

/// Leaves out what rests in every clip. The others stay in all, since some engines do not reset a node that a
/// clip omits. The first part's rotation always stays, so that no clip is empty.
void drop_unused_channels(anim::Model& model) {
  for (std::size_t slot = model.clips[0].channels.size(); slot-- > 0;) {
    const bool used = slot == 1 || std::any_of(model.clips.begin(), model.clips.end(), [&](const anim::Clip& clip) {
      const anim::Channel& channel = clip.channels[slot];
      const glm::vec4 rest = std::array{glm::vec4(model.nodes[channel.target].rest.translation, 0),
                                        glm::vec4(0, 0, 0, 1), glm::vec4(1)}[slot % 3];
      for (int i = 0; i < count(channel.values); ++i) {
        if (channel.values[i] != rest[i % channel.width]) return true;
      }
      return false;
    });
    if (used) continue;
    for (anim::Clip& clip : model.clips) clip.channels.erase(clip.channels.begin() + static_cast<int>(slot));
  }
}

}  // namespace

anim::Model to_model(const Rig& rig, const ExportOptions& options) {
  constexpr std::size_t most_samples = 4'000'000;  // Of all parts together, in one clip.
  Skin skin = build_skin(rig, options.cell_side);
  const std::vector<Leverage> leverage = leverages(rig, skin);
  const float tolerance = options.tolerance * rest_bounds(rig).diagonal();

  anim::Model model{.name = rig.name};
  add_mesh(rig, std::move(skin), model);
  for (const Clip& clip : rig.clips) {
    const std::vector<float> times = dense_times(clip, options.blending, most_samples / rig.parts.size());
    const std::vector<Track> tracks = sample_tracks(rig, clip, times, options.blending);
    model.clips.push_back({.name = clip.name, .duration_s = clip.duration_s, .loops = clip.loops});
    for (int slot = 0; slot < count(tracks); ++slot) {
      const Leverage& own = leverage[slot / 3];
      const float lever = tracks[slot].path == Path::translation ? 1 : own.reach;
      model.clips.back().channels.push_back(tracks[slot].reduce(times, slot / 3, tolerance / own.links / lever));
    }
  }
  drop_unused_channels(model);
  return model;
}

}  // namespace zoetrope::rig
