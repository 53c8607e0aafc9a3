// What the options and the panel set.
#pragma once

#include <string>

#include "zoetrope/app/options/options.hpp"
#include "zoetrope/patch/batch.hpp"
#include "zoetrope/patch/import/survey.hpp"

namespace zoetrope::patch::demo {

enum class View { picture, atlas, difference };
enum class Drawing { one_quad, overdraw, nine_quads };
enum class Backdrop { night, paper, checker, black, white };
enum class Filter { automatic, smooth, pixelated };

struct Settings {
  LoadOptions load{.packing = {.page_size = 0}};  ///< A page size of 0 follows the frames' size.
  int held_frame = -1;
  int copies = 1;
  BatchOptions batch;
  std::string tag;
  View view = View::picture;
  Drawing drawing = Drawing::one_quad;
  Backdrop backdrop = Backdrop::night;
  Filter filter = Filter::automatic;
  bool highlight = false;
  bool slices = true;

  void declare(app::Options& options);
};

}  // namespace zoetrope::patch::demo
