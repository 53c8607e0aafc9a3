// A pack as a source of frames.
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/text/json.hpp"
#include "zoetrope/patch/import/files/readers.hpp"
#include "zoetrope/patch/import/slice_keys.hpp"

namespace zoetrope::patch {

namespace {

class PackSource final : public CountedSource {
 public:
  PackSource(Pack pack, std::string path) : pack_(std::move(pack)), path_(std::move(path)) {}

  std::vector<Tag> tags() const override { return pack_.timeline.tags; }

 private:
  int count() const override { return pack_.frame_count(); }

  Frame make(int index) override {
    Frame frame{pack_.unpack(index), pack_.timeline.durations_ms[index], path_,
                slices_in(pack_.timeline.slices, index)};
    io::unpremultiply(frame.image);  // Premultiplying again gives the very same bytes.
    return frame;
  }

  Pack pack_;
  std::string path_;
};

}  // namespace

bool is_pack(const io::Json& document) {
  return document.contains("format") && document["format"] == std::string(pack_format);
}

std::vector<std::string> pages_of(const JsonFile& pack) {
  std::vector<std::string> names;
  for (const io::JsonField& level : io::JsonField(*pack.document, pack.path)["levels"].items()) {
    for (const char* key : {"pages", "index_pages"}) {
      for (const io::JsonField& page : level[key].items()) names.emplace_back(io::file_name(page.text()));
    }
  }
  return names;
}

std::unique_ptr<FrameSource> open_pack(Pack pack, const std::string& path) {
  return std::make_unique<PackSource>(std::move(pack), path);
}

}  // namespace zoetrope::patch
