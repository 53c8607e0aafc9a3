#include "zoetrope/vat/import/baker/binding.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "zoetrope/anim/disjoint_sets.hpp"
#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/anim/pose.hpp"
#include "zoetrope/vat/bake/bones.hpp"
#include "zoetrope/vat/import/baker/weld.hpp"

namespace zoetrope::vat {
namespace {

using Path = anim::Channel::Path;

bool invertible(const glm::mat4& matrix) {
  const glm::mat4 inverse = glm::inverse(matrix);
  return std::isfinite(glm::length(inverse[0] + inverse[1] + inverse[2] + inverse[3]));
}

/// Games hide a part by scaling it to nothing, which leaves no turn to store. So scales stay just above zero,
/// and the bind pose, which this returns, has such a part at its full size.
std::vector<anim::Node> avoid_zero_scales(anim::Model& rig) {
  std::vector<float> largest(rig.nodes.size());
  const auto each_scale = [&](auto visit) {
    for (anim::Clip& clip : rig.clips) {
      for (anim::Channel& channel : clip.channels) {
        if (channel.path != Path::scale) continue;
        for (float& scale : channel.values) visit(largest[channel.target], scale);
      }
    }
  };
  const auto lift = [](float most, float& scale) { scale = scale == 0 ? 1e-6F * most : scale; };
  each_scale([](float& most, float scale) { most = std::max(most, std::abs(scale)); });
  each_scale(lift);

  std::vector<anim::Node> bind_pose = rig.nodes;
  for (std::size_t node = 0; node < largest.size(); ++node) {
    for (int axis = 0; axis < 3; ++axis) {
      lift(largest[node], rig.nodes[node].rest.scale[axis]);
      float& scale = bind_pose[node].rest.scale[axis];
      if (std::abs(scale) < 0.01F * largest[node]) scale = largest[node];
    }
  }
  return bind_pose;
}

/// For each track, the box round its offsets.
std::vector<anim::Box> ranges_of(const anim::VertexFrames& frames) {
  std::vector<anim::Box> ranges(frames.shape.position_tracks);
  for (std::size_t frame = 0; frame < frames.shape.frames; ++frame) {
    const std::span<const glm::vec3> offsets = frames.positions(frame);
    for (std::size_t track = 0; track < ranges.size(); ++track) ranges[track].add(offsets[track]);
  }
  return ranges;
}

class Binder {
 public:
  explicit Binder(const anim::Model& model)
      : model_(model), bounds_(anim::Pose(model).bounds()), joints_(model.joints.size()) {
    result_.rig = {
        .name = model.name, .nodes = model.nodes, .rest_weights = model.rest_weights, .clips = model.clips};
    result_.skeleton.pivot = bounds_.centre();
    add_node_bones(avoid_zero_scales(result_.rig));
    bind_joints();
    for (std::size_t bone = 0; bone < bones_.size(); ++bone) finish_bone(bone);
    for (std::size_t node = 0; node < model.nodes.size(); ++node) {
      const Link& link = nodes_[node];
      if (model.nodes[node].name.empty()) continue;
      result_.skeleton.joints.push_back(
          {model.nodes[node].name, link.bone, reference_of(link.bone) * link.matrix});
    }
    bind_mesh();
  }

  Binding take() { return std::move(result_); }

 private:
  struct Draft {
    int node;
    int parent;
    glm::mat4 at_rest;                   ///< From its node's space to the model's.
    std::optional<glm::mat4> reference;  ///< From its node's space to bind space, once that is chosen.
  };
  struct Link {
    int bone = 0;
    glm::mat4 matrix{1};
  };

  void add_node_bones(const std::vector<anim::Node>& bind_pose) {
    // Bone 0 carries what no node moves. It follows a node of its own, which posing shifts by a clip's
    // travel.
    bones_.push_back({static_cast<int>(bind_pose.size()), -1, glm::mat4(1), glm::mat4(1)});
    result_.rig.nodes.emplace_back();
    const std::vector<bool> keyed = keyed_nodes(model_);
    const anim::Model at_bind{.nodes = bind_pose};
    const anim::Pose pose(at_bind);
    for (const anim::Node& node : bind_pose) {
      Link link = node.parent < 0 ? Link() : nodes_[node.parent];
      const glm::mat4& world = pose.nodes()[nodes_.size()];
      const bool is_usual = node.inherit == anim::Node::Inherit::all;
      if (keyed[nodes_.size()] || (!is_usual && !invertible(bones_[link.bone].at_rest))) {
        bones_.push_back({static_cast<int>(nodes_.size()), link.bone, world});
        link = {static_cast<int>(bones_.size()) - 1};
      } else if (is_usual) {
        link.matrix *= node.matrix.value_or(node.rest.matrix());
      } else {
        link.matrix = glm::inverse(bones_[link.bone].at_rest) * world;
      }
      nodes_.push_back(link);
    }
    variants_.resize(bones_.size());
  }

