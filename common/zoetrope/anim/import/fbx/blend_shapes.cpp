// Blend shapes, of deformers.hpp.
#include <algorithm>
#include <cmath>

#include "zoetrope/anim/import/fbx/deformers.hpp"
#include "zoetrope/anim/import/fbx/geometry.hpp"
#include "zoetrope/anim/import/fbx/resample.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim::fbx {

BlendChannel::BlendChannel(const Object& object, int first_weight)
    : object_(&object), first_weight_(first_weight), stops_({{0, nullptr}}) {
  const std::vector<const Object*> shapes = object.children("Geometry", "Shape");
  const std::vector<double> percents = object.record["FullWeights"].array<double>();
  const bool stated = percents.size() == shapes.size() && (shapes.size() != 1 || percents[0] != 0);
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const double even = 100.0 * static_cast<double>(i + 1) / static_cast<double>(shapes.size());
    stops_.push_back({stated && std::isfinite(percents[i]) ? percents[i] : even, shapes[i]});
  }
  std::stable_sort(stops_.begin(), stops_.end(),
                   [](const Stop& a, const Stop& b) { return a.percent < b.percent; });
  for (std::size_t stop = 0; stop < stops_.size(); ++stop) {
    if (stops_[stop].shape != nullptr) shapes_.push_back(stop);
  }
}

double BlendChannel::rest_percent() const {
  return object_->property("DeformPercent").number_or(object_->record["DeformPercent"].number_or(0));
}

/// The slider blends the two stops around it, and beyond the ends goes on as between the last two.
double BlendChannel::weight_of(std::size_t stop, double percent) const {
  const auto next = std::partition_point(stops_.begin() + 1, stops_.end() - 1,
                                         [&](const Stop& one) { return one.percent <= percent; });
  const double gap = next->percent - next[-1].percent;
  const double share = gap > 0 ? (percent - next[-1].percent) / gap : 1;
  return &stops_[stop] == &*next ? share : &stops_[stop] == &next[-1] ? 1 - share : 0;
}

void BlendChannel::add_rest_weights(std::vector<float>& weights) const {
  const double percent = rest_percent();
  for (const std::size_t stop : shapes_) weights.push_back(static_cast<float>(weight_of(stop, percent)));
}

void BlendChannel::read_shapes(const Tree& tree,
                               std::vector<std::pair<std::uint32_t, Morph>>& offsets) const {
  auto weight = static_cast<std::uint32_t>(first_weight_);
  for (const std::size_t stop : shapes_) {
    const Record shape = stops_[stop].shape->record;
    const std::vector<std::int32_t> indices = shape["Indexes"].array<std::int32_t>();
    const std::vector<glm::vec3> moves = read_points(tree, shape["Vertices"]);
    const std::vector<float> normals = shape["Normals"].array<float>();
    if (indices.size() != moves.size())
      throw tree.damaged("a blend shape has more points than offsets, or fewer");
    // Blender has no in-betweens, and uses FullWeights for the vertex group that limits a shape.
    std::vector<float> percents;
    if (shapes_.size() == 1 && indices.size() > 1) percents = object_->record["FullWeights"].array<float>();
    for (std::size_t i = 0; i < indices.size(); ++i) {
      const bool limited = percents.size() == indices.size() && percents[i] >= 0 && percents[i] < 100;
      Morph morph{weight, limited ? moves[i] * (percents[i] / 100) : moves[i]};
      if (3 * i + 2 < normals.size()) morph.normal = {normals[3 * i], normals[3 * i + 1], normals[3 * i + 2]};
      if (!(glm::length(morph.normal) < 1e3F)) morph.normal = {};
      if (morph.position != glm::vec3(0) || morph.normal != glm::vec3(0))
        offsets.emplace_back(indices[i], morph);
    }
    ++weight;
  }
}

void BlendChannel::add_channels(const Document& document, const Take& take, Clip& clip) const {
  const std::span<const Track> tracks = take.tracks(*object_, "DeformPercent");
  if (tracks.empty()) return;
  const double rest = rest_percent();
  const Animated percent(glm::dvec3(rest, 0, 0), tracks);
  if (!percent.is_keyed()) return;
  int weight = first_weight_;
  for (const std::size_t stop : shapes_) {
    Signal signal{
        .at = [&](double time_s) { return glm::dvec4(weight_of(stop, percent.at(time_s).x), 0, 0, 0); },
        .rest = {weight_of(stop, rest), 0, 0, 0},
        .size = 1,
        .has_corners = shapes_.size() > 1};
    percent.add_curves(signal.curves);
    clip.channels.push_back(resample(document, signal, take.span(), {Channel::Path::weights, weight++, 1}));
  }
}

std::vector<BlendChannel> read_blend_channels(const Object& geometry, Model& model) {
  std::vector<BlendChannel> channels;
  for (const Object* deformer : geometry.children("Deformer", "BlendShape")) {
    for (const Object* channel : deformer->children("Deformer", "BlendShapeChannel")) {
      channels.emplace_back(*channel, static_cast<int>(model.rest_weights.size()))
          .add_rest_weights(model.rest_weights);
      io::limits::model_joints.check(
          std::max(model.joints.size() + model.rest_weights.size(), channels.size()), model.name);
    }
  }
  return channels;
}

PerVertex<Morph> read_morphs(const Tree& tree, std::span<const BlendChannel> channels, std::size_t points) {
  std::vector<std::pair<std::uint32_t, Morph>> offsets;
  for (const BlendChannel& channel : channels) channel.read_shapes(tree, offsets);
  std::erase_if(offsets, [&](const auto& offset) { return offset.first >= points; });
  return by_point(offsets, points);
}

}  // namespace zoetrope::anim::fbx
