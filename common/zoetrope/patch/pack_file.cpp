#include "zoetrope/patch/pack_file.hpp"

#include "zoetrope/io/files/incomplete.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/one_step.hpp"
#include "zoetrope/io/picture.hpp"
#include "zoetrope/io/text/json.hpp"
#include "zoetrope/patch/batch.hpp"

namespace zoetrope::patch {
namespace {

constexpr std::size_t most_levels = 16;

/// Checks everything that drawing or unpacking relies on.
class PackReader {
 public:
  PackReader(const io::FileSource& files, std::string path) : files_(files), path_(std::move(path)) {}

  Pack read() {
    const io::Json document = io::parse_json(files_.read(path_), path_);
    const io::JsonField root(document, path_);
    root.version_of(pack_format, pack_version);
    pack_.layout = read_layout(root["layout"]);
    if (pack_.layout == Layout::cells) cell_border_ = root["cell_border"].integer(0, 1);
    for (const io::JsonField& duration : root["durations_ms"].items()) {
      pack_.timeline.durations_ms.push_back(duration.number(1e-3, longest_duration_ms));
    }
    if (pack_.frame_count() == 0) root["durations_ms"].fail("must list a duration for each frame");
    pack_.timeline.tags = read_tags(root["tags"], pack_.frame_count());
    pack_.timeline.slices = read_slices(root["slices"], path_);

    const std::vector<io::JsonField> levels = root["levels"].items();
    if (levels.empty() || levels.size() > most_levels) root["levels"].fail("must list 1 to 16 levels");
    for (const io::JsonField& level : levels) pack_.levels.push_back(read_level(level));
    return std::move(pack_);
  }

 private:
  static Layout read_layout(const io::JsonField& field) {
    for (const Layout layout : {Layout::whole, Layout::rectangles, Layout::cells}) {
      if (field.text() == name_of(layout)) return layout;
    }
    field.fail("must be whole, rectangles or cells");
  }

  static Place read_place(const io::JsonField& field, const std::vector<io::Image>& pages, int width,
                          int height) {
    const Place place{field["page"].integer(0, static_cast<int>(pages.size()) - 1),
                      field["x"].integer(0, longest_side), field["y"].integer(0, longest_side)};
    if (place.x + width > pages[place.page].width || place.y + height > pages[place.page].height) {
      field.fail("lies outside its page");
    }
    return place;
  }

  static io::Rect read_overlay(const io::JsonField& field, const Level& level) {
    const std::vector<io::JsonField> items = field.items();
    if (items.size() != 4) field.fail("must be [x, y, width, height]");
    const int x = items[0].integer(0, level.width);
    const int y = items[1].integer(0, level.height);
    return {x, y, items[2].integer(0, level.width - x), items[3].integer(0, level.height - y)};
  }

  std::vector<io::Image> read_pages(const io::JsonField& names) {
    std::vector<io::Image> pages;
    for (const io::JsonField& name : names.items()) {
      const std::string path = files_.locate(path_, name.text());
      const io::Bytes file = files_.read(path);
      const io::ImageSize size = io::image_size(file, path);
      // The limit is on full size, and the mip levels together are smaller than that.
      (pack_.levels.empty() ? full_size_bytes_ : mip_bytes_) += io::image_bytes(size.width, size.height);
      io::limits::pack_bytes.check(std::max(full_size_bytes_, mip_bytes_), path_);
      pages.push_back(io::decode_image(file, path));
    }
    if (pages.empty()) names.fail("must name at least one image");
    return pages;
  }

  static void check_cells(const io::JsonField& field, const Level& level) {
    const io::Image& first = level.pages.front();
    if (level.pages.size() > index_range) field["pages"].fail("must name at most 256 images");
    for (const io::Image& page : level.pages) {
      if (bounds(page) != bounds(first)) field["pages"].fail("must all be of one size");
    }
    const int side = level.cell.stored_size();
    for (const io::Image& index : level.index_pages) {
      for (const io::Rgba entry : index.pixels) {
        const bool stored = entry.a == 255 && entry.r < first.width / side && entry.g < first.height / side &&
                            entry.b < level.pages.size();
        if (entry.a != 0 && !stored) field["index_pages"].fail("point at a cell that the pages do not hold");
      }
    }
  }

  Level read_level(const io::JsonField& field) {
    Level level{field["width"].integer(1, longest_side), field["height"].integer(1, longest_side)};
    check_animation_size(level.width, level.height, pack_.frame_count(), path_);
    if (!pack_.levels.empty() && (level.width != io::divide_up(pack_.levels.back().width, 2) ||
                                  level.height != io::divide_up(pack_.levels.back().height, 2))) {
      field.fail("must be half the size of the level before it, rounded up");
    }
    level.pages = read_pages(field["pages"]);
    if (pack_.layout == Layout::rectangles) {
      level.base = read_place(field["base"], level.pages, level.width, level.height);
    } else if (pack_.layout == Layout::cells) {
      level.cell = {field["cell_size"].integer(1, longest_side), cell_border_};
      level.index_pages = read_pages(field["index_pages"]);
      check_cells(field, level);
    }
    for (const io::JsonField& frame : field["frames"].items())
      level.frames.push_back(read_piece(frame, level));
    if (level.frames.size() != pack_.timeline.durations_ms.size()) {
      field["frames"].fail("must be as many as durations_ms");
    }
    return level;
  }

  Piece read_piece(const io::JsonField& field, const Level& level) const {
    if (pack_.layout == Layout::whole) return {read_place(field, level.pages, level.width, level.height)};
    if (pack_.layout == Layout::cells) {
      return {read_place(field, level.index_pages, level.cell.cells_across(level.width),
                         level.cell.cells_across(level.height))};
    }
    const io::Rect overlay = read_overlay(field["overlay"], level);
    return {read_place(field, level.pages, overlay.width, overlay.height), overlay};
  }

  const io::FileSource& files_;
  std::string path_;
  Pack pack_;
  int cell_border_ = 0;
  std::uint64_t full_size_bytes_ = 0;
  std::uint64_t mip_bytes_ = 0;
};

}  // namespace

void check_animation_size(int width, int height, std::uint64_t frames, std::string_view path) {
  const std::uint64_t pixels = static_cast<std::uint64_t>(width) * height;
  io::limits::image_side.check(std::max(width, height), path);
  io::limits::image_pixels.check(pixels, path);
  io::limits::animation_frames.check(frames, path);
  io::limits::animation_pixels.check(pixels * frames, path);
}

Pack read_pack(const io::FileSource& files, const std::string& path) {
  io::check_complete(files, {&path, 1});
  return PackReader(files, files.is_folder(path) ? io::join(path, pack_file_name) : path).read();
}

inline namespace ZOETROPE_PATCH_LOADERS {

std::unique_ptr<io::TaskOf<Pack>> start_loading(const io::FileSource& files, const std::string& path,
                                                const LoadOptions& /*options*/) {
  if (files.is_file(path) && io::extension(path) != ".json")
    throw io::Error(path, "is not a pack; link Zoetrope::patch, or pack it with zoetrope-patch");
  return std::make_unique<io::OneStep<Pack>>(
      [&files, path](io::Warnings&) { return read_pack(files, path); });
}

}  // namespace ZOETROPE_PATCH_LOADERS

}  // namespace zoetrope::patch
