// A creature of rigid parts and its animation, as plain data. It stands on y = 0 and, unless it says
// otherwise, faces +z with +x on its left.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "zoetrope/io/image.hpp"

namespace zoetrope::rig {

/// No index: a root's parent, a plain face, a state without such a clip.
inline constexpr int none = -1;

// The ranges that a file may hold, and that editing keeps to.
inline constexpr float longest_length = 10'000;
inline constexpr float largest_angle_deg = 3'600;
inline constexpr float largest_scale = 1'000;
inline constexpr float shortest_clip_s = 0.01F;
inline constexpr float longest_clip_s = 600;

/// Coordinates run from 0 to 100 across the picture, from its top left.
struct Shape {
  enum class Kind { ellipse, polygon, stroke };

  Kind kind = Kind::ellipse;
  io::Rgba color;
  std::vector<float> numbers;  ///< x, y and both radii; x, y of each corner; x, y, width along a stroke.

  bool operator==(const Shape&) const = default;
};

struct Picture {
  std::string name;
  std::string png_base64;  ///< Under the shapes; may be empty.
  std::vector<Shape> shapes;
  bool symmetric = false;  ///< Each shape is also drawn flipped from left to right.

  bool operator==(const Picture&) const = default;
};

enum class Face { left, right, top, bottom, front, back };

/// A textured quad that rides a part.
struct Decal {
  int picture = 0;
  Face facing = Face::front;
  glm::vec3 center{};  ///< From the part's pivot.
  glm::vec2 size{};

  bool operator==(const Decal&) const = default;
};

/// Triangles that ride a part. Their texture is not filtered.
struct Mesh {
  /// What a texel's alpha means. Where it is nearly 0 there is always a hole.
  enum class Shading {
    cutout,       ///< Nothing more.
    translucent,  ///< Its opacity.
    emissive,     ///< How much it needs light: the rest of it glows.
    additive,     ///< How much of it is added to what is behind.
  };

  struct Vertex {
    glm::vec3 position{};  ///< From the part's pivot.
    glm::vec2 uv{};        ///< From 0 to 1 across the picture's PNG, from its top left.

    bool operator==(const Vertex&) const = default;
  };

  int picture = none;  ///< Without one, it has the part's colour.
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
  Shading shading = Shading::cutout;
  bool one_sided = false;  ///< Seen only where its triangles are counter-clockwise.

  bool blends() const { return shading == Shading::translucent || shading == Shading::additive; }

  bool operator==(const Mesh&) const = default;
};

struct Part {
  std::string name;
  int parent = none;
  glm::vec3 pivot{};   ///< From the parent's pivot.
  glm::vec3 center{};  ///< Of the box, from this part's pivot.
  glm::vec3 size{};    ///< With a zero in it, the part is a bare joint.
  float bevel = 0;
  io::Rgba color{200, 200, 200, 255};
  std::array<int, 6> paint{none, none, none, none, none, none};  ///< A picture for each Face.
  std::vector<Decal> decals;

  float bob_lag = 0;  ///< The share of a bob by which it trails its parent.
  float look = 0;     ///< The share of a turn toward a target that it makes.
  bool paw = false;
  bool blinks = false;

  glm::vec3 rest_deg{};  ///< The angles that a pose's are added to.
  std::vector<Mesh> meshes{};

  bool has_box() const { return size.x > 0 && size.y > 0 && size.z > 0; }
  bool operator==(const Part&) const = default;
};

/// What a key stores.
struct Pose {
  glm::vec3 shift{};                     ///< Moves the whole creature.
  std::vector<glm::vec3> rotations_deg;  ///< For each part: about x, then y, then z, of its parent's axes.

  /// Added to each pivot, and along each part's own axes. Either is empty, or has an entry for each part.
  std::vector<glm::vec3> translations{};
  std::vector<glm::vec3> scales{};

  glm::vec3 translation(int part) const { return translations.empty() ? glm::vec3(0) : translations[part]; }
  glm::vec3 scale(int part) const { return scales.empty() ? glm::vec3(1) : scales[part]; }

