#include "zoetrope/app/tour/tour.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "zoetrope/io/text/text.hpp"

namespace zoetrope::app {
namespace {

/// The names and values in "--mode classic --paused".
Options::Changes options_in(std::string_view words) {
  Options::Changes options;
  while (!words.empty()) {
    const std::string_view word = words.substr(0, words.find(' '));
    words.remove_prefix(std::min(word.size() + 1, words.size()));
    if (word.starts_with("--")) {
      options.emplace_back(word, "");
    } else if (!word.empty() && !options.empty()) {
      options.back().second = word;
    }
  }
  return options;
}

std::string filled_in(std::string pattern, std::string_view value) {
  return pattern.replace(pattern.find("{}"), 2, value);
}

}  // namespace

const char* Tour::action_label() const {
  switch (step().action) {
    case TourStep::Action::compare: return "Compare the modes";
    case TourStep::Action::open: return "Try your own file…";
    default: return "";
  }
}

void Tour::go(int index) {
  index_ = std::clamp(index, 0, size() - 1);
  choice_ = 0;
  if (step().slider) slide(step().slider->along_of(step().slider->start));
  change_ = Change::step;
}

void Tour::choose(int choice) {
  if (step().choices.empty()) return;
  choice_ = std::clamp(choice, 0, static_cast<int>(step().choices.size()) - 1);
  change_ = std::max(change_, Change::control);
}

void Tour::slide(double along) {
  if (!step().slider) return;
  const TourStep::Slider& slider = *step().slider;
  along_ = std::clamp(along, 0.0, 1.0);
  const double value = slider.value_at(along_);
  caption_ = filled_in(slider.caption, value >= 1000 ? io::format_count(std::llround(value)).c_str()
                                                     : fmt::format("{:.{}f}", value, slider.decimals));
  change_ = std::max(change_, Change::control);
}

std::string Tour::control_options() const {
  if (!step().slider) return step().choices.empty() ? "" : step().choices[choice_].options;
  const TourStep::Slider& slider = *step().slider;
  return filled_in(slider.options, fmt::format("{:.{}f}", slider.value_at(along_), slider.decimals));
}

Tour::Change Tour::set_options(Options& options) {
  const Change change = std::exchange(change_, Change::nothing);
  if (change == Change::nothing) return change;
  const auto give = [&](std::string_view words) {
    for (const auto& [name, value] : options_in(words)) options.give(name, value);
  };
  if (change == Change::step) {
    options.reset_all();
    give(step().options);
  }
  for (const TourStep::Choice& choice : step().choices) {
    for (const auto& option : options_in(choice.options)) options.reset(option.first);
  }
  give(control_options());
  return change;
}

}  // namespace zoetrope::app
