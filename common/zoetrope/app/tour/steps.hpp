// The steps of a demo's tour, as its tour.json has them. docs/architecture.md describes that file.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "zoetrope/io/bytes.hpp"

namespace zoetrope::app {

/// Each `options` is written as on a command line: "--mode classic --count 300".
struct TourStep {
  struct Choice {
    std::string label;
    std::string options;
  };

  /// The value takes the place of "{}" in `options` and in `caption`.
  struct Slider {
    std::string label;
    std::string options;
    std::string caption;
    double least = 0;
    double most = 1;
    double start = 0;
    int decimals = 0;
    bool logarithmic = false;

    /// `along` runs from 0 to 1.
    double value_at(double along) const;
    double along_of(double value) const;
  };

  enum class Action { none, compare, open };

  std::string title;
  std::string text;
  std::string options;
  std::string costs;  ///< A pattern for ui::summary_of, or empty.

  // A step has one of these three.
  std::vector<Choice> choices;
  std::optional<Slider> slider;
  Action action = Action::none;

  std::string shader_file;  ///< Empty if it shows no shader.
  std::string shader_lines;
};

/// Reads the tour.json among `assets`, and cuts its excerpts out of `shaders`. Throws io::Error.
std::vector<TourStep> read_tour(std::span<const io::EmbeddedFile> assets,
                                std::span<const io::EmbeddedFile> shaders);

}  // namespace zoetrope::app
