// The analysis pass: finds what each layout would take, and the best cell size, by trying them without
// keeping any pixels.
#pragma once

#include <memory>
#include <unordered_set>
#include <vector>

#include "zoetrope/patch/import/animation.hpp"

namespace zoetrope::patch {

struct CellTrial {
  CellShape shape;
  std::uint64_t cells = 0;  ///< Distinct and not empty.
  std::uint64_t bytes = 0;
};

/// Bytes at full size, as Pack::packed_bytes() counts them.
struct Costs {
  std::uint64_t whole = 0;
  std::uint64_t rectangles = 0;
  std::vector<CellTrial> trials;  ///< The cell sizes that fit the pages, smallest size first.

  /// Of the best trial, or of each distinct frame whole where that is less.
  std::uint64_t cells = 0;
  /// The best trial's shape; nothing where whole frames are better.
  std::optional<CellShape> best_cell;
};

class Survey final : public io::TaskOf<Costs> {
 public:
  explicit Survey(std::shared_ptr<const Animation> animation, PackOptions options = {});

  bool step() override;
  float progress() const override;

 private:
  struct Candidate {
    CellShape shape;
    std::unordered_set<std::size_t> hashes;
  };

  void take_picture(int index);
  Costs take() override;

  std::shared_ptr<const Animation> animation_;
  PackOptions options_;
  std::vector<Candidate> candidates_;
  std::vector<io::ImageSize> rectangles_;  ///< The base, then each picture's overlay.
  io::Image base_;
  io::Image picture_;
  io::Rect changed_;  ///< In picture_, since the picture before.
  int steps_done_ = 0;
};

}  // namespace zoetrope::patch
