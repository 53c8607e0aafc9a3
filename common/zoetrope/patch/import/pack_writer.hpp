// A pack as files.
#pragma once

#include "zoetrope/io/task.hpp"
#include "zoetrope/io/write.hpp"
#include "zoetrope/patch/pack.hpp"

namespace zoetrope::patch {

/// Makes a page a step, and last the JSON file. The pack must outlive it.
class PackWriter final : public io::TaskOf<std::vector<io::OutputFile>> {
 public:
  explicit PackWriter(const Pack& pack);

  bool step() override;
  float progress() const override;

 private:
  std::vector<io::OutputFile> take() override;

  std::vector<std::pair<std::string, const io::Image*>> pages_;
  std::string json_;
  std::vector<io::OutputFile> files_;
};

/// Whether a PackWriter may make a file of this name.
bool is_pack_file(std::string_view name);

}  // namespace zoetrope::patch