  void set_translation(int part, glm::vec3 value) {
    if (value == translation(part)) return;
    translations.resize(rotations_deg.size(), glm::vec3(0));
    translations[part] = value;
  }
  void set_scale(int part, glm::vec3 value) {
    if (value == scale(part)) return;
    scales.resize(rotations_deg.size(), glm::vec3(1));
    scales[part] = value;
  }

  bool operator==(const Pose& other) const {
    if (shift != other.shift || rotations_deg != other.rotations_deg) return false;
    for (int part = 0; part < static_cast<int>(rotations_deg.size()); ++part) {
      if (translation(part) != other.translation(part) || scale(part) != other.scale(part)) return false;
    }
    return true;
  }
};

enum class Curve { step, linear, ease_in, ease_out, ease, smooth, bezier };

struct Key {
  float time_s = 0;
  Curve curve = Curve::smooth;  ///< From this key to the next.
  Pose pose;

  /// For Curve::bezier, none or two: what the curve's control points, a third and two thirds of the way
  /// along, add to this key and to the next. Their scales count from 1.
  std::vector<Pose> handles{};

  bool operator==(const Key&) const = default;
};

/// amplitude * sin(2 pi (cycles * time / duration + phase)).
struct Sine {
  float amplitude = 0;
  float cycles = 1;
  float phase = 0;

  bool operator==(const Sine&) const = default;
};

/// A sine, in degrees, that runs down a chain of parts, each trailing the last by `lag` of a cycle.
struct Wave {
  std::vector<int> parts;
  int axis = 0;
  Sine sine;
  float lag = 0;

  bool operator==(const Wave&) const = default;
};

/// The order in which the paws come down. On six legs a trot is the tripod gait.
enum class Footfall { walk, trot, pace, gallop, hop };

/// What the editor makes a clip's keys from. Lengths are shares of the shortest leg's.
struct Gait {
  Footfall footfall = Footfall::walk;
  float stride = 1;  ///< The ground covered in a cycle. The longer it is, the more of it a paw is in the air.
  float lift = 0.18F;
  float tempo_hz = 1.1F;

  bool operator==(const Gait&) const = default;
};

struct Clip {
  std::string name;
  float duration_s = 1;
  bool loops = true;
  float speed = 0;        ///< Over the ground, in units a second. A loop with any is a gait.
  std::vector<Key> keys;  ///< At least one, at rising times from 0 to the duration.
  Sine bob;
  std::vector<Wave> waves;
  std::vector<float> blinks_s;
  std::optional<Gait> gait{};  ///< Playing needs only the keys.

  bool is_gait() const { return loops && speed != 0; }
  bool operator==(const Clip&) const = default;
};

/// Something that the creature can be asked to do. If `clip` does not loop, it is done once.
struct State {
  std::string name;
  int clip = 0;
  int enter = none;  ///< Clips that lead into and out of it.
  int exit = none;

  bool operator==(const State&) const = default;
};

struct Rig {
  std::string name;
  std::vector<Picture> pictures;
  std::vector<Part> parts;    ///< At least one, depth first.
  std::vector<Clip> clips;    ///< At least one.
  std::vector<State> states;  ///< At least one.
  bool faces_back = false;    ///< Toward -z, as Blockbench's creatures do.

  /// The z of the way that it faces and walks.
  float forward() const { return faces_back ? -1.0F : 1.0F; }
  Pose rest_pose() const { return {.rotations_deg = std::vector<glm::vec3>(parts.size())}; }
  bool operator==(const Rig&) const = default;
};

/// The index of the item with this name, or `none`.
template <class Named>
int find(const std::vector<Named>& items, std::string_view name) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (items[i].name == name) return static_cast<int>(i);
  }
  return none;
}

template <class Item>
int count(const std::vector<Item>& items) {
  return static_cast<int>(items.size());
}

}  // namespace zoetrope::rig
