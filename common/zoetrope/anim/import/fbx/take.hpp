// A take, or animation stack: layers of curves that add to or override the objects' properties.
#pragma once

#include <array>
#include <deque>
#include <map>

#include "zoetrope/anim/import/fbx/curve.hpp"
#include "zoetrope/anim/import/fbx/euler.hpp"

namespace zoetrope::anim::fbx {

struct Layer;

/// One property in one layer: a curve, or else a constant, for each of up to three numbers.
struct Track {
  const Layer* layer = nullptr;
  const Object* curve_node = nullptr;
  std::array<const Curve*, 3> curves{};
};

/// One property through all the layers of a take.
class Animated {
 public:
  /// A rotation and a scale combine across layers in their own ways.
  enum class Kind { plain, rotation, scale };

  Animated() = default;
  Animated(glm::dvec3 rest, std::span<const Track> tracks, Kind kind = Kind::plain,
           RotationOrder order = xyz_order);

  glm::dvec3 at(double time_s) const;

  bool has_tracks() const { return !inputs_.empty(); }

  /// Whether the take has keys for it or gives it another value.
  bool is_keyed() const;

  /// Those that vary, among its own and those of its layers' weights.
  void add_curves(std::vector<const Curve*>& curves) const;

 private:
  struct Input {
    Track track;
    glm::dvec3 constants;
  };

  glm::dvec3 combined(glm::dvec3 below, glm::dvec3 value, const Layer& layer, double weight) const;

  glm::dvec3 rest_{0};
  std::vector<Input> inputs_;
  Kind kind_ = Kind::plain;
  RotationOrder order_ = xyz_order;
};

struct Layer {
  enum class Mode { additive, replace, blend };

  Mode mode = Mode::replace;
  bool rotates_as_whole = true;  ///< Or else angle by angle.
  bool multiplies_scale = true;  ///< Or else adds it.
  double weight_percent = 100;
  const Curve* weight_curve = nullptr;
};

class Take {
 public:
  using Target = std::pair<const Object*, std::string_view>;

  /// Throws io::Error.
  Take(const Document& document, const Object& stack);
  Take(const Take&) = delete;
  Take& operator=(const Take&) = delete;

  /// What the file states, or else from its first key to its last.
  TimeSpan span() const { return span_; }

  const std::map<Target, std::vector<Track>>& all_tracks() const { return tracks_; }
  std::span<const Track> tracks(const Object& object, std::string_view property) const;

 private:
  Track track_of(const Object& curve_node, const Layer& layer);
  void add_layer(const Object& object, bool is_base);
  TimeSpan span_of(const Object& stack) const;

  const Document& document_;
  std::map<const Object*, Curve> curves_;
  std::deque<Layer> layers_;
  std::map<Target, std::vector<Track>> tracks_;
  TimeSpan span_;
};

}  // namespace zoetrope::anim::fbx
