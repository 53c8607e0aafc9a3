#include "zoetrope/patch/import/pack_writer.hpp"

#include <fmt/format.h>

#include "zoetrope/io/text/json.hpp"
#include "zoetrope/patch/pack_file.hpp"

namespace zoetrope::patch {

namespace {

using NamedPages = std::vector<std::pair<std::string, const io::Image*>>;

io::Json write_pages(const std::vector<io::Image>& pages, std::string_view kind, std::size_t level,
                     NamedPages& files) {
  io::Json names = io::Json::array();
  for (std::size_t page = 0; page < pages.size(); ++page) {
    const std::string suffix = level == 0 ? "" : fmt::format("-mip{}", level);
    files.emplace_back(fmt::format("{}{}{}.png", kind, page, suffix), &pages[page]);
    names.push_back(files.back().first);
  }
  return names;
}

io::Json to_json(const Place& place) { return {{"page", place.page}, {"x", place.x}, {"y", place.y}}; }

io::Json write_level(const Pack& pack, std::size_t number, NamedPages& files) {
  const Level& level = pack.levels[number];
  io::Json json{{"width", level.width}, {"height", level.height}};
  if (pack.layout == Layout::cells) json["cell_size"] = level.cell.size;
  json["pages"] = write_pages(level.pages, "page", number, files);
  if (pack.layout == Layout::cells)
    json["index_pages"] = write_pages(level.index_pages, "index", number, files);
  if (pack.layout == Layout::rectangles) json["base"] = to_json(level.base);
  for (const Piece& piece : level.frames) {
    io::Json frame = to_json(piece.place);
    const io::Rect& overlay = piece.overlay;
    if (pack.layout == Layout::rectangles)
      frame["overlay"] = {overlay.x, overlay.y, overlay.width, overlay.height};
    json["frames"].push_back(std::move(frame));
  }
  return json;
}

}  // namespace

PackWriter::PackWriter(const Pack& pack) {
  io::Json json{{"format", pack_format}, {"version", pack_version}, {"layout", name_of(pack.layout)}};
  if (pack.layout == Layout::cells) json["cell_border"] = pack.levels[0].cell.border;
  json["durations_ms"] = pack.timeline.durations_ms;
  json["tags"] = tags_to_json(pack.timeline.tags);
  if (!pack.timeline.slices.empty()) json["slices"] = slices_to_json(pack.timeline.slices);
  for (std::size_t level = 0; level < pack.levels.size(); ++level) {
    json["levels"].push_back(write_level(pack, level, pages_));
  }
  json_ = io::print_json(json);
}

bool PackWriter::step() {
  if (files_.size() == pages_.size()) return false;
  const auto& [name, page] = pages_[files_.size()];
  files_.push_back({name, io::encode_png(*page)});
  return true;
}

float PackWriter::progress() const {
  return static_cast<float>(files_.size()) / static_cast<float>(pages_.size());
}

std::vector<io::OutputFile> PackWriter::take() {
  files_.push_back({std::string(pack_file_name), io::to_bytes(json_)});
  return std::move(files_);
}

bool is_pack_file(std::string_view name) {
  std::string shape;  // With each number as one #.
  for (const char c : name) {
    const bool is_digit = c >= '0' && c <= '9';
    if (!is_digit || !shape.ends_with('#')) shape += is_digit ? '#' : c;
  }
  return name == pack_file_name || shape == "page#.png" || shape == "page#-mip#.png" ||
         shape == "index#.png" || shape == "index#-mip#.png";
}

}  // namespace zoetrope::patch
