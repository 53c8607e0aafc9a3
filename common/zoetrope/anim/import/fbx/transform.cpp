// A node's transform is T Roffset Rpivot Rpre R Rpost^-1 Rpivot^-1 Soffset Spivot S Spivot^-1, which always
// comes to one translation, one rotation and one scale.
#include "zoetrope/anim/import/fbx/transform.hpp"

#include <algorithm>

#include <glm/gtc/matrix_transform.hpp>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/anim/import/fbx/resample.hpp"

namespace zoetrope::anim::fbx {
namespace {

namespace term {
enum {
  translation,
  rotation_offset,
  rotation_pivot,
  scaling_offset,
  scaling_pivot,
  pre,
  rotation,
  post,
  scaling
};
}  // namespace term

constexpr std::array<std::string_view, 9> term_names = {"Lcl Translation", "RotationOffset", "RotationPivot",
                                                        "ScalingOffset",   "ScalingPivot",   "PreRotation",
                                                        "Lcl Rotation",    "PostRotation",   "Lcl Scaling"};

double angle_between(glm::dquat a, glm::dquat b) {
  return 2 * std::acos(std::min(std::abs(glm::dot(a, b)), 1.0));
}

class Motion {
 public:
  /// With no take, the node at rest.
  Motion(const Object& model, const Take* take) {
    const bool rotation_active = model.property("RotationActive").integer_or(1) != 0 &&
                                 model.property("RotationSpaceForLimitOnly").integer_or(0) == 0;
    if (rotation_active) order_ = rotation_order(model.property("RotationOrder").integer_or(0));
    for (int i = 0; i < std::ssize(terms_); ++i) {
      if (!rotation_active && (i == term::pre || i == term::post)) continue;
      using Kind = Animated::Kind;
      terms_[i] = {model.property(term_names[i]).vector_or(glm::dvec3(i == term::scaling ? 1 : 0)),
                   take != nullptr ? take->tracks(model, term_names[i]) : std::span<const Track>(),
                   i == term::rotation  ? Kind::rotation
                   : i == term::scaling ? Kind::scale
                                        : Kind::plain,
                   order_};
    }
    pre_ = from_euler(terms_[term::pre].at(0));
    post_ = from_euler(terms_[term::post].at(0));
    for (const int i : {term::rotation_pivot, term::scaling_offset, term::scaling_pivot}) {
      reach_ += glm::length(terms_[i].at(0));
      has_pivots_ = has_pivots_ || reach_ > 0 || terms_[i].is_keyed();
    }
  }

  const Animated& operator[](int i) const { return terms_[i]; }
  bool has_pivots() const { return has_pivots_; }
  double reach() const { return reach_; }

  glm::dvec3 scale(double time_s) const { return terms_[term::scaling].at(time_s); }

  glm::dquat rotation(double time_s) const {
    const auto fixed_or_keyed = [&](glm::dquat fixed, int i) {
      return terms_[i].has_tracks() ? from_euler(terms_[i].at(time_s)) : fixed;
    };
    return fixed_or_keyed(pre_, term::pre) * own_rotation(time_s) *
           glm::conjugate(fixed_or_keyed(post_, term::post));
  }

  glm::dvec3 translation(double time_s) const {
    const auto at = [&](int i) { return terms_[i].at(time_s); };
    const glm::dvec3 origin = at(term::translation) + at(term::rotation_offset);
    if (!has_pivots_) return origin;
    const glm::dvec3 scaled = at(term::scaling_offset) + at(term::scaling_pivot) * (1.0 - scale(time_s));
    return origin + at(term::rotation_pivot) + rotation(time_s) * (scaled - at(term::rotation_pivot));
  }

  /// Where a rotation is keyed on every frame, its angles may wrap from 359 to 0 or flip at a gimbal lock.
  /// The curves then swing far out between two poses that are close, which nobody saw in the editor, and the
  /// node takes the short way instead. `always` is for a node that asks for quaternion interpolation.
  void find_short_cuts(TimeSpan span, double frame_s, bool always) {
    constexpr double slowest_frame_s = 1.0 / 12;
    constexpr double harmless_degrees = 5;
    const Animated& angles = terms_[term::rotation];
    std::vector<const Curve*> curves;
    angles.add_curves(curves);
    const auto leaps = [&](const Curve* curve) { return always || curve->largest_step() > 45; };
    if (std::none_of(curves.begin(), curves.end(), leaps)) return;
    const std::vector<Piece> pieces = pieces_of(curves, span);
    const auto is_frame = [&](std::size_t i) {
      return i < pieces.size() &&
             pieces[i].to_s - pieces[i].from_s < 1.01 * std::max(frame_s, slowest_frame_s);
    };
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      if (!always && !(is_frame(i) && (is_frame(i - 1) || is_frame(i + 1)))) continue;
      const glm::dvec3 first = angles.at(pieces[i].inside(0));
      const glm::dvec3 middle = angles.at(pieces[i].inside(0.5));
      const glm::dvec3 last = angles.at(pieces[i].inside(1));
      if (!always && glm::distance(first, middle) + glm::distance(middle, last) < 2 * harmless_degrees)
        continue;
      const ShortCut cut{pieces[i], from_euler(first, order_), from_euler(last, order_)};
      const double detour = angle_between(from_euler(middle, order_), glm::slerp(cut.from, cut.to, 0.5));
      if (always || detour > glm::radians(harmless_degrees) + angle_between(cut.from, cut.to) / 2)
        short_cuts_.push_back(cut);
    }
  }

