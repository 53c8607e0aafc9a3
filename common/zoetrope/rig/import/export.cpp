#include "zoetrope/rig/import/export.hpp"

#include <algorithm>
#include <cmath>

#include "zoetrope/anim/pose.hpp"
#include "zoetrope/rig/faces.hpp"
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
  const float sine_rate_hz = 96 * cycles / clip.duration_s;

  std::vector<float> times = {0, clip.duration_s};
  const int keys = count(clip.keys);
  for (int key = -1; key < keys; ++key) {
    const Key& from = clip.keys[(key + keys) % keys];
    const Key& to = clip.keys[(key + 1) % keys];
    const float start_s = key < 0 ? 0 : from.time_s;
    const float end_s = key + 1 == keys ? clip.duration_s : to.time_s;
    float turn_deg = 0;
    for (std::size_t part = 0; part < from.pose.rotations_deg.size(); ++part) {
      turn_deg =
          std::max(turn_deg, glm::distance(from.pose.rotations_deg[part], to.pose.rotations_deg[part]));
    }
    // A blend has the same shape however long it takes, so a long one needs no more steps than a short one.
    const float blend_steps = std::clamp((end_s - start_s) * 60, 16.0F, 128.0F);
    const float wanted = std::max({blend_steps, (end_s - start_s) * sine_rate_hz, turn_deg / 1.5F});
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
    if (path != Path::rotation)
      return glm::distance(glm::mix(values[first], values[last], along), values[at]);
    const auto quat = [&](std::size_t i) {
      return glm::quat(values[i].w, values[i].x, values[i].y, values[i].z);
    };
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
        constexpr float grid = 1 << 14;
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

/// Samples clips for one model.
class Sampler {
 public:
  Sampler(const Rig& rig, const Skin& skin, const ExportOptions& options)
      : rig_(rig),
        blending_(options.blending),
        tolerance_(options.tolerance * rest_bounds(rig).diagonal()),
        leverage_(leverages(rig, skin)),
        boxes_(rig.parts.size()) {
    for (const SkinVertex& vertex : skin.vertices) boxes_[vertex.part].add(vertex.position);
  }

  /// Errors along a chain seldom all point one way, so each part starts with several times its share of the
  /// tolerance, and only the chains that stray are tightened. At a slack of 1 no chain can stray.
  anim::Clip sample_clip(const anim::Model& model, const Clip& clip) const {
    constexpr std::size_t most_samples = 2'000'000;  // Of all parts together.
    const std::vector<float> times = dense_times(clip, blending_, most_samples / rig_.parts.size());
    const std::vector<Track> tracks = sample_tracks(rig_, clip, times, blending_);
    anim::Clip sampled{.name = clip.name, .duration_s = clip.duration_s, .loops = clip.loops};
    sampled.channels.resize(tracks.size());
    std::vector<float> slack(rig_.parts.size(), 6);
    for (std::vector<bool> redo(slack.size(), true);; redo = straying(model, sampled, clip, times)) {
      bool changed = false;
      for (int part = 0; part < count(rig_.parts); ++part) {
        if (!redo[part] || slack[part] == 1) continue;
        changed = true;
        slack[part] = std::max(0.75F * slack[part], 1.0F);
        const float share = slack[part] * tolerance_ / static_cast<float>(leverage_[part].links);
        for (int slot = 3 * part; slot < 3 * part + 3; ++slot) {
          const float lever = tracks[slot].path == Path::translation ? 1 : leverage_[part].reach;
          sampled.channels[slot] = tracks[slot].reduce(times, part, share / lever);
        }
      }
      if (!changed) return sampled;
    }
  }

 private:
  /// The parts that a player of `sampled` puts beyond the tolerance at some time, and their ancestors.
  std::vector<bool> straying(const anim::Model& model, const anim::Clip& sampled, const Clip& clip,
                             const std::vector<float>& times) const {
    std::vector<bool> strays(rig_.parts.size());
    anim::Pose played(model);
    Posture posture(rig_);
    std::vector<glm::mat4> world(rig_.parts.size());
    for (const float time_s : times) {
      played.set(sampled, time_s);
      sample(rig_, clip, time_s, blending_, posture);
      compose(rig_, posture, world);
      for (int part = 0; part < count(world); ++part) {
        const glm::mat4 gap = world[part] - played.palette()[part];
        const anim::Box& box = boxes_[part];
        for (int corner = 0; corner < 8 && !box.empty(); ++corner) {
          if (glm::length(gap * glm::vec4(box.centre() + corner_of(box.size(), corner), 1)) <= tolerance_)
            continue;
          for (int up = part; up != none && !strays[up]; up = rig_.parts[up].parent) strays[up] = true;
        }
      }
    }
    return strays;
  }

  const Rig& rig_;
  Blending blending_;
  float tolerance_;
  std::vector<Leverage> leverage_;
  std::vector<anim::Box> boxes_;  ///< Around each part's vertices.
};

/// glTF has no alpha that means how much light a texel needs, so the atlas is split into the part that is lit
/// and the part that glows.
void add_emissive_images(std::vector<io::Image>& images) {
  images.resize(3, io::Image(images[0]));
  for (std::size_t i = 0; i < images[0].pixels.size(); ++i) {
    const io::Rgba texel = images[0].pixels[i];
    const auto share = [&](float light, std::uint8_t alpha) {
      const glm::u8vec3 color = glm::vec3(texel.r, texel.g, texel.b) * std::pow(light, 1 / 2.2F) + 0.5F;
      return io::Rgba{color.r, color.g, color.b, alpha};
    };
    const float lit = static_cast<float>(texel.a) / 255;
    images[1].pixels[i] = share(lit, texel.a > 2 ? 255 : 0);
    images[2].pixels[i] = share(1 - lit, 255);
  }
}

/// The first of the images is the atlas.
anim::Material material_of(const Skin::Piece& piece, std::vector<io::Image>& images) {
  using Shading = Mesh::Shading;
  constexpr auto clamp = anim::Material::Wrap::clamp;
  const bool blends = piece.shading == Shading::translucent || piece.shading == Shading::additive;
  anim::Material material{.image = 0,
                          .alpha_cutoff = piece.decals               ? 0.5F
                                          : piece.shading && !blends ? 0.05F
                                                                     : 0,
                          .double_sided = !piece.one_sided,
                          .unlit = piece.shading == Shading::additive,
                          .pixelated = piece.shading.has_value(),
                          .wrap_u = clamp,
                          .wrap_v = clamp,
                          .blends = blends};
  if (piece.shading != Shading::emissive) return material;
  if (images.size() == 1) add_emissive_images(images);
  material.image = 1;
  material.maps.emission = 2;
  material.maps.emission_color = glm::vec3(1);
  return material;
}

void add_mesh(const Rig& rig, Skin skin, anim::Model& model) {
  for (const Part& part : rig.parts) {
    model.joints.push_back({count(model.nodes)});
    model.nodes.push_back(
        {.name = part.name, .parent = part.parent, .rest = {part.pivot, rotation_of(part.rest_deg)}});
  }
  for (const SkinVertex& vertex : skin.vertices) {
    model.vertices.push_back({vertex.position, vertex.normal, vertex.uv});
    model.influences.items.push_back({vertex.part, 1});
    model.influences.end_vertex();
    model.morphs.end_vertex();
  }
  model.indices = std::move(skin.indices);
  if (!skin.pieces.empty()) model.images.push_back(std::move(skin.atlas));
  for (const Skin::Piece& piece : skin.pieces)
    model.parts.push_back({piece.first_index, piece.index_count, material_of(piece, model.images)});
}

/// Leaves out what rests in every clip. The others stay in all, since some engines do not reset a node that a
/// clip omits. The first part's rotation always stays, so that no clip is empty.
void drop_unused_channels(anim::Model& model) {
  for (std::size_t slot = model.clips[0].channels.size(); slot-- > 0;) {
    const bool used =
        slot == 1 || std::any_of(model.clips.begin(), model.clips.end(), [&](const anim::Clip& clip) {
          const anim::Channel& channel = clip.channels[slot];
          const anim::Transform& node = model.nodes[channel.target].rest;
          const glm::quat turn = node.rotation;
          const glm::vec4 rest =
              std::array{glm::vec4(node.translation, 0), glm::vec4(turn.x, turn.y, turn.z, turn.w),
                         glm::vec4(1)}[slot % 3];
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

struct Exporter::Work {
  Work(Rig source, const ExportOptions& options)
      : rig(std::move(source)), skin(build_skin(rig, options.cell_side)), sampler(rig, skin, options) {
    if (rig.faces_back) model.forward = anim::Forward::minus_z;
    add_mesh(rig, std::move(skin), model);
  }

  Rig rig;
  Skin skin;
  Sampler sampler;

  anim::Model model{.name = rig.name};
};

Exporter::Exporter(Rig rig, const ExportOptions& options)
    : work_(std::make_unique<Work>(std::move(rig), options)) {}

Exporter::~Exporter() = default;

bool Exporter::step() {
  std::vector<anim::Clip>& done = work_->model.clips;
  const std::vector<Clip>& all = work_->rig.clips;
  if (done.size() < all.size()) done.push_back(work_->sampler.sample_clip(work_->model, all[done.size()]));
  return done.size() < all.size();
}

float Exporter::progress() const {
  return static_cast<float>(work_->model.clips.size()) / static_cast<float>(work_->rig.clips.size());
}

anim::Model Exporter::take() {
  drop_unused_channels(work_->model);

  return std::move(work_->model);
}

}  // namespace zoetrope::rig
