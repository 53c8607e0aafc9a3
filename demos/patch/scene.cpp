#include "scene.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "zoetrope/patch/packer.hpp"

namespace zoetrope::patch::demo {

void start_packing(app::Shell& shell, const std::shared_ptr<Scene>& scene, Layout layout,
                   const std::function<void()>& done) {
  const Animation& animation = *scene->animation;
  const int limit = shell.device().limits().texture_side;
  const bool cut_up = layout == Layout::cells && scene->costs.best_cell;
  if (!cut_up && std::max(animation.width(), animation.height()) > limit) {
    throw io::Error(animation.name(),
                    fmt::format("is {}x{}, and this GPU's textures end at {}; only tuned mode, with "
                                "cells that fit its pages, can draw it",
                                animation.width(), animation.height(), limit));
  }
  shell.start_job("Packing", std::make_unique<Packer>(scene->animation, layout, scene->options, scene->costs),
                  [scene, layout, done](Packer& packer) {
                    scene->packed(layout).emplace(packer.result());
                    done();
                  });
}

void start_scene(app::Shell& shell, const std::shared_ptr<const Animation>& animation, PackOptions options,
                 const std::function<void(std::shared_ptr<Scene>)>& done) {
  if (!shell.options().given("--page-size")) {
    options.page_size = std::max({options.page_size, animation->width(), animation->height()});
  }
  options.page_size = std::min(options.page_size, shell.device().limits().texture_side);
  shell.start_job("Trying cell sizes", std::make_unique<Survey>(animation, options),
                  [&shell, animation, options, done](Survey& analysis) {
                    const auto scene = std::make_shared<Scene>(Scene{animation, options, analysis.result()});
                    start_packing(shell, scene, layout_of(shell.mode()), [scene, done] { done(scene); });
                  });
}

}  // namespace zoetrope::patch::demo