 private:
  struct ShortCut {
    TimeSpan span;
    glm::dquat from;
    glm::dquat to;
  };

  glm::dquat own_rotation(double time_s) const {
    const auto cut = std::partition_point(short_cuts_.begin(), short_cuts_.end(),
                                          [&](const ShortCut& one) { return one.span.to_s < time_s; });
    if (cut == short_cuts_.end() || time_s < cut->span.from_s)
      return from_euler(terms_[term::rotation].at(time_s), order_);
    return glm::slerp(cut->from, cut->to, (time_s - cut->span.from_s) / (cut->span.to_s - cut->span.from_s));
  }

  std::array<Animated, term_names.size()> terms_;
  RotationOrder order_ = xyz_order;
  glm::dquat pre_{};
  glm::dquat post_{};
  bool has_pivots_ = false;
  double reach_ = 0;  ///< How far its pivots can move its origin.
  std::vector<ShortCut> short_cuts_;
};

}  // namespace

Transform rest_transform(const Object& model) {
  const Motion motion(model, nullptr);
  return {motion.translation(0), glm::quat(motion.rotation(0)), motion.scale(0)};
}

glm::dmat4 geometric_transform(const Object& model) {
  const auto property = [&](const char* name, double fallback) {
    return model.property(name).vector_or(glm::dvec3(fallback));
  };
  return glm::scale(glm::translate(glm::dmat4(1), property("GeometricTranslation", 0)) *
                        glm::mat4_cast(from_euler(property("GeometricRotation", 0))),
                    property("GeometricScaling", 1));
}

Node::Inherit inherit_mode(const Object& model) {
  switch (model.property("InheritType").integer_or(1)) {
    case 0: return Node::Inherit::scale_by_axis;
    case 2: return Node::Inherit::no_parent_scale;
    default: return Node::Inherit::all;
  }
}

bool add_transform_channels(const Document& document, const Take& take, const Object& model,
                            const Transform& rest, int node, Clip& clip) {
  const auto has_tracks = [&](std::string_view name) { return !take.tracks(model, name).empty(); };
  if (std::none_of(term_names.begin(), term_names.end(), has_tracks)) return false;
  Motion motion(model, &take);
  motion.find_short_cuts(take.span(), document.frame_s(),
                         model.property("QuaternionInterpolate").integer_or(0) != 0);

  bool any_keyed = false;
  const auto add = [&](Channel channel, Signal signal, int first_term, int last_term) {
    bool keyed = false;
    for (int i = first_term; i <= last_term; ++i) {
      keyed = keyed || motion[i].is_keyed();
      motion[i].add_curves(signal.curves);
    }
    any_keyed = any_keyed || keyed;
    // Exporters drop the curves of a joint that holds one rotation, which another model still needs.
    if (keyed || (channel.path == Channel::Path::rotation && motion[term::rotation].has_tracks()))
      clip.channels.push_back(resample(document, signal, take.span(), std::move(channel)));
  };
  add({Channel::Path::translation, node},
      {.at = [&](double time_s) { return glm::dvec4(motion.translation(time_s), 0); },
       .rest = {rest.translation, 0},
       .size = motion.reach() + 0.01 / document.metres_in_unit()},
      term::translation, motion.has_pivots() ? term::scaling : term::rotation_offset);
  add({Channel::Path::rotation, node, 4},
      {.at = [&](double time_s) { return xyzw(motion.rotation(time_s)); },
       .rest = xyzw(rest.rotation),
       .size = 1},
      term::pre, term::post);
  add({Channel::Path::scale, node},
      {.at = [&](double time_s) { return glm::dvec4(motion.scale(time_s), 0); },
       .rest = {rest.scale, 0},
       .size = 1e-3},
      term::scaling, term::scaling);
  return any_keyed;
}

}  // namespace zoetrope::anim::fbx
