// The system's own fonts on the desktop, for the characters that the panels' font lacks.
#include <algorithm>
#include <cstdlib>
#include <map>

#include <fmt/format.h>
#ifdef ZOETROPE_HAS_FONTCONFIG
#include <fontconfig/fontconfig.h>
#endif

#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_truetype.h>

#include "zoetrope/app/hosts/host.hpp"

namespace zoetrope::app {
namespace {

struct FontFile {
  std::string path;
  int index = 0;  ///< In a collection.
};

#ifdef ZOETROPE_HAS_FONTCONFIG

std::vector<FontFile> fonts_for(char32_t code) {
  using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
  const std::string wanted = fmt::format("sans-serif:charset={:x}", std::uint32_t{code});
  const Pattern pattern(FcNameParse(reinterpret_cast<const FcChar8*>(wanted.c_str())), FcPatternDestroy);
  FcConfigSubstitute(nullptr, pattern.get(), FcMatchPattern);
  FcDefaultSubstitute(pattern.get());
  FcResult result{};
  const Pattern match(FcFontMatch(nullptr, pattern.get(), &result), FcPatternDestroy);
  FcChar8* path = nullptr;
  int index = 0;
  if (!match || FcPatternGetString(match.get(), FC_FILE, 0, &path) != FcResultMatch) return {};
  FcPatternGetInteger(match.get(), FC_INDEX, 0, &index);
  return {{reinterpret_cast<const char*>(path), index & 0xFFFF}};  // The high bits name a variation.
}

#else

std::vector<FontFile> fonts_for(char32_t /*code*/) {
  const char* windows = std::getenv("WINDIR");
  if (windows == nullptr)
    return {{"/System/Library/Fonts/Hiragino Sans GB.ttc"}, {"/System/Library/Fonts/AppleSDGothicNeo.ttc"}};
  const std::string folder = std::string(windows) + "/Fonts/";
  return {{folder + "msyh.ttc"}, {folder + "YuGothM.ttc"}, {folder + "malgun.ttf"}};
}

#endif

/// Read once; empty if it cannot be.
const io::Bytes& font_contents(const std::string& path) {
  static std::map<std::string, io::Bytes> known;
  const auto [entry, is_new] = known.try_emplace(path);
  try {
    if (is_new) entry->second = io::DiskFiles().read(path);
  } catch (const io::Error&) {
    entry->second = {};
  }
  return entry->second;
}

}  // namespace

float draw_system_glyph(char32_t code, float em_px, int baseline, io::Raster<std::uint8_t>& coverage) {
  for (const FontFile& file : fonts_for(code)) {
    const io::Bytes& contents = font_contents(file.path);
    const int start = contents.empty() ? -1 : stbtt_GetFontOffsetForIndex(contents.data(), file.index);
    stbtt_fontinfo font{};
    if (start < 0 || stbtt_InitFont(&font, contents.data(), start) == 0) continue;
    const int glyph = stbtt_FindGlyphIndex(&font, static_cast<int>(code));
    if (glyph == 0) continue;

    const float scale = stbtt_ScaleForMappingEmToPixels(&font, em_px);
    glm::ivec2 corner{};
    stbtt_GetGlyphBitmapBox(&font, glyph, scale, scale, &corner.x, &corner.y, nullptr, nullptr);
    const int x = std::clamp(corner.x, 0, coverage.width - 1);
    const int y = std::clamp(corner.y + baseline, 0, coverage.height - 1);
    stbtt_MakeGlyphBitmap(&font, &coverage.at(x, y), coverage.width - x, coverage.height - y, coverage.width,
                          scale, scale, glyph);
    int advance = 0;
    stbtt_GetGlyphHMetrics(&font, glyph, &advance, nullptr);
    return static_cast<float>(advance) * scale;
  }
  return 0;
}

}  // namespace zoetrope::app