  /// Any invertible matrix would give the right poses; the rest pose gives bones without scale.
  const glm::mat4& reference_of(int bone) {
    Draft& draft = bones_[bone];
    if (!draft.reference) draft.reference = invertible(draft.at_rest) ? draft.at_rest : glm::mat4(1);
    return *draft.reference;
  }

  /// The bone of a node that has this reference. Two skins may bind one node differently, which takes two.
  int bone_with(int first, const glm::mat4& reference) {
    if (!bones_[first].reference) bones_[first].reference = reference;
    const glm::mat4 inverse = glm::inverse(reference);
    const auto matches = [&](int bone) {
      const glm::mat4 gap = reference_of(bone) * inverse - glm::mat4(1);
      const float turned = glm::length(gap[0]) + glm::length(gap[1]) + glm::length(gap[2]);
      return turned < 2e-5F &&
             glm::length(gap * glm::vec4(bounds_.centre(), 1)) <= 1e-5F * bounds_.diagonal();
    };
    if (matches(first)) return first;
    std::vector<int>& others = variants_[first];
    if (const auto found = std::find_if(others.begin(), others.end(), matches); found != others.end())
      return *found;
    bones_.push_back({bones_[first].node, bones_[first].parent, bones_[first].at_rest, reference});
    return others.emplace_back(static_cast<int>(bones_.size()) - 1);
  }

  /// From the space of a joint's vertices to that of its bone's node.
  Link link_of(std::size_t joint) const {
    const Link& node = nodes_[model_.joints[joint].node];
    return {node.bone, node.matrix * model_.joints[joint].inverse_bind};
  }

  /// Joints that share a vertex must share the matrix that brings their vertices into bind space. They choose
  /// their bones' references first; a joint that moves its vertices alone can take any.
  void bind_joints() {
    anim::DisjointSets skins(joints_.size());
    std::vector<bool> blends(joints_.size());
    for (std::size_t v = 0; v < model_.vertices.size(); ++v) {
      const std::span<const anim::Influence> influences = model_.influences[v];
      for (const anim::Influence& other : influences.subspan(1)) {
        skins.join(influences[0].joint, other.joint);
        blends[influences[0].joint] = blends[other.joint] = true;
      }
    }
    std::vector<std::optional<glm::mat4>> binds(joints_.size());
    for (std::uint32_t joint = 0; joint < joints_.size(); ++joint) {
      if (!blends[joint]) continue;
      const Link link = link_of(joint);
      std::optional<glm::mat4>& bind = binds[skins.find(joint)];
      if (!bind) bind = reference_of(link.bone) * link.matrix;
      if (!invertible(*bind) || !invertible(link.matrix)) {
        result_.obstacle = "a joint of its skin is scaled to nothing";
        continue;
      }
      joints_[joint] = {bone_with(link.bone, *bind * glm::inverse(link.matrix)), *bind};
    }
    for (std::size_t joint = 0; joint < joints_.size(); ++joint) {
      const Link link = link_of(joint);
      if (!blends[joint]) joints_[joint] = {link.bone, reference_of(link.bone) * link.matrix};
    }
    if (bones_.size() > std::numeric_limits<std::uint16_t>::max())
      result_.obstacle = "it has over 65,535 bones";
  }

  void finish_bone(std::size_t bone) {
    const glm::mat4& reference = reference_of(static_cast<int>(bone));
    const glm::mat4 inverse_bind = glm::inverse(reference);
    const glm::quat rest_turn = BonePose::of(bones_[bone].at_rest * inverse_bind, {}).rotation;
    result_.skeleton.bones.push_back({bones_[bone].parent, reference[3], rest_turn});
    result_.rig.joints.push_back({bones_[bone].node, inverse_bind});
  }

