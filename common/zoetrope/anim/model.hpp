// An animated model as plain data. All of a file's meshes are flattened into one list of vertices, each moved
// by joints: a mesh that simply rides a node is a skin with one joint.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <glm/common.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>

#include "zoetrope/io/box.hpp"
#include "zoetrope/io/image.hpp"

namespace zoetrope::anim {

using Box = io::Box3;

struct Transform {
  glm::vec3 translation{0};
  glm::quat rotation{1, 0, 0, 0};
  glm::vec3 scale{1};

  glm::mat4 matrix() const;
};

/// The way that a model faces in its file. glTF asks for +z.
enum class Forward { plus_z, minus_z, plus_x, minus_x };
inline constexpr std::array<const char*, 4> forward_names = {"+z", "-z", "+x", "-x"};

inline glm::vec3 direction_of(Forward forward) {
  return std::array<glm::vec3, 4>{{{0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}}}[static_cast<int>(forward)];
}

/// The rotation about y that makes such a model face +z.
inline glm::quat rotation_to_front(Forward forward) {
  constexpr float root_half = 0.70710678F;
  return std::array<glm::quat, 4>{{{1, 0, 0, 0},
                                   {0, 0, 1, 0},
                                   {root_half, 0, -root_half, 0},
                                   {root_half, 0, root_half, 0}}}[static_cast<int>(forward)];
}

struct Node {
  /// How the scale above a node reaches it. Its position is scaled in every mode.
  enum class Inherit {
    all,              ///< As in glTF: the parent's matrix times its own.
    scale_by_axis,    ///< The parent's scale multiplies its own, so it never shears.
    no_parent_scale,  ///< It keeps its size, as Maya's joints do.
  };

  std::string name;
  int parent = -1;  ///< Always before its children.
  Transform rest;
  std::optional<glm::mat4> matrix;  ///< In place of `rest`, for a node that no clip moves.
  Inherit inherit = Inherit::all;
};

struct Joint {
  int node = 0;
  glm::mat4 inverse_bind{1};
};

struct Vertex {
  glm::vec3 position{};
  glm::vec3 normal{};  ///< Zero in a flat part.
  glm::vec2 uv{};
  glm::vec4 color{1};  ///< Linear.
};

struct Influence {
  std::uint32_t joint = 0;
  float weight = 0;
};

/// What one morph target adds to one vertex at weight 1.
struct Morph {
  std::uint32_t weight = 0;  ///< Index into a pose's weights.
  glm::vec3 position{};
  glm::vec3 normal{};
};

/// Offsets of some vertices, frame by frame, for motion that no joint or morph target holds: a simulation, or
/// a dual quaternion skin. Like a morph target's, they are added before skinning.
class VertexFrames {
 public:
  struct Shape {
    std::uint32_t weight =
        0;  ///< The morph weight whose value is the frame's number; between two, they blend.
    std::size_t frames = 0;
    std::size_t position_tracks = 0;
    std::size_t normal_tracks = 0;
  };

  explicit VertexFrames(const Shape& its_shape) : shape(its_shape) {}
  virtual ~VertexFrames() = default;

  /// An offset for each track, valid until another frame is asked for. Both may read a file, and throw
  /// io::Error.
  virtual std::span<const glm::vec3> positions(std::size_t frame) const = 0;
  virtual std::span<const glm::vec3> normals(std::size_t frame) const = 0;

  const Shape shape;
};

/// Where a vertex finds its offsets.
struct FrameTracks {
  int frames = -1;  ///< Index into the model's vertex frames; -1 if it has none.
  std::uint32_t position = 0;
  std::uint32_t normal = 0;
};

/// A list for each vertex, stored end to end.
template <class Item>
struct PerVertex {
  std::vector<Item> items;
  std::vector<std::uint32_t> ends;

  std::span<const Item> operator[](std::size_t vertex) const {
    const std::uint32_t first = vertex == 0 ? 0 : ends[vertex - 1];
    return {items.data() + first, ends[vertex] - first};
  }
  /// Gives the items added since the last call to the next vertex.
  void end_vertex() { ends.push_back(static_cast<std::uint32_t>(items.size())); }
};

/// What a glTF material has beyond its base colour. The maps are indices into the model's images, or -1, and
/// share the base colour's texture coordinates and sampler. The default is matte.
struct Maps {
  int normal = -1;
  int metallic_roughness = -1;  ///< Roughness in green, metalness in blue.
  int occlusion = -1;           ///< In red.
  int emission = -1;            ///< sRGB; the others are linear.
  float normal_scale = 1;
  float metallic = 0;
  float roughness = 0.85F;
  float occlusion_strength = 1;
  glm::vec3 emission_color{0};

