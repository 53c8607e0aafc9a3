// The parallax demo's options and its export.
#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "zoetrope/io/limits.hpp"

#include "demo.hpp"
#include "png_export.hpp"

namespace zoetrope::parallax {
namespace {

/// A --name X,Y option.
template <class Print>
app::Option& declare_pair(app::Options& options, const char* spec, const char* help, double most,
                          std::optional<glm::dvec2>& value, Print current) {
  const auto parse = [&value, most](const std::string& text) {
    const std::vector<double> numbers = app::Options::parse_numbers(text, 2);
    if (std::max(std::abs(numbers[0]), std::abs(numbers[1])) > most) {
      throw app::UsageError(fmt::format("expected numbers from {} to {}", -most, most));
    }
    value = glm::dvec2(numbers[0], numbers[1]);
  };
  return options
      .custom(spec, help, parse, [current] { return fmt::format("{:.3f},{:.3f}", current().x, current().y); })
      .held_in(value)
      .of_input()
      .always_linked();
}

}  // namespace

void ParallaxDemo::declare_options(app::Options& options) {
  options.choice("--scene meadow|islands", built_in_, {"meadow", "islands"}, "The built-in scene");
  options.text("--map NAME", asked_.map, "Which map of a folder or a zip to show, by its name or path")
      .of_input()
      .linked_if([this] { return maps_.paths.size() > 1; });
  options
      .text("--level NAME", asked_.level, "Show one map of a world, or one level or world of an LDtk project")
      .of_input();
  declare_pair(options, "--camera X,Y", "The centre of the view, in the map's pixels", 1e12, asked_.centre,
               [this] { return camera_.centre(); });
  declare_pair(options, "--scroll X,Y", "Auto-scroll, in the map's pixels a second", 1e6, asked_.drift,
               [this] { return camera_.drift(); });
  const auto parse_zoom = [this](const std::string& text) {
    asked_.zoom = app::Options::parse_numbers(text, 1)[0];
    if (asked_.zoom <= 0 || asked_.zoom > tiles::most_zoom) {
      throw app::UsageError(fmt::format("expected a number above 0 and up to {}", tiles::most_zoom));
    }
  };
  options
      .custom("--zoom Z", "Device pixels to a pixel of art", parse_zoom,
              [this] { return fmt::format("{:.6g}", camera_.zoom()); })
      .held_in(asked_.zoom)
      .of_input();
  options.flag("--smooth", smooth_, "Sub-pixel scrolling and filtered zoom, in tuned")
      .shown_as(
          {"Smooth", "Scrolls by fractions of a pixel and filters the zoom, with no seams between tiles."});
  options.flag("--no-snap", snap_, "Do not round layers to whole device pixels");
  options.flag("--xray", xray_, "Pull back to show the tiles that are held").of_input();
  options.number("--apart SHARE", apart_, 0, 1, "Pull the layers apart").shown_as({"Pull apart"}).of_input();
  options.flag("--show-position", shows_position_, "Write the camera's position over the scene")
      .shown_as({"Position over the scene"});
  options.flag("--shapes", shapes_, "Outline a map's objects and collision shapes")
      .shown_as({"Show shapes and objects"});
  options.flag("--no-mipmaps", mipmaps_, "Below zoom 0.5, skip texels instead of averaging them")
      .shown_as({"Filter when zoomed out"});
  options.flag("--overdraw", overdraw_, "Show how often each pixel is shaded");
  options.flag("--no-skipping", skip_hidden_, "tuned: also draw what opaque tiles hide")
      .shown_as({"Skip what is hidden"});
  declare_layer_options(options);
  named_layers_.declare(options);
  options.output("--export-map OUT.png", "Draw the whole map, with parallax off",
                 {.write = [this](const std::string& path) {
                   export_map(shell_.clock().time_s,
                              [path](const io::Bytes& png) { io::write_file(path, png); });
                 }});
}

/// Layers are counted from 0 at the back.
void ParallaxDemo::declare_layer_options(app::Options& options) {
  options
      .number("--xray-layer N", asked_.xray_layer, 0, io::limits::map_layers.most - 1,
              "The layer that --xray shows")
      .of_input()
      .printed_as([this] { return std::to_string(xray_layer_); })
      .always_linked()
      .linked_if([this] { return xray_; });

  const auto parse = [this](const std::string& text) {
    for (const std::string& item : app::Options::parse_list(text)) {
      const bool is_shifted = std::count(item.begin(), item.end(), ':') > 3;
      const std::vector<double> numbers =
          app::Options::parse_numbers(is_shifted ? item : item + ":0:0", 6, ':');
      if (numbers[0] < 0 || numbers[0] >= io::limits::map_layers.most ||
          std::max(std::abs(numbers[2]), std::abs(numbers[3])) > 1e6 ||
          std::max(std::abs(numbers[4]), std::abs(numbers[5])) > 1e13)
        throw app::UsageError("expected a layer's number, 0 or 1, speeds within 1e6 and a shift within 1e13");
      asked_.layers[static_cast<std::size_t>(numbers[0])] = {
          numbers[1] != 0, {numbers[2], numbers[3]}, {numbers[4], numbers[5]}};
    }
  };
  const auto print = [this] {
    std::string text;
    for (std::size_t index = 0; world_ && index < own_layers_.size(); ++index) {
      const tiles::Layer& layer = world_->map->scene.layers[index];
      if (layer.visible == own_layers_[index].visible && layer.speed == own_layers_[index].speed) continue;
      text += fmt::format("{}{}:{:d}:{}:{}", text.empty() ? "" : ",", index, layer.visible, layer.speed.x,
                          layer.speed.y);
      if (const glm::dvec2 shift = layer_shifts_[index]; shift != glm::dvec2(0))
        text += fmt::format(":{:.3f}:{:.3f}", shift.x, shift.y);
    }
    return text;
  };
  options
      .custom("--layers N:SHOWN:X:Y[:DX:DY],...",
              "Show (1) or hide (0) these layers, set their speeds, and shift them", parse, print)
      .held_in(asked_.layers)
      .of_input();
}

void ParallaxDemo::export_map(double seconds, const std::function<void(io::Bytes)>& done) {
  if (!world_->bounds) throw app::UsageError("--export-map needs a map: the built-in scenes are endless");
  // A page has 2 GiB, and holds the file twice over at the end.
  constexpr std::uint64_t most_bytes = sizeof(void*) < 8 ? 500'000'000 : 2'000'000'000;
  const auto draw = [this, seconds](const tiles::Box& area_px) {
    if (!exporter_ && world_->maps)
      exporter_.emplace(shell_.device(), *world_->maps, method(), seconds, &map_warnings_);
    if (!exporter_) exporter_.emplace(shell_.device(), world_->map->scene, method(), seconds);
    io::Image part = exporter_->draw(area_px);
    shell_.warn(std::exchange(map_warnings_, {}));
    return part;
  };
  exporter_.reset();
  shell_.start_job("Exporting the map",
                   std::make_unique<tiles::PngExport>(map_path_, *world_->bounds, most_bytes, draw),
                   [done](tiles::PngExport& png) { done(png.result()); });
}

}  // namespace zoetrope::parallax