  BoneWeights weights_of(std::span<const anim::Influence> influences) {
    BoneWeights weights{};
    int left = 65535;
    for (const anim::Influence& influence : influences) {
      const auto bone = static_cast<std::uint16_t>(joints_[influence.joint].bone);
      const int weight = std::min(static_cast<int>(std::lround(influence.weight * 65535)), left);
      if (weight == 0) continue;
      const auto slot = std::find_if(weights.begin(), weights.end(),
                                     [&](BoneWeight one) { return one.weight == 0 || one.bone == bone; });
      if (slot == weights.end()) {
        result_.obstacle = "a vertex has more than 8 joints";
        break;
      }
      *slot = {bone, static_cast<std::uint16_t>(slot->weight + weight)};
      left -= weight;
    }
    weights[0].weight += left;
    return weights;
  }

  void bind_mesh() {
    anim::Model& mesh = result_.mesh = {.name = model_.name,
                                        .nodes = {{}},
                                        .rest_weights = model_.rest_weights,
                                        .vertices = model_.vertices,
                                        .morphs = model_.morphs,
                                        .indices = model_.indices,
                                        .parts = model_.parts,
                                        .frames = model_.frames,
                                        .frame_tracks = model_.frame_tracks};
    bool travels = false;
    for (const anim::Clip& clip : model_.clips) {
      anim::Clip& morphing = mesh.clips.emplace_back(anim::Clip{clip.name, clip.duration_s, {}, clip.loops});
      std::copy_if(clip.channels.begin(), clip.channels.end(), std::back_inserter(morphing.channels),
                   [](const anim::Channel& channel) { return channel.path == Path::weights; });
      travels = travels || clip.travel != glm::vec3(0);
    }
    const std::vector<bool> keyed = keyed_weights(model_);

    result_.reach.resize(bones_.size());
    for (const Link& joint : joints_) mesh.joints.push_back({0, joint.matrix});
    std::vector<std::vector<anim::Box>> frame_ranges(model_.frames.size());
    for (const auto& frames : model_.frames) result_.morphs = result_.morphs || keyed[frames->shape.weight];
    for (std::size_t v = 0; v < mesh.vertices.size(); ++v) {
      const std::uint32_t joint = model_.influences[v][0].joint;
      mesh.influences.items.push_back({joint, 1});
      mesh.influences.end_vertex();

      const glm::mat4& bind = joints_[joint].matrix;
      const glm::vec3 position = bind * glm::vec4(mesh.vertices[v].position, 1);
      anim::Box morphed{position, position};
      const auto allow = [&](glm::vec3 offset) {
        offset = glm::mat3(bind) * offset;
        morphed = {morphed.min + glm::min(offset, 0.0F), morphed.max + glm::max(offset, 0.0F)};
      };
      for (const anim::Morph& morph : mesh.morphs[v]) {
        allow(morph.position);
        result_.morphs = result_.morphs || keyed[morph.weight];
      }
      BoneWeights& weights = result_.weights.emplace_back(weights_of(model_.influences[v]));
      if (!travels && weights[0].bone == 0 && weights[1].weight == 0) weights = {};
      if (const anim::FrameTracks tracks = model_.frame_tracks_of(v);
          tracks.frames >= 0 && weights[0].weight > 0) {
        if (frame_ranges[tracks.frames].empty())
          frame_ranges[tracks.frames] = ranges_of(*model_.frames[tracks.frames]);
        const anim::Box& range = frame_ranges[tracks.frames][tracks.position];
        for (const glm::vec3 axis : {glm::vec3(1, 0, 0), glm::vec3(0, 1, 0), glm::vec3(0, 0, 1)}) {
          allow(range.min * axis);
          allow(range.max * axis);
        }
      }

      for (const BoneWeight& influence : used(weights)) {
        result_.reach[influence.bone].add(morphed.min);
        result_.reach[influence.bone].add(morphed.max);
      }
    }
  }

  const anim::Model& model_;
  anim::Box bounds_;
  Binding result_;
  std::vector<Draft> bones_;
  std::vector<std::vector<int>> variants_;  ///< For each node's first bone, its others.
  std::vector<Link> nodes_;   ///< Each one's bone, and the way into the space of that bone's node.
  std::vector<Link> joints_;  ///< Each one's bone, and the way into bind space.
};

}  // namespace

Binding bind(const anim::Model& model) { return Binder(model).take(); }

}  // namespace zoetrope::vat
