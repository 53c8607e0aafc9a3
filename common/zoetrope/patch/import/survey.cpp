#include "zoetrope/patch/import/survey.hpp"

#include <algorithm>
#include <utility>

#include "zoetrope/patch/import/packing/arrange.hpp"
#include "zoetrope/patch/import/packing/builders.hpp"

namespace zoetrope::patch {
namespace {

std::vector<int> cell_sizes(const Animation& animation, const PackOptions& options) {
  if (options.cell_size > 0) return {options.cell_size};
  std::vector<int> sizes{8, 12, 16, 24, 32, 64};
  // Tiny cells pay only in small sprites, and are the slowest to try.
  if (animation.width() * animation.height() <= 256 * 256) sizes.insert(sizes.begin(), 4);
  return sizes;
}

}  // namespace

Survey::Survey(std::shared_ptr<const Animation> animation, PackOptions options)
    : animation_(std::move(animation)), options_(options) {
  const int longest = std::max(animation_->width(), animation_->height());
  for (const int size : cell_sizes(*animation_, options)) {
    const CellShape shape{size, options.borderless ? 0 : 1};
    if (shape.cells_across(longest) <= options.page_size) candidates_.push_back({shape});
  }
}

// Each picture takes one step to fetch, then one for each candidate.
bool Survey::step() {
  const int steps_per_picture = static_cast<int>(candidates_.size()) + 1;
  if (steps_done_ == steps_per_picture * animation_->picture_count()) return false;
  if (const int turn = steps_done_ % steps_per_picture; turn == 0) {
    take_picture(steps_done_ / steps_per_picture);
  } else {
    Candidate& candidate = candidates_[turn - 1];
    CellCutter(candidate.shape).cut(picture_, changed_, [&](int, int, Cell cell) {
      if (!is_empty(cell)) candidate.hashes.insert(hash_of(cell));
    });
  }
  ++steps_done_;
  return true;
}

float Survey::progress() const {
  return static_cast<float>(steps_done_) /
         static_cast<float>((candidates_.size() + 1) * animation_->picture_count());
}

void Survey::take_picture(int index) {
  if (index == 0) {
    picture_ = base_ = animation_->picture(0);
    rectangles_.push_back({base_.width, base_.height});
  }
  changed_ = index == 0 ? bounds(base_) : animation_->redraw(picture_, index - 1, index);
  const io::Rect overlay = overlay_of(picture_, base_, animation_->difference(0, index));
  rectangles_.push_back({overlay.width, overlay.height});
}

Costs Survey::take() {
  const int width = animation_->width();
  const int height = animation_->height();
  const int pictures = animation_->picture_count();
  Costs costs{.whole = animation_->source_bytes(),
              .rectangles = arrange_rectangles(rectangles_, options_.page_size).bytes(),
              .cells = io::image_bytes(width, height) * pictures};

  // Only cells can show a frame that is larger than a page.
  bool must_cut = std::max(width, height) > options_.page_size;
  for (const Candidate& candidate : candidates_) {
    const CellShape shape = candidate.shape;
    const std::optional<CellPages> pages = arrange_cells(candidate.hashes.size(), shape, options_.page_size);
    if (!pages) continue;
    const std::uint64_t index_bytes =
        io::image_bytes(shape.cells_across(width), shape.cells_across(height)) * pictures;
    const std::uint64_t bytes = pages->bytes(shape) + index_bytes;
    costs.trials.push_back({shape, candidate.hashes.size(), bytes});
    if (std::exchange(must_cut, false) || bytes < costs.cells) {
      costs.cells = bytes;
      costs.best_cell = shape;
    }
  }
  return costs;
}

}  // namespace zoetrope::patch
