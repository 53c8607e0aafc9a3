#include "scene.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "zoetrope/patch/packer.hpp"

namespace zoetrope::patch::demo {

namespace {

void check_fit(app::Shell& shell, const Scene& scene, Layout layout) {
  const Animation& animation = *scene.animation;
  const int limit = shell.device().limits().texture_side;
  const bool cut_up = layout == Layout::cells && scene.costs.best_cell;
  if (!cut_up && std::max(animation.width(), animation.height()) > limit) {
    throw io::Error(animation.name(),
                    fmt::format("is {}x{}, and this GPU's textures end at {}; only tuned mode, with "
                                "cells that fit its pages, can draw it",
                                animation.width(), animation.height(), limit));
  }
}

}  // namespace

Importer::Review fit_pages(app::Shell& shell) {
  return [limit = shell.device().limits().texture_side](const Animation& animation, PackOptions& options) {
    if (options.page_size == 0)
      options.page_size = std::max({PackOptions().page_size, animation.width(), animation.height()});
    options.page_size = std::min(options.page_size, limit);
  };
}

std::shared_ptr<Scene> scene_of(app::Shell& shell, Importer& done) {
  auto scene = std::make_shared<Scene>(Scene{done.animation(), done.options().packing, done.costs()});
  check_fit(shell, *scene, done.options().layout);
  io::Warnings warnings;
  scene->packed(done.options().layout).emplace(done.result(&warnings));
  shell.warn(warnings);
  return scene;
}

void start_packing(app::Shell& shell, const std::shared_ptr<Scene>& scene, Layout layout) {
  check_fit(shell, *scene, layout);
  shell.start_job("Packing",
                  std::make_unique<Packer>(scene->animation, layout, scene->options, &scene->costs),
                  [scene, layout](Packer& packer) { scene->packed(layout).emplace(packer.result()); });
}

}  // namespace zoetrope::patch::demo
