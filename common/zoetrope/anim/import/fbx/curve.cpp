#include "zoetrope/anim/import/fbx/curve.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>

#include "zoetrope/anim/import/fbx/tangents.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim::fbx {
namespace {

constexpr double plain_weight = 1.0 / 3;

double bezier(double a, double b, double c, double d, double u) {
  const double v = 1 - u;
  return v * v * (v * a + 3 * u * b) + u * u * (3 * v * c + u * d);
}

/// Where a segment with handles of these weights has used up `share` of its time.
double bezier_parameter(double out_weight, double in_weight, double share) {
  double low = 0;
  double high = 1;
  for (int halving = 0; halving < 40; ++halving) {
    const double middle = (low + high) / 2;
    (bezier(0, out_weight, 1 - in_weight, 1, middle) < share ? low : high) = middle;
  }
  return low;
}

/// Four words for each attribute. From FBX 7.2 on, a text file writes a float's bits as an integer.
std::vector<float> attribute_words(const Tree& tree, Record record) {
  if (!tree.is_text() || tree.version() < 7200) return record.array<float>();
  std::vector<float> words;
  for (const double number : record.array<double>()) {
    float& word = words.emplace_back(static_cast<float>(number));
    if (number != std::floor(number) || std::abs(number) > 0xFFFFFFFF) continue;
    const auto bits = static_cast<std::uint32_t>(static_cast<std::int64_t>(number));
    std::memcpy(&word, &bits, sizeof word);
  }
  return words;
}

}  // namespace

/// What a run of keys share.
struct Curve::Attribute {
  std::uint32_t flags = key_flag::linear;

  /// The slope out of the key, the slope into the next, and their two weights in 16 bits each. Automatic keys
  /// have a bias in place of a slope, and TCB keys their tension, continuity and bias.
  std::array<float, 3> data{};

  bool has(std::uint32_t flag) const { return (flags & flag) != 0; }

