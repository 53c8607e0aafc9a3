// What a map's file says, and what the scene then holds.
#include <doctest/doctest.h>

#include "zoetrope/tiles/import/importer.hpp"

#include "maps.hpp"

using namespace zoetrope;
using namespace zoetrope::tiles;
using namespace zoetrope::test;

namespace {

const std::vector<std::uint32_t> expected_cells{1, 0, 3 | Tile::flip_x, 8};

std::string tmj(const std::string& layer) {
  return R"({"type": "map", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8, "infinite": false,
             "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "tiles.png"}],
             "layers": [{"type": "tilelayer", "width": 2, "height": 2, )" +
         layer + "}]}";
}

}  // namespace

TEST_CASE("every encoding gives the same cells") {
  const std::string zlib = "eJxjZIAAZgaGBg4gDQAC2ACN";
  for (const std::string& text : {
           tmx_with_data("", R"(<tile gid="1"/><tile/><tile gid="2147483651"/><tile gid="8"/>)"),
           tmx_with_data(R"(encoding="csv")", "\r\n1, 0,\r\n2147483651,8\r\n"),
           tmx_with_data(R"(encoding="base64")", "\n  AQAAAAAAAAADAACACAAAAA==\n"),
           tmx_with_data(R"(encoding="base64" compression="zlib")", zlib),
           tmx_with_data(R"(encoding="base64" compression="gzip")",
                         "H4sIAAAAAAACA2NkgABmBoYGDiANAFpFDrgQAAAA"),
           tmx_with_data(R"(encoding="base64" compression="zstd")",
                         "KLUv/QRogQAAAQAAAAAAAAADAACACAAAAFS//hg="),
           tmj(R"("data": [1, 0, 2147483651, 8])"),
           tmj(R"("name": "\"data\": [5]", "data": [1.0, /* gap */ 0, 2147483651, 8])"),
           tmj(R"("encoding": "base64", "compression": "zlib", "data": ")" + zlib + '"'),
           "\xEF\xBB\xBF" +
               tmj(R"("chunks": [{"x": 0, "y": 0, "width": 2, "height": 2, "data": [1,0,2147483651,8]}])"),
       }) {
    CAPTURE(text);
    io::Warnings warnings;
    const Map map = load_text(text, map_files(), &warnings);
    CHECK(cells_of(map.scene.layers.at(0)) == expected_cells);
    CHECK(warnings.empty());
  }
}

TEST_CASE("an infinite map's chunks may be negative and far apart") {
  const Map map = load_text(tmx(sheet_tileset + R"(<layer width="9" height="9"><data encoding="csv">
      <chunk x="-17" y="-1" width="2" height="2">1,0,2147483651,8</chunk>
      <chunk x="16000000" y="0" width="1" height="1">5</chunk></data></layer>
      <layer width="9" height="9"><data encoding="csv"/></layer>)",
                                R"(infinite="1")"));
  const Layer& layer = map.scene.layers.at(0);
  CHECK(cells_of(layer, {{-17, -1}, {-15, 1}}) == expected_cells);
  CHECK(layer.tiling.provider->tile_at({16'000'000, 0}) == Tile{5});
  CHECK(layer.tiling.bounds == Box{{-32, -16}, {16'000'016, 16}});
  CHECK(map.scene.layers.at(1).tiling.provider == nullptr);
}

