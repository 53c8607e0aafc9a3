#include "zoetrope/app/tour/steps.hpp"

#include <algorithm>
#include <cmath>

#include "zoetrope/io/text/json.hpp"

namespace zoetrope::app {
namespace {

std::string_view contents_of(std::span<const io::EmbeddedFile> files, std::string_view path) {
  for (const io::EmbeddedFile& file : files) {
    if (file.path == path) return file.contents;
  }
  throw io::Error(path, "is not part of this program");
}

/// The lines from the one that holds `from` to the next that holds `to`, without the first one's indentation.
std::string excerpt_of(std::string_view text, const io::JsonField& place) {
  const std::size_t from = text.find(place["from"].text());
  const std::size_t to = text.find(place["to"].text(), from);
  if (to == std::string_view::npos) place.fail("the file has no such lines");
  const std::size_t start = text.rfind('\n', from) + 1;
  text = text.substr(start, text.find('\n', to) - start);

  const std::size_t indentation = text.find_first_not_of(' ');
  std::string lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    lines += line.substr(std::min(indentation, line.find_first_not_of(' ')));
    text.remove_prefix(line.size());
  }
  return lines;
}

TourStep::Slider read_slider(const io::JsonField& field) {
  return {.label = field["label"].text(),
          .options = field["options"].text(),
          .caption = field["caption"].text_or("{}"),
          .least = field["least"].number(),
          .most = field["most"].number(),
          .start = field["start"].number(),
          .decimals = field["decimals"].integer_or(0),
          .logarithmic = field["logarithmic"].boolean_or(false)};
}

}  // namespace

double TourStep::Slider::value_at(double along) const {
  return logarithmic ? least * std::pow(most / least, along) : least + (most - least) * along;
}

double TourStep::Slider::along_of(double value) const {
  return logarithmic ? std::log(value / least) / std::log(most / least) : (value - least) / (most - least);
}

std::vector<TourStep> read_tour(std::span<const io::EmbeddedFile> assets,
                                std::span<const io::EmbeddedFile> shaders) {
  constexpr std::string_view name = "tour.json";
  const io::Json document = io::parse_json(io::bytes_of(contents_of(assets, name)), name);
  const io::JsonField root(document, name);
  std::vector<TourStep> steps;
  for (const io::JsonField& field : root["steps"].items()) {
    TourStep& step = steps.emplace_back();
    step.title = field["title"].text();
    step.text = field["text"].text();
    step.options = root["options"].text_or("") + " " + field["options"].text_or("");
    step.costs = field["costs"].text_or("");
    for (const std::string& label : field["choices"].keys())
      step.choices.push_back({label, field["choices"][label].text()});
    if (field["slider"].exists()) step.slider = read_slider(field["slider"]);
    const std::string action = field["action"].text_or("");
    if (action == "compare") step.action = TourStep::Action::compare;
    if (action == "open") step.action = TourStep::Action::open;
    if (const io::JsonField shader = field["shader"]; shader.exists()) {
      step.shader_file = shader["file"].text();
      step.shader_lines = excerpt_of(contents_of(shaders, step.shader_file), shader);
    }
  }
  return steps;
}

}  // namespace zoetrope::app
