#include <algorithm>
#include <atomic>
#include <cmath>

#include <glm/geometric.hpp>

#include "zoetrope/grass/blades.hpp"

namespace zoetrope::grass {
namespace {

constexpr std::size_t fewest_marks = 1024;
constexpr std::size_t visits_in_bucket = 4;

/// A push leaves no mark within this share of its radius from one that is younger than `fresh_share` of the
/// recovery.
constexpr double near_share = 0.5;
constexpr double fresh_share = 1.0 / 16;

/// A hash of the square that a push is in. Squares are as wide as marks lie apart.
std::uint32_t square_of(const Pusher& pusher) {
  const double side_m = std::ldexp(2 * near_share, std::ilogb(pusher.radius_m));
  const auto whole = [&](double at_m) {
    return static_cast<std::uint64_t>(
        static_cast<std::int64_t>(std::clamp(at_m / side_m, -1e15, 1e15) + 2e15));
  };
  const std::uint64_t mixed = whole(pusher.position_m.x) * 0x9E3779B97F4A7C15U + whole(pusher.position_m.y);
  return static_cast<std::uint32_t>((mixed ^ mixed >> 29U) * 0xBF58476D1CE4E5B9U >> 32U);
}

std::uint64_t new_history() {
  static std::atomic<std::uint64_t> count = 0;
  return ++count;
}

}  // namespace

/// The square's own entry, or else the oldest of its bucket.
Trail::Visit& Trail::visit_for(std::uint32_t square) {
  Visit* const bucket = &visits_[square * visits_in_bucket & (visits_.size() - 1)];
  Visit* const own =
      std::find_if(bucket, bucket + visits_in_bucket, [&](const Visit& one) { return one.square == square; });
  if (own != bucket + visits_in_bucket) return *own;
  const auto age = [&](const Visit& one) { return static_cast<std::uint32_t>(end_) - one.mark; };
  return *std::max_element(bucket, own, [&](const Visit& a, const Visit& b) { return age(a) < age(b); });
}

void Trail::grow() {
  std::vector<Mark> larger(std::max(2 * marks_.size(), fewest_marks));
  for (std::uint64_t number = first_; number < end_; ++number)
    larger[number & (larger.size() - 1)] = mark(number);
  marks_ = std::move(larger);
  visits_.assign(std::clamp<std::size_t>(marks_.size(), fewest_marks, most_marks / 8), {});
  passing_.reserve(fewest_marks);
}

void Trail::push(const Pusher& pusher, double time_s) {
  if (!(pusher.radius_m > 0 && pusher.strength > 0) ||
      !std::isfinite(pusher.position_m.x + pusher.position_m.y + pusher.radius_m + time_s))
    return;
  if (marks_.empty()) {
    grow();
    history_ = new_history();
  }
  if (!passing_.empty() && passing_.back().time_s != time_s) passing_.clear();
  for (; end_ > first_ && mark(end_ - 1).time_s > time_s; --end_) history_ = new_history();
  while (first_ < end_ && mark(first_).time_s + recovery_s <= time_s) ++first_;

  const std::uint32_t square = square_of(pusher);
  const Visit last = visit_for(square);
  const std::uint32_t marks_ago = static_cast<std::uint32_t>(end_) - last.mark;
  if (last.square == square && marks_ago > 0 && marks_ago <= end_ - first_) {
    const Mark& old = mark(end_ - marks_ago);
    if (time_s - old.time_s < fresh_share * recovery_s && old.pusher.strength > pusher.strength - 0.05F &&
        glm::distance(old.pusher.position_m, pusher.position_m) + pusher.radius_m - old.pusher.radius_m <
            near_share * pusher.radius_m) {
      if (passing_.size() < most_marks) passing_.push_back({pusher, time_s});
      return;
    }
  }
  if (end_ - first_ == marks_.size()) marks_.size() < most_marks ? grow() : void(++first_);
  visit_for(square) = {square, static_cast<std::uint32_t>(end_)};
  marks_[end_++ & (marks_.size() - 1)] = {pusher, time_s};
}

void Trail::clear() {
  first_ = end_;
  passing_.clear();
  history_ = new_history();
}

int Trail::marks_at(double time_s) const {
  int count = 0;
  for (std::uint64_t number = first_; number < end_; ++number)
    count += int{mark(number).time_s <= time_s && time_s < mark(number).time_s + recovery_s};
  return count;
}

}  // namespace zoetrope::grass
