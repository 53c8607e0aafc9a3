#include "zoetrope/patch/import/importer.hpp"

#include "zoetrope/io/one_step.hpp"
#include "zoetrope/patch/batch.hpp"
#include "zoetrope/patch/import/files/readers.hpp"

namespace zoetrope::patch {

Importer::Importer(std::unique_ptr<FrameSource> source, const LoadOptions& options, io::Warnings warnings,
                   Review review)
    : options_(options), review_(std::move(review)), loader_(std::in_place, std::move(source), options) {
  warnings_ = std::move(warnings);
}

Importer::Importer(std::shared_ptr<const Animation> animation, const LoadOptions& options, Review review)
    : options_(options), review_(std::move(review)), animation_(std::move(animation)) {}

bool Importer::step() {
  if (packer_) return packer_->step();
  if (loader_) {
    if (loader_->step()) return true;
    animation_ = loader_->result(&warnings_);
    loader_.reset();
  } else if (!analysis_) {
    if (review_) review_(*animation_, options_.packing);
    analysis_.emplace(animation_, options_.packing);
  } else if (!analysis_->step()) {
    costs_ = analysis_->result(&warnings_);
    analysis_.reset();
    packer_.emplace(animation_, options_.layout, options_.packing, &costs_);
  }
  return true;
}

float Importer::progress() const {
  if (loader_) return 0.5F * loader_->progress();
  if (packer_) return 0.75F + 0.25F * packer_->progress();
  return 0.5F + (analysis_ ? 0.25F * analysis_->progress() : 0);
}

inline namespace ZOETROPE_PATCH_LOADERS {

std::unique_ptr<io::TaskOf<Pack>> start_loading(const io::FileSource& files, const std::string& path,
                                                const LoadOptions& options) {
  io::Warnings early;
  Opened opened = open_inputs(io::Inputs::borrowing(files, path), early, options.grid, previews_for(options));
  if (opened.frames) return std::make_unique<Importer>(std::move(opened.frames), options, std::move(early));
  return std::make_unique<io::OneStep<Pack>>([&files, pack = opened.pack, early](io::Warnings& warnings) {
    warnings = early;
    return read_pack(files, pack);
  });
}

}  // namespace ZOETROPE_PATCH_LOADERS

}  // namespace zoetrope::patch