TEST_CASE("margin 2 with spacing 1") {
  const Map map = load_text(tmx(R"(<tileset firstgid="1" tilewidth="6" tileheight="6" margin="2" spacing="1">
                                   <image source="tiles.png"/></tileset>)"));
  const std::vector<Picture>& pictures = map.scene.art.pictures;
  REQUIRE(pictures.size() == 1 + 4 * 2);
  CHECK(pictures[1].corner == glm::ivec2(2, 2));
  CHECK(pictures[8].corner == glm::ivec2(23, 9));
}

TEST_CASE("paths are relative to the file that names them") {
  io::MemoryFiles files = map_files();
  files.add("sets/art/tiles.png", io::encode_png(io::Image(8, 8, {0, 255, 0, 255})));
  files.add("sets/cave.tsj", io::to_bytes(R"({"tilewidth": 8, "tileheight": 8, "image": "art\\tiles.png"})"));
  files.add("things/rock.tx", io::to_bytes(R"(<template><tileset firstgid="7" source="../sets/cave.tsj"/>
                                              <object gid="7" width="24" height="16" rotation="30"/></template>)"));
  const Map map = load_text(tmx(R"(<tileset firstgid="1" source="sets/cave.tsj"/>
      <objectgroup><object template="things/rock.tx" x="3" y="4" height="40"/></objectgroup>)"),
                            files);
  REQUIRE(map.scene.art.sheets.size() == 1);
  CHECK(map.scene.art.sheets[0].name == "sets/art/tiles.png");
  const Sprite& sprite = map.scene.layers.at(0).sprites.at(0);
  CHECK(sprite.tile == Tile{1});
  CHECK(sprite.size == glm::dvec2(24, 40));
  CHECK(sprite.pivot == glm::dvec2(0, 40));
  CHECK(sprite.rotation_degrees == 30);
}

TEST_CASE("a group's factors, opacity and tint multiply, and its offset adds") {
  const Map map = load_text(tmx(R"(
      <group name="a" parallaxx="0.5" parallaxy="2" offsetx="4" opacity="0.5" tintcolor="#ff00ff" visible="0">
      <imagelayer name="b" parallaxx="0.5" offsetx="1.5" offsety="-3" opacity="0.5" tintcolor="#00ffff" repeatx="1">
      <image source="tiles.png"/></imagelayer></group>)",
                                R"(parallaxoriginx="7" parallaxoriginy="-1.5")"));
  const Layer& layer = map.scene.layers.at(0);
  CHECK(layer.name == "a/b");
  CHECK(layer.speed == glm::dvec2(0.25, 2));
  CHECK(layer.offset_px == glm::dvec2(5.5, -3));
  CHECK(layer.tint == glm::vec4(0, 0, 1, 0.25));
  CHECK_FALSE(layer.visible);
  CHECK(layer.tiling.bounds.contains({-1'000'000'000, 0}));
  CHECK_FALSE(layer.tiling.bounds.contains({0, 1}));
  CHECK(map.scene.parallax_origin == glm::dvec2(7, -1.5));
  CHECK(map.bounds_px == Box{{0, -3}, {16, 16}});
}

// The sizes are those of Tiled 1.11's tmxrasterizer.
TEST_CASE("the bounds hold an image layer, and both corners of an infinite isometric map") {
  const Map image =
      load_text(tmx(R"(<imagelayer offsetx="30" offsety="-7"><image source="tiles.png"/></imagelayer>)"));
  CHECK(image.bounds_px == Box{{0, -7}, {62, 16}});

  const Map isometric = load_text(tmx(sheet_tileset + R"(<layer><data encoding="csv">
      <chunk x="-16" y="32" width="1" height="1">1</chunk></data></layer>)",
                                      R"(orientation="isometric" infinite="1")"));
  const Point anchor(isometric.content_px);
  CHECK(isometric.bounds_px.size() == Point{128, 128});
  CHECK(isometric.bounds_px.contains(anchor));
}

TEST_CASE("a collection's tiles may be parts of an image, and be fitted to the grid") {
  const Map map = load_text(tmx(R"(
      <tileset firstgid="1" tilerendersize="grid" fillmode="preserve-aspect-fit" objectalignment="center">
      <tile id="40" x="4" y="2" width="16" height="8"><image source="tiles.png"/></tile></tileset>
      <objectgroup><object gid="41" width="32" height="32" opacity="0.25"/></objectgroup>)"));
  const Picture& picture = map.scene.art.pictures.at(1);
  CHECK(picture.corner == glm::ivec2(4, 2));
  CHECK(picture.size == glm::ivec2(16, 8));
  CHECK(picture.drawn_size == glm::ivec2(8, 4));
  CHECK(picture.offset == glm::ivec2(0, -2));
  const Sprite& sprite = map.scene.layers.at(0).sprites.at(0);
  CHECK(sprite.size == glm::dvec2(32, 16));
  CHECK(sprite.pivot == glm::dvec2(16, 8));
  CHECK(sprite.opacity == 0.25F);
}

TEST_CASE("an oblique map's rows and columns move by its skew") {
  const Map map = load_text(
      tmx(sheet_tileset + R"(<layer width="2" height="2"><data encoding="csv">1,1,1,1</data></layer>)",
          R"(orientation="oblique" skewx="4" skewy="-2")"));
  CHECK(map.scene.layers.at(0).tiling.grid.anchor({1, 1}) == Point{8 + 2 * 4, 16 - 2});
  CHECK(map.bounds_px == Box{{0, -4}, {24, 16}});
}

TEST_CASE("what is not drawn is named") {
  io::Warnings warnings;
  const Map map = load_text(tmx(sheet_tileset + R"(
      <layer name="Glow" mode="screen" width="2" height="2"><data encoding="csv">1,9,1,1</data></layer>
      <objectgroup name="Notes"><object><ellipse/></object><object/><object><text>Hi</text></object></objectgroup>)"),
                            map_files(), &warnings);
  CHECK(warnings ==
        io::Warnings{R"(level.tmx: layer "Glow": blend mode screen is drawn as normal)",
                     R"(level.tmx: layer "Glow": tile id 9 is in no tileset; such cells are not drawn)",
                     R"(level.tmx: objectgroup "Notes": 1 text object is not drawn)"});
  CHECK(cells_of(map.scene.layers.at(0)) == std::vector<std::uint32_t>{1, 0, 1, 1});
}

TEST_CASE("maps are found in a dropped folder, the nearest first") {
  const auto files = std::make_shared<io::MemoryFiles>();
  for (const char* path :
       {"game/art/set.json", "game/art/old/b.tmx", "game/maps/a.tmj", "game/.backup.tmx"}) {
    files->add(path, io::to_bytes("{}"));
  }
  CHECK(find_maps({files, {"game"}}) == std::vector<std::string>{"game/maps/a.tmj", "game/art/old/b.tmx"});
  CHECK(find_maps({files, {"game/art/set.json", "game/maps/a.tmj"}}) ==
        std::vector<std::string>{"game/maps/a.tmj"});
}
