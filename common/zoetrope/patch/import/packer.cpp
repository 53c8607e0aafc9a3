#include "zoetrope/patch/packer.hpp"

#include <algorithm>

#include "zoetrope/io/limits.hpp"
#include "zoetrope/patch/import/packing/builders.hpp"
#include "zoetrope/patch/import/survey.hpp"

namespace zoetrope::patch {
namespace {

/// Levels stop once they are this small.
constexpr int smallest_level = 4;

/// Cells shrink with their level, until borders and index would cost more than finer sharing saves.
constexpr int smallest_mip_cell = 8;

std::vector<io::ImageSize> level_sizes(io::ImageSize size, int most) {
  std::vector<io::ImageSize> sizes{size};
  while (static_cast<int>(sizes.size()) < most && std::max(size.width, size.height) > smallest_level) {
    size = {io::divide_up(size.width, 2), io::divide_up(size.height, 2)};
    sizes.push_back(size);
  }
  return sizes;
}

}  // namespace

class Packer::Work {
 public:
  Work(std::shared_ptr<const Animation> animation, Layout layout, const PackOptions& options,
       const Costs* costs);

  bool step();
  float progress() const;
  Pack take() { return std::move(pack_); }

 private:
  void plan(const Costs& costs);
  void start(Layout layout);
  void add_picture();
  void finish_level();
  bool whole_is_smaller() const;
  std::unique_ptr<LevelBuilder> builder_for(std::size_t level) const;

  std::shared_ptr<const Animation> animation_;
  Layout wanted_;
  PackOptions options_;
  std::vector<io::ImageSize> level_sizes_;
  std::optional<Survey> analysis_;  ///< While it runs.
  bool analyses_;
  CellShape cell_;  ///< At full size.
  std::vector<std::unique_ptr<LevelBuilder>> builders_;
  std::vector<io::Image> mips_;  ///< The last picture added, at each level.
  int picture_count_;            ///< Layout::whole is the obvious way, and stores repeated frames again.
  int pictures_added_ = 0;
  Pack pack_;
};

Packer::Work::Work(std::shared_ptr<const Animation> animation, Layout layout, const PackOptions& options,
                   const Costs* costs)
    : animation_(std::move(animation)),
      wanted_(layout),
      options_(options),
      level_sizes_(level_sizes({animation_->width(), animation_->height()}, options.levels)),
      analyses_(costs == nullptr && layout != Layout::whole),
      picture_count_(layout == Layout::whole ? animation_->frame_count() : animation_->picture_count()) {
  if (analyses_) {
    analysis_.emplace(animation_, options);
  } else {
    plan(costs != nullptr ? *costs : Costs{.whole = animation_->source_bytes()});
  }
}

void Packer::Work::plan(const Costs& costs) {
  const std::uint64_t bytes = wanted_ == Layout::whole        ? costs.whole
                              : wanted_ == Layout::rectangles ? costs.rectangles
                                                              : costs.cells;
  io::limits::pack_bytes.check(bytes, animation_->name());
  const bool cuts = wanted_ == Layout::cells && costs.best_cell;
  start(wanted_ == Layout::cells && !cuts ? Layout::whole : wanted_);
  if (cuts) cell_ = *costs.best_cell;
}

void Packer::Work::start(Layout layout) {
  pack_ = {.layout = layout, .timeline = animation_->timeline()};
  builders_.clear();
  pictures_added_ = 0;
}

bool Packer::Work::step() {
  if (analysis_) {
    if (!analysis_->step()) {
      plan(analysis_->result());
      analysis_.reset();
    }
  } else if (pictures_added_ < picture_count_) {
    add_picture();
  } else if (pack_.levels.size() < level_sizes_.size()) {
    finish_level();
  } else if (whole_is_smaller()) {
    start(Layout::whole);
  } else {
    return false;
  }
  return true;
}

std::unique_ptr<LevelBuilder> Packer::Work::builder_for(std::size_t level) const {
  if (pack_.layout == Layout::whole)
    return build_whole(level_sizes_[level], picture_count_, options_.page_size);
  if (pack_.layout == Layout::rectangles) return build_rectangles(options_.page_size);
  const int size = std::max(io::divide_up(cell_.size, 1 << level), std::min(cell_.size, smallest_mip_cell));
  return build_cells({size, cell_.border}, options_.page_size);
}

void Packer::Work::add_picture() {
  const auto picture_at = [&](int turn) {
    return wanted_ == Layout::whole ? animation_->picture_of(turn) : turn;
  };
  if (pictures_added_ == 0) {
    mips_ = {animation_->picture(0)};
    for (std::size_t level = 0; level < level_sizes_.size(); ++level) {
      builders_.push_back(builder_for(level));
      if (level > 0) mips_.emplace_back(level_sizes_[level].width, level_sizes_[level].height);
    }
  }
  io::Rect changed = pictures_added_ == 0 ? bounds(mips_[0])
                                          : animation_->redraw(mips_[0], picture_at(pictures_added_ - 1),
                                                               picture_at(pictures_added_));
  for (std::size_t level = 0; level < mips_.size(); ++level) {
    if (level > 0) changed = halve_again(mips_[level - 1], changed, mips_[level]);
    builders_[level]->add(mips_[level], changed);
  }
  ++pictures_added_;
}

void Packer::Work::finish_level() {
  const std::unique_ptr<LevelBuilder> builder = std::move(builders_[pack_.levels.size()]);
  std::optional<Level> level = builder->finish();
  if (!level) return start(Layout::whole);
  if (wanted_ != Layout::whole) {
    std::vector<Piece> frames(animation_->frame_count());
    for (int frame = 0; frame < animation_->frame_count(); ++frame) {
      frames[frame] = level->frames[animation_->picture_of(frame)];
    }
    level->frames = std::move(frames);
  }
  pack_.levels.push_back(std::move(*level));
}

/// The analysis pass looks at full size only, and small levels share fewer cells.
bool Packer::Work::whole_is_smaller() const {
  if (pack_.layout != Layout::cells || std::max(pack_.width(), pack_.height()) > options_.page_size)
    return false;
  std::uint64_t whole = 0;
  for (const io::ImageSize& size : level_sizes_)
    whole += io::image_bytes(size.width, size.height) * picture_count_;
  return whole < pack_.bytes_with_mips();
}

float Packer::Work::progress() const {
  const float analysis_share = analyses_ ? 0.5F : 0;
  if (analysis_) return analysis_share * analysis_->progress();
  const auto done = static_cast<float>(pictures_added_ + pack_.levels.size());
  return analysis_share +
         (1 - analysis_share) * done / static_cast<float>(picture_count_ + level_sizes_.size());
}

Packer::Packer(std::shared_ptr<const Animation> animation, Layout layout, const PackOptions& options,
               const Costs* costs)
    : work_(std::make_unique<Work>(std::move(animation), layout, options, costs)) {}
Packer::~Packer() = default;

bool Packer::step() { return work_->step(); }
float Packer::progress() const { return work_->progress(); }
Pack Packer::take() { return work_->take(); }

}  // namespace zoetrope::patch