  double weight(std::uint32_t flag) const {
    if (!has(flag) || has(key_flag::tcb)) return plain_weight;
    std::uint32_t bits = 0;
    std::memcpy(&bits, &data[2], sizeof bits);
    return std::min((flag == key_flag::weighted_out ? bits & 0xFFFFU : bits >> 16U) / 10'000.0, 1.0);
  }
};

Curve::Extrapolation Curve::extrapolation_of(Record record) {
  const Record type = record["Type"];
  const double cycles = record["Repetition"].number_or(-1);
  return {type.text().empty() ? static_cast<char>(type.integer_or('C')) : type.text()[0],
          cycles >= 0 ? std::floor(cycles) : std::numeric_limits<double>::infinity()};
}

Curve::Curve(const Document& document, Record record) : tree_(document.tree()) {
  const std::vector<float> values = record["KeyValueFloat"].array<float>();
  if (values.empty()) return;
  const std::vector<std::int64_t> flags = record["KeyAttrFlags"].array<std::int64_t>();
  const std::vector<float> words = attribute_words(tree_, record["KeyAttrDataFloat"]);
  std::vector<Attribute> attributes(std::max<std::size_t>(flags.size(), 1));
  bool level = std::equal(values.begin() + 1, values.end(), values.begin());
  for (std::size_t i = 0; i < flags.size(); ++i) {
    Attribute& attribute = attributes[i] = {static_cast<std::uint32_t>(flags[i])};
    if (4 * i + 4 > words.size()) continue;
    std::copy_n(&words[4 * i], 3, attribute.data.begin());
    if (attribute.has(key_flag::cubic) && attribute.has(key_flag::velocity) && words[4 * i + 3] != 0)
      has_velocity_ = true;
    if (attribute.has(key_flag::cubic) && (attribute.data[0] != 0 || attribute.data[1] != 0)) level = false;
  }
  // Most curves of a baked take are constant, and their times need not be unpacked.
  if (level || values.size() == 1) {
    keys_ = {{.value = values[0]}};
    return;
  }

  const std::vector<std::int64_t> ticks = record["KeyTime"].array<std::int64_t>();
  const std::vector<std::int32_t> runs = record["KeyAttrRefCount"].array<std::int32_t>();
  if (ticks.size() != values.size()) throw tree_.damaged("a curve has more times than values, or fewer");
  if (!std::is_sorted(ticks.begin(), ticks.end())) throw tree_.damaged("a curve's keys are out of order");
  std::vector<const Attribute*> attribute_of_key;
  for (std::size_t i = 0; i < std::min(runs.size(), attributes.size()); ++i)
    attribute_of_key.resize(std::min(attribute_of_key.size() + std::max(runs[i], 0), values.size()),
                            &attributes[i]);
  attribute_of_key.resize(values.size(), &attributes.back());

  keys_.reserve(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) keys_.push_back({document.seconds(ticks[i]), values[i]});
  set_tangents(attribute_of_key);
  before_ = extrapolation_of(record["Pre-Extrapolation"]);
  after_ = extrapolation_of(record["Post-Extrapolation"]);
  jumps_ = jumps_ || before_.type == 'R' || after_.type == 'R';
}

void Curve::set_tangents(std::span<const Attribute* const> attributes) {
  const auto chord = [&](std::size_t first, std::uint32_t side) -> std::optional<Chord> {
    if (first >= keys_.size() - 1) return std::nullopt;
    const double length_s = keys_[first + 1].time_s - keys_[first].time_s;
    if (length_s <= 0) return std::nullopt;
    return Chord{length_s, (double{keys_[first + 1].value} - keys_[first].value) / length_s,
                 attributes[first]->weight(side)};
  };
  // A key's own rule decides the slopes on both of its sides, but the file stores the one that arrives with
  // the key before.
  const auto slope = [&](std::size_t at, bool arriving) {
    const Attribute& rule = *attributes[at];
    const double stored = arriving ? attributes[at - 1]->data[1] : rule.data[0];
    if (!rule.has(key_flag::cubic) || (rule.has(key_flag::user) && !rule.has(key_flag::tcb))) return stored;
    const Chords chords{chord(at - 1, key_flag::weighted_next_in), chord(at, key_flag::weighted_out)};
    if (rule.has(key_flag::tcb))
      return tcb_slope(chords, rule.data[0], arriving ? -rule.data[1] : rule.data[1], rule.data[2]);
    return automatic_slope(chords, rule.flags, arriving ? -stored : stored);
  };

  for (std::size_t at = 0; at + 1 < keys_.size(); ++at) {
    Key& key = keys_[at];
    const Attribute& rule = *attributes[at];
    const std::optional<Chord> onward = chord(at, key_flag::weighted_out);
    largest_step_ = std::max(largest_step_, std::abs(double{keys_[at + 1].value} - key.value));
    if (!onward || rule.has(key_flag::constant)) {
      key.way = rule.has(key_flag::hold_next) ? Key::Way::hold_next : Key::Way::hold;
      jumps_ = true;
    } else if (rule.has(key_flag::cubic)) {
      key.way = rule.has(key_flag::weighted_out | key_flag::weighted_next_in) ? Key::Way::weighted
                                                                              : Key::Way::cubic;
      is_polynomial_ = is_polynomial_ && key.way == Key::Way::cubic;
      key.out_slope = static_cast<float>(slope(at, false));
      key.next_in_slope = static_cast<float>(slope(at + 1, true));
      key.out_weight = static_cast<float>(rule.weight(key_flag::weighted_out));
      key.next_in_weight = static_cast<float>(rule.weight(key_flag::weighted_next_in));
    } else {
      key.out_slope = key.next_in_slope = static_cast<float>(onward->slope);
    }
  }
}

double Curve::between_keys(double time_s) const {
  if (!(time_s < keys_.back().time_s)) return keys_.back().value;
  if (time_s <= keys_[0].time_s) return keys_[0].value;
  if (time_s >= keys_[last_key_ + 1].time_s) ++last_key_;
  if (time_s < keys_[last_key_].time_s || time_s >= keys_[last_key_ + 1].time_s) {
    const auto is_later = [](double time, const Key& key) { return time < key.time_s; };
    last_key_ = std::upper_bound(keys_.begin(), keys_.end(), time_s, is_later) - keys_.begin() - 1;
  }
  const Key& key = keys_[last_key_];
  const Key& next = keys_[last_key_ + 1];
  if (key.way == Key::Way::hold) return key.value;
  if (key.way == Key::Way::hold_next) return next.value;

  const double length_s = next.time_s - key.time_s;
  const double share = (time_s - key.time_s) / length_s;
  if (key.way == Key::Way::linear) return key.value + (double{next.value} - key.value) * share;
  return bezier(
      key.value, key.value + length_s * key.out_weight * key.out_slope,
      next.value - length_s * key.next_in_weight * key.next_in_slope, next.value,
      key.way == Key::Way::cubic ? share : bezier_parameter(key.out_weight, key.next_in_weight, share));
}

double Curve::beyond_keys(double time_s) const {
  const bool early = time_s < keys_[0].time_s;
  const Extrapolation& rule = early ? before_ : after_;
  const Key& near = early ? keys_[0] : keys_.back();
  const Key& far = early ? keys_.back() : keys_[0];
  if (rule.type == 'K')
    return near.value +
           (time_s - near.time_s) * (early ? near.out_slope : keys_[keys_.size() - 2].next_in_slope);
  const double period_s = near.time_s - far.time_s;
  if ((rule.type != 'R' && rule.type != 'M' && rule.type != 'A') || period_s == 0 || rule.cycles == 0)
    return near.value;

  // The first cycle beyond the keys is number 1. After the last, the curve holds where that ended.
  const double beyond = std::min((time_s - near.time_s) / period_s, rule.cycles);
  const double cycle = std::ceil(beyond);
  const double share = beyond - (cycle - 1);
  const bool backward = rule.type == 'M' && std::fmod(cycle, 2) == 1;
  const double value =
      between_keys(backward ? near.time_s - share * period_s : far.time_s + share * period_s);
  return rule.type == 'A' ? value + cycle * (double{near.value} - far.value) : value;
}

double Curve::at(double time_s) const {
  if (!varies()) return keys_[0].value;
  return time_s < keys_[0].time_s || time_s > keys_.back().time_s ? beyond_keys(time_s)
                                                                  : between_keys(time_s);
}

void Curve::add_breaks(TimeSpan span, std::vector<double>& times_s) const {
  if (!varies()) return;
  const double first_s = keys_[0].time_s;
  const double period_s = keys_.back().time_s - first_s;
  const auto cycles = [&](const Extrapolation& rule) {
    return rule.type == 'C' || rule.type == 'K' ? 0 : rule.cycles;
  };
  const auto cycle_at = [&](double time_s) {
    return period_s > 0
               ? std::clamp(std::floor((time_s - first_s) / period_s), -cycles(before_), cycles(after_))
               : 0;
  };
  const double first_cycle = cycle_at(span.from_s);
  const auto count = static_cast<std::uint64_t>(std::min(cycle_at(span.to_s) - first_cycle + 1, 1e9));
  io::limits::fbx_keys.check(count * keys_.size(), tree_.path());
  tree_.count_numbers(count * keys_.size());
  for (std::uint64_t i = 0; i < count; ++i) {
    const double cycle = first_cycle + static_cast<double>(i);
    const bool backward = (cycle < 0 ? before_ : after_).type == 'M' && std::fmod(cycle, 2) != 0;
    for (const Key& key : keys_) {
      const double time_s =
          (backward ? first_s + keys_.back().time_s - key.time_s : key.time_s) + cycle * period_s;
      if (time_s > span.from_s && time_s < span.to_s) times_s.push_back(time_s);
    }
  }
}

}  // namespace zoetrope::anim::fbx
