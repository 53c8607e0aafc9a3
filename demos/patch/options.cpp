#include "options.hpp"

#include <cmath>

#include <fmt/format.h>

#include "zoetrope/io/limits.hpp"

namespace zoetrope::patch::demo {

void Settings::declare(app::Options& options) {
  static constexpr int most_frames = io::limits::animation_frames.most;
  const auto parse_grid = [this](const std::string& text) {
    const std::vector<double> counts = app::Options::parse_numbers(text, 2, 'x');
    for (const double count : counts) {
      if (count < 1 || count > most_frames || count != std::floor(count)) {
        throw app::UsageError(fmt::format("expected whole numbers from 1 to {}", most_frames));
      }
    }
    load.grid.columns = static_cast<int>(counts[0]);
    load.grid.rows = static_cast<int>(counts[1]);
  };
  options
      .custom("--grid COLUMNSxROWS", "Cut each still image into frames", parse_grid,
              [this] { return fmt::format("{}x{}", load.grid.columns, load.grid.rows); })
      .held_in(load.grid)
      .of_input();
  options
      .number("--grid-gap PIXELS", load.grid.gap, -1, 4096,
              "Between the frames of a grid; -1, the default, finds it")
      .shown_as(
          {.label = "Sheet gap", .hint = "Pixels between frames. At -1 it is found.", .range = {{-1, 16}}})
      .of_input();
  options.number("--grid-margin PIXELS", load.grid.margin, 0, 4096, "Round all the frames of a grid")
      .shown_as({.label = "Sheet margin", .range = {{0, 16}}})
      .of_input();
  options
      .choice("--align ANCHOR", load.align,
              {"none", "top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom",
               "bottom-right"},
              "Accept frames of different sizes: center, bottom, top-left and so on")
      .shown_as({.label = "Align",
                 .captions = {"sizes must match", "top left", "top", "top right", "left", "center", "right",
                              "bottom left", "bottom", "bottom right"}})
      .of_input();
  options
      .number("--fps N", load.frames_per_second, 0.01, 1000.0,
              "Rate of frames that bring no duration (default 12)")
      .shown_as({.label = "Frame rate",
                 .hint = "For frames that bring no duration of their own.",
                 .format = "%.0f fps",
                 .range = {{1, 60}}})
      .of_input();

  options
      .number("--tolerance LEVELS", load.tolerance, 0, 64,
              "Let a pixel be this many levels off, to share cells despite compression noise")
      .shown_as({.label = "Tolerance", .hint = "For frames from JPEG or video. At 0 every pixel is exact."})
      .of_input();

  options.number("--cell-size N", load.packing.cell_size, 0, 256,
                 "Cell size in tuned mode; 0, the default, tries several");
  options
      .flag("--borderless", load.packing.borderless,
            "Store cells without borders: smaller, but slower to draw")
      .shown_as({"Borderless cells",
                 "Smaller, but slower to draw: the shader looks up and blends four pixels itself."});
  options.number("--page-size N", load.packing.page_size, 64, 16384,
                 "Longest side of an atlas page (default 4096)");

  // A link holds a frame by its time.
  options.number("--frame N", held_frame, 0, most_frames - 1, "Hold this frame, counted from 0")
      .of_input()
      .unlinked();
  options.text("--tag NAME", tag, "Play only this tag").of_input();
  options
      .number("--count N", copies, 1, 100'000, "Draw this many copies, each at its own frame, lean and tint")
      .shown_as({.label = "Copies",
                 .hint = "In tuned, all of them are one draw call.",
                 .logarithmic = true,
                 .range = {{1, 5000}}});
  options.flag("--no-trimming", batch.trim, "tuned copies: draw whole quads, not outlines")
      .shown_as({"Trim to the outline", "Leaves out what is clear round each copy."});
  options.flag("--no-skipping", batch.skip_hidden, "tuned copies: also draw what nearer ones hide")
      .shown_as({"Skip what is hidden", "Leaves out what is behind the opaque inside of a nearer copy."});
  options.flag("--no-unpacking", batch.unpacked, "tuned copies: read small mip levels through the index too")
      .shown_as({"Unpack small mip levels",
                 "They take little room as whole frames, which need one read, not two."});
  options.flag("--heat", batch.overdraw, "Copies: show how often each pixel is shaded")
      .shown_as({"Heat map", "The brighter a pixel, the more often it is shaded."});
  options.choice("--view VIEW", view, {"picture", "atlas", "difference"},
                 "picture, atlas, or difference from plain");
  options
      .choice("--draw WAY", drawing, {"one-quad", "overdraw", "nine-quads"},
              "one-quad, or a wrong way: overdraw or nine-quads")
      .shown_as({.label = "Draw as", .captions = {"one quad", "overdraw (wrong)", "nine quads (wrong)"}});
  options.flag("--highlight", highlight, "Mark what is stored for this frame beyond the first")
      .shown_as({"Highlight what changes", "Marks what this frame does not share with the first."});
  options.flag("--no-slices", slices, "Do not outline the slices and pivots")
      .shown_as({"Show slices", "Named boxes, with their pivots as dots."});
  options
      .choice("--backdrop NAME", backdrop, {"night", "paper", "checker", "black", "white"},
              "night, paper, checker, black or white")
      .shown_as({"Backdrop"});
  options
      .choice("--filter FILTER", filter, {"auto", "smooth", "pixelated"},
              "smooth, pixelated, or auto: pixelated for frames up to 48 pixels")
      .shown_as({.label = "Filter", .captions = {"by frame size", "smooth", "pixelated"}});
}

}  // namespace zoetrope::patch::demo
