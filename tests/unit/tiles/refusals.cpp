// Bad maps get one message that names the file and the cause.
#include "zoetrope/io/random.hpp"

#include "maps.hpp"
#include "support/errors.hpp"

using namespace zoetrope;
using namespace zoetrope::test;

namespace {

void refused(const std::string& text, std::string_view cause) {
  check_refused([&] { load_text(text); }, {"level.tmx", cause});
}

}  // namespace

TEST_CASE("files that are not maps") {
  refused(" \n", "is empty");
  refused("PK\3\4", "neither XML nor");
  refused("<map>\n\n<layer></map>", "line 3");
  refused("{\"data\": [1,\n2],\n]", "line 3");
  refused(sheet_tileset, "it holds a tileset");
  refused(R"({"name": "a package"})", "is not a Tiled map");
}

TEST_CASE("attributes that make no sense") {
  refused(tmx("", R"(orientation="round")"), "one of orthogonal, isometric");
  refused(tmx("", R"(orientation="oblique" skewx="8" skewy="8")"), "flat");
  refused(tmx("", R"(backgroundcolor="#12")"), "backgroundcolor");
  refused(R"(<map width="2" height="2" tilewidth="0" tileheight="8"/>)", "tilewidth");
  refused(tmx(R"(<imagelayer name="Sky" parallaxx="nan"/>)"), R"(imagelayer "Sky": parallaxx is "nan")");
  refused(tmx(R"(<tileset><tile id="0" x="30" width="9"><image source="tiles.png"/></tile></tileset>)"),
          "outside");
}

TEST_CASE("a missing image, tileset or template is named") {
  refused(tmx(R"(<imagelayer><image source="art/sky.png"/></imagelayer>)"), "art/sky.png");
  const std::string missing = R"(<tileset firstgid="9" source="cave.tsx"/>)";
  refused(tmx(missing + R"(<objectgroup><object gid="9"/></objectgroup>)"), "cave.tsx");
  refused(tmx(missing + R"(<layer width="2" height="2"><data encoding="csv">0,0,0,12</data></layer>)"),
          "cave.tsx");
  refused(tmx(R"(<objectgroup><object template="rock.tx"/></objectgroup>)"), "rock.tx");
}

TEST_CASE("data that does not fit its layer") {
  refused(tmx_with_data(R"(encoding="csv")", "1,2,3"), R"(layer "Ground": has data for 3 cells)");
  refused(tmx_with_data(R"(encoding="csv")", "1,2,3,4,5"), "more data than its 2x2 cells");
  refused(tmx_with_data(R"(encoding="csv")", "1,-2,3,4"), R"("-2" is not a tile id)");
  refused(tmx_with_data(R"(encoding="csv")", "1,4294967296,3,4"), "4294967296");
  refused(tmx_with_data(R"(encoding="base64")", "1,2"), "not base64");
  refused(tmx_with_data(R"(encoding="base64" compression="zlib")", "eJxjZGBg"), "damaged or cut short");
  refused(tmx_with_data(R"(encoding="base64" compression="zstd")", "KLUv/QRo"), "damaged or cut short");
  refused(tmx_with_data(R"(encoding="base64" compression="lzma")", ""), "lzma");
}

TEST_CASE("compressed data far larger than its layer is refused without being unpacked") {
  // A Zstandard header, then blocks that each repeat one byte 131,072 times: 39 GB in all.
  std::string data = "KLUv/QBY";
  for (int three_blocks = 0; three_blocks < 100'000; ++three_blocks) data += "AgAQAAIAEAACABAA";
  refused(tmx_with_data(R"(encoding="base64" compression="zstd")", data), "more data than its 2x2 cells");
}

TEST_CASE("limits are met before anything is allocated") {
  refused(tmx(R"(<layer width="1000000" height="1000000"><data encoding="csv">1</data></layer>)"),
          "the limit is");
  std::string nested;
  for (int depth = 0; depth < 50'000; ++depth) nested += "<group>";
  for (int depth = 0; depth < 50'000; ++depth) nested += "</group>";
  refused(tmx(nested), "nesting");
}

TEST_CASE("a map with any one character changed is read or refused") {
  const std::string good = tmx(
      R"(<tileset firstgid="1" tilewidth="8" tileheight="8" margin="0"><tileoffset x="1"/><image source="tiles.png"/>
         <tile id="1"><animation><frame tileid="2" duration="9"/></animation></tile></tileset>
         <group><layer width="2" height="2"><data encoding="csv">1,2,3,4</data></layer></group>
         <objectgroup><object gid="2" x="1" width="3"/></objectgroup>)",
      R"(orientation="hexagonal" hexsidelength="4")");
  io::Random random(8);
  const io::MemoryFiles files = map_files();
  int read = 0;
  for (std::size_t at = 0; at < good.size() * 3; ++at) {
    std::string text = good;
    text[at / 3] = "0199-e.<\" "[random.integer(0, 9)];
    try {
      read += load_text(text, files).bounds_px.empty() ? 0 : 1;
    } catch (const io::Error& error) {
      CHECK(std::string_view(error.what()).starts_with("level.tmx: "));
    }
  }
  CHECK(read > 100);
}
