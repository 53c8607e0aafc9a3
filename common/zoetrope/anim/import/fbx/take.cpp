#include "zoetrope/anim/import/fbx/take.hpp"

#include <algorithm>
#include <cmath>

#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim::fbx {
namespace {

/// A curve node calls its numbers "d|X", "d|Y" and "d|Z", or its only one after the property.
int component_of(std::string_view name) { return name == "d|Y" ? 1 : name == "d|Z" ? 2 : 0; }

/// A power that keeps the sign, since a scale may be negative.
glm::dvec3 signed_power(glm::dvec3 base, double exponent) {
  return exponent <= 0 ? glm::dvec3(1) : glm::sign(base) * glm::pow(glm::abs(base), glm::dvec3(exponent));
}

}  // namespace

Animated::Animated(glm::dvec3 rest, std::span<const Track> tracks, Kind kind, RotationOrder order)
    : rest_(rest), kind_(kind), order_(order) {
  for (const Track& track : tracks) {
    const bool adds = track.layer->mode == Layer::Mode::additive;
    const double neutral = kind == Kind::scale && track.layer->multiplies_scale ? 1 : 0;
    Input& input = inputs_.emplace_back(Input{track, adds ? glm::dvec3(neutral) : rest});
    for (const Record property : track.curve_node->record["Properties70"]) {
      double& constant = input.constants[component_of(property.text())];
      if (property.text().starts_with("d|")) constant = Property(property).number_or(constant);
    }
  }
}

glm::dvec3 Animated::combined(glm::dvec3 below, glm::dvec3 value, const Layer& layer, double weight) const {
  const bool adds = layer.mode == Layer::Mode::additive;
  if (kind_ == Kind::rotation && layer.rotates_as_whole) {
    const glm::dquat from = from_euler(below, order_);
    const glm::dquat to = from_euler(value, order_);
    return to_euler(adds ? from * glm::slerp(no_rotation, to, weight) : glm::slerp(from, to, weight), order_);
  }
  if (kind_ == Kind::scale && layer.multiplies_scale)
    return (adds ? below : signed_power(below, 1 - weight)) * signed_power(value, weight);
  return adds ? below + value * weight : glm::mix(below, value, weight);
}

glm::dvec3 Animated::at(double time_s) const {
  glm::dvec3 result = rest_;
  for (const auto& [track, constants] : inputs_) {
    glm::dvec3 value = constants;
    for (int i = 0; i < 3; ++i) {
      if (track.curves[i] != nullptr) value[i] = track.curves[i]->at(time_s);
    }
    const Layer& layer = *track.layer;
    if (layer.mode == Layer::Mode::replace) {
      result = value;
    } else {
      const double percent =
          layer.weight_curve != nullptr ? layer.weight_curve->at(time_s) : layer.weight_percent;
      result = combined(result, value, layer, std::clamp(percent / 100, 0.0, 1.0));
    }
  }
  return result;
}

bool Animated::is_keyed() const {
  const auto has_curve = [](const Input& input) {
    return input.track.curves != decltype(Track::curves){} || input.track.layer->weight_curve != nullptr;
  };
  // Some exporters round a curve node's constants to floats.
  return std::any_of(inputs_.begin(), inputs_.end(), has_curve) ||
         glm::distance(at(0), rest_) > 1e-6 * std::max(glm::length(rest_), 1.0);
}

void Animated::add_curves(std::vector<const Curve*>& curves) const {
  for (const auto& [track, constants] : inputs_) {
    for (const Curve* curve :
         {track.curves[0], track.curves[1], track.curves[2], track.layer->weight_curve}) {
      if (curve != nullptr && curve->varies()) curves.push_back(curve);
    }
  }
}

Take::Take(const Document& document, const Object& stack) : document_(document) {
  const std::vector<const Object*> layers = stack.children("AnimationLayer");
  io::limits::fbx_layers.check(layers.size(), document.path());
  const auto is_solo = [](const Object* layer) { return layer->property("Solo").integer_or(0) != 0; };
  const bool has_solo = std::any_of(layers.begin(), layers.end(), is_solo);
  for (const Object* layer : layers) {
    const bool is_base = layer == layers[0];
    if (layer->property("Mute").integer_or(0) == 0 && (!has_solo || is_base || is_solo(layer)))
      add_layer(*layer, is_base);
  }
  span_ = span_of(stack);
}

Track Take::track_of(const Object& curve_node, const Layer& layer) {
  Track track{&layer, &curve_node};
  document_.tree().count_numbers(curve_node.sources.size() + curve_node.destinations.size());
  for (const auto& [source, component] : curve_node.sources) {
    if (source->kind != "AnimationCurve") continue;
    const Curve& curve = curves_.try_emplace(source, document_, source->record).first->second;
    if (curve.has_keys()) track.curves[component_of(component)] = &curve;
  }
  return track;
}

void Take::add_layer(const Object& object, bool is_base) {
  const std::int64_t mode = object.property("BlendMode").integer_or(0);
  Layer& layer = layers_.emplace_back(
      Layer{.mode = is_base || mode == 1 ? Layer::Mode::replace
                    : mode == 2          ? Layer::Mode::blend
                                         : Layer::Mode::additive,
            .rotates_as_whole = object.property("RotationAccumulationMode").integer_or(0) == 0,
            .multiplies_scale = object.property("ScaleAccumulationMode").integer_or(0) == 0,
            .weight_percent = object.property("Weight").number_or(100)});
  for (const auto& [source, property] : object.sources) {
    if (source->kind != "AnimationCurveNode" || !property.empty()) continue;
    const Track track = track_of(*source, layer);
    for (const auto& [target, name] : source->destinations) {
      if (target == &object && name == "Weight") {
        if (layer.mode != Layer::Mode::replace) layer.weight_curve = track.curves[0];
      } else if (!name.empty()) {
        std::vector<Track>& tracks = tracks_[{target, name}];
        if (tracks.empty() || tracks.back().layer != &layer) tracks.push_back(track);
      }
    }
  }
}

TimeSpan Take::span_of(const Object& stack) const {
  const auto span = [&](std::int64_t from, std::int64_t to) {
    return TimeSpan{document_.seconds(from), document_.seconds(to)};
  };
  for (const std::string kind : {"Local", "Reference"}) {
    const TimeSpan stated =
        span(stack.property(kind + "Start").integer_or(0), stack.property(kind + "Stop").integer_or(0));
    if (stated.to_s > stated.from_s) return stated;
  }
  const std::string name = document_.name_of(stack);
  for (const Record take : document_.tree().root()["Takes"]) {
    const TimeSpan stated = span(take["LocalTime"].integer_or(0), take["LocalTime"].integer_or(0, 1));
    if (take.text() == name && stated.to_s > stated.from_s) return stated;
  }
  std::vector<std::int64_t> ends;
  for (const auto& [object, curve] : curves_) {
    const std::vector<std::int64_t> ticks = object->record["KeyTime"].array<std::int64_t>();
    if (!ticks.empty()) ends.insert(ends.end(), {ticks.front(), ticks.back()});
  }
  const auto [first, last] = std::minmax_element(ends.begin(), ends.end());
  return ends.empty() ? TimeSpan() : span(*first, *last);
}

std::span<const Track> Take::tracks(const Object& object, std::string_view property) const {
  const auto found = tracks_.find({&object, property});
  return found != tracks_.end() ? std::span<const Track>(found->second) : std::span<const Track>();
}

}  // namespace zoetrope::anim::fbx
