#include "zoetrope/app/ui/fonts.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <cstring>

#include "zoetrope/app/hosts/host.hpp"
#include "zoetrope/app/ui/compat.hpp"
#include "zoetrope/io/bytes.hpp"

namespace zoetrope::app::ui {

std::span<const io::EmbeddedFile> embedded_fonts();

namespace {

constexpr std::array<ImWchar, 9> own_ranges = {0x20, 0x17F, 0x370, 0x45F, 0x2010, 0x2026, 0x2212, 0x2212, 0};
constexpr std::array font_sizes_pt = {16.0F, 14.0F, 24.0F};  // In the order of Font.
constexpr std::size_t code_count = 0x10000;

/// One for the process, like the ImGui context.
struct Needs {
  ImFontGlyphRangesBuilder shown;  ///< Since lacks_glyphs() last looked.
  bool any_shown = false;
  std::bitset<code_count> asked_for;
  std::vector<ImWchar> foreign;  ///< Those asked for that our own font lacks, oldest first.
};

Needs& needs() {
  static Needs instance;
  return instance;
}

bool is_own(std::size_t code) {
  for (std::size_t at = 0; own_ranges[at] != 0; at += 2) {
    if (code >= own_ranges[at] && code <= own_ranges[at + 1]) return true;
  }
  return code < own_ranges[0];
}

struct ForeignGlyph {
  int rectangle;
  io::Raster<std::uint8_t> coverage;
};

void add_foreign_glyphs(ImFont* to, float line_px, std::span<const ImWchar> codes,
                        std::vector<ForeignGlyph>& all) {
  const int side = static_cast<int>(line_px) + 1;
  for (const ImWchar code : codes) {
    io::Raster<std::uint8_t> coverage(side, side);
    const float advance =
        draw_system_glyph(code, 0.88F * line_px, static_cast<int>(std::lround(0.8F * line_px)), coverage);
    if (advance > 0)
      all.push_back(
          {ImGui::GetIO().Fonts->AddCustomRectFontGlyph(to, code, side, side, advance), std::move(coverage)});
  }
}

}  // namespace

ImFont* font(Font which) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)]; }

void need_glyphs(std::string_view text) {
  if (std::all_of(text.begin(), text.end(), [](unsigned char c) { return c < 0x80; })) return;
  needs().shown.AddText(text.data(), text.data() + text.size());
  needs().any_shown = true;
}

bool lacks_glyphs() {
  Needs& all = needs();
  const std::size_t before = all.foreign.size();
  for (int word = 0; all.any_shown && word < static_cast<int>(code_count / 32); ++word) {
    for (int code = 32 * word; all.shown.UsedChars[word] != 0 && code < 32 * (word + 1); ++code) {
      if (!all.shown.GetBit(code) || all.asked_for[code] || is_own(code)) continue;
      all.asked_for[code] = true;
      all.foreign.push_back(static_cast<ImWchar>(code));
    }
    all.shown.UsedChars[word] = 0;
  }
  all.any_shown = false;
  return all.foreign.size() > before;
}

io::Image load_fonts(float pixel_ratio) {
  const std::string_view file = embedded_fonts().front().contents;
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  set_font_atlas_width(pixel_ratio > 1.5F ? 2048 : 1024);
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = pixel_ratio > 1.5F ? 1 : 2;
  ImGui::GetIO().FontGlobalScale = 1 / pixel_ratio;

  // Half of the smallest GPU's texture is for foreign glyphs. The oldest go, and come back when next shown.
  std::vector<ImWchar>& foreign = needs().foreign;
  const auto most =
      static_cast<std::size_t>((pixel_ratio > 1.5F ? 3000 : 1500) / (pixel_ratio * pixel_ratio));
  for (; foreign.size() > most; foreign.erase(foreign.begin())) needs().asked_for[foreign.front()] = false;

  std::vector<ForeignGlyph> glyphs;
  for (const Font which : {Font::body, Font::small, Font::title}) {
    const float line_px = std::round(font_sizes_pt[static_cast<int>(which)] * pixel_ratio);
    ImFont* added = atlas.AddFontFromMemoryTTF(const_cast<char*>(file.data()), static_cast<int>(file.size()),
                                               line_px, &config, own_ranges.data());
    if (which != Font::title) add_foreign_glyphs(added, line_px, foreign, glyphs);
  }

  unsigned char* pixels = nullptr;
  glm::ivec2 size{};
  atlas.GetTexDataAsRGBA32(&pixels, &size.x, &size.y);
  io::Image picture(size.x, size.y);
  std::memcpy(static_cast<void*>(picture.pixels.data()), pixels, io::bytes_of(picture.pixels).size());
  for (const auto& [rectangle, coverage] : glyphs) {
    const glm::ivec2 corner = atlas_corner(rectangle);
    for (int y = 0; y < coverage.height; ++y) {
      for (int x = 0; x < coverage.width; ++x)
        picture.at(corner.x + x, corner.y + y) = {255, 255, 255, coverage.at(x, y)};
    }
  }
  return picture;
}

}  // namespace zoetrope::app::ui