  bool operator==(const Maps&) const = default;
  bool has_images() const {
    return normal >= 0 || metallic_roughness >= 0 || occlusion >= 0 || emission >= 0;
  }
  /// Its highlights are too faint to be worth drawing.
  bool is_matte() const { return !has_images() && metallic <= 0.15F && roughness >= 0.5F; }
};

struct Material {
  enum class Wrap { clamp, repeat, mirror };

  glm::vec4 color{1};      ///< Linear; multiplies the image and the vertex colours.
  int image = -1;          ///< Index into the model's images; sRGB.
  float alpha_cutoff = 0;  ///< Less opaque pixels are holes; 0 means none are.
  bool double_sided = false;
  bool unlit = false;
  bool pixelated = false;
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
  Maps maps{};
  std::string name{};
  bool blends = false;  ///< Its alpha is its opacity.

  bool is_opaque() const { return !blends && alpha_cutoff == 0; }
  bool operator==(const Material&) const = default;
};

/// Counter-clockwise triangles with one material.
struct Part {
  std::uint32_t first_index = 0;
  std::uint32_t index_count = 0;
  Material material;
  bool flat = false;   ///< It has no normals, so each face is shaded by its own.
  std::string mesh{};  ///< The name of the node that holds it, or else of its mesh.
  bool team = false;   ///< It takes a character's team colour.
};

struct Channel {
  enum class Path { translation, rotation, scale, weights };
  enum class Interpolation { step, linear, cubic };

  Path path = Path::translation;
  int target = 0;  ///< A node, or the first of `width` morph weights.
  int width = 3;   ///< Numbers in a value; a rotation is x, y, z, w.
  Interpolation interpolation = Interpolation::linear;
  std::vector<float> times_s;
  std::vector<float> values;  ///< A cubic key is in-tangent, value, out-tangent.
};

struct Clip {
  std::string name;
  float duration_s = 0;  ///< The clip runs from 0; before its first key a channel holds that key.
  std::vector<Channel> channels;
  bool loops = true;      ///< Or else it holds its last pose.
  glm::vec3 travel{0};    ///< Root motion over the whole clip that posing takes away.
  Channel travel_path{};  ///< How much of it by each time. Without keys it goes evenly.
};

struct Model {
  std::string name;  ///< Of its file, for messages.
  std::vector<Node> nodes;
  std::vector<Joint> joints;
  std::vector<float> rest_weights;

  std::vector<Vertex> vertices;
  PerVertex<Influence> influences;  ///< At least one each, heaviest first, summing to 1.
  PerVertex<Morph> morphs;
  std::vector<std::uint32_t> indices;
  std::vector<Part> parts;
  std::vector<io::Image> images;

  std::vector<Clip> clips;  ///< Never empty: a still model has one with no channels.

  std::vector<std::shared_ptr<const VertexFrames>> frames{};
  std::vector<FrameTracks> frame_tracks{};  ///< For the first vertices; the others have none.

  Forward forward = Forward::plus_z;

  bool is_simulation =
      false;        ///< Its first clip is one event, such as a collapse, and not a character's move.
  float error = 0;  ///< How far its poses may be from its files' frames.
  /// For each vertex, the point of an OBJ or PLY file that it was split from. Empty for other files.
  std::vector<std::uint32_t> points{};

  /// The positions and normals in all its vertex frames.
  std::uint64_t frame_offsets() const {
    std::uint64_t count = 0;
    for (const auto& table : frames)
      count +=
          std::uint64_t{table->shape.frames} * (table->shape.position_tracks + table->shape.normal_tracks);
    return count;
  }

  FrameTracks frame_tracks_of(std::size_t vertex) const {
    return vertex < frame_tracks.size() ? frame_tracks[vertex] : FrameTracks();
  }
};

}  // namespace zoetrope::anim
