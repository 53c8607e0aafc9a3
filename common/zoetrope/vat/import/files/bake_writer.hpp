// Bakes as folders of files. docs/crowd-formats.md describes both layouts.
#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files.hpp"
#include "zoetrope/io/task.hpp"
#include "zoetrope/io/write.hpp"
#include "zoetrope/vat/bake.hpp"

namespace zoetrope::vat {

enum class BakeFormat { zoetrope, openvat };

/// "vertices", "bones", or "meshes" for one for each frame.
const char* storage_name(const Bake& bake);

/// Whether a BakeWriter may make a file of this name.
bool is_bake_file(std::string_view name, BakeFormat format);

/// The files of the bake in this folder on disk that a new one replaces: ours, whatever its model, or with
/// `any_format` also this model's in the other format.
std::vector<std::string> earlier_bake_files(const std::string& folder, const Bake& bake, BakeFormat format,
                                            bool any_format);

/// Makes the files, then opens them as a user would and measures what it finds against skinning.
class BakeWriter final : public io::Task {
 public:
  /// `source` is the model that was baked; without it the check is against the bake. Both must outlive this.
  BakeWriter(const Bake& bake, BakeFormat format, const anim::Model* source);
  ~BakeWriter() override;

  bool step() override;
  float progress() const override;

  /// Once it is finished, like the two below. The file that names the others is last.
  std::span<const io::OutputFile> files() const { return files_; }
  const io::Warnings& warnings() const { return warnings_; }

  /// Sizes and errors, as one line of JSON.
  std::string report() const;

 private:
  struct Check;

  const Bake& bake_;
  BakeFormat format_;
  const anim::Model* source_;
  std::deque<std::function<io::OutputFile()>> unwritten_;
  std::vector<std::uint32_t> track_vertices_;
  std::uint64_t texture_bytes_ = 0;
  std::vector<io::OutputFile> files_;
  std::unique_ptr<Check> check_;
  io::Warnings warnings_;
};

}  // namespace zoetrope::vat
