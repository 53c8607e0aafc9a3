// What --pack and --export-frames write.
#pragma once

#include <string>

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/task.hpp"
#include "zoetrope/io/text/json_fwd.hpp"
#include "zoetrope/io/write.hpp"
#include "zoetrope/patch/batch.hpp"

namespace zoetrope::patch::demo {

/// The figures that --pack prints.
io::Json summary_of(const Pack& pack);

/// Whether FrameExport may write a file of this name.
bool is_frame_file(std::string_view name);

/// Draws a frame a step into numbered PNG files. The device and the sprite must outlive it.
class FrameExport final : public io::Task {
 public:
  FrameExport(gl::Device& device, const Sprite& sprite, const std::string& folder);

  bool step() override;
  float progress() const override { return static_cast<float>(next_) / static_cast<float>(count_); }

  /// Also removes the later frames of an earlier export.
  void commit();

 private:
  gl::Device& device_;
  Batch batch_;
  const Sprite& sprite_;
  std::string folder_;
  io::FolderWriter writer_;
  int count_;
  int next_ = 0;
};

}  // namespace zoetrope::patch::demo
