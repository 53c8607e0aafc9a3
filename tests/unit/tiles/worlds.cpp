// Tiled's worlds and LDtk's projects.
#include <doctest/doctest.h>

#include "zoetrope/tiles/map.hpp"
#include "zoetrope/tiles/queries.hpp"

#include "maps.hpp"

using namespace zoetrope;
using namespace zoetrope::tiles;
using namespace zoetrope::test;

namespace {

std::string level(const std::string& name, const std::string& rest) {
  return R"({"identifier": ")" + name + R"(", "pxWid": 16, "pxHei": 8, "worldX": -32, "worldY": 8, )" + rest +
         "}";
}

const std::string hall = level("Hall", R"("__bgColor": "#102030",
    "fieldInstances": [{"__identifier": "music", "__type": "FilePath", "__value": "a.ogg"}],
    "layerInstances": [
      {"__identifier": "Things", "__type": "Entities", "layerDefUid": 1, "__gridSize": 8, "__cWid": 2, "__cHei": 1,
       "entityInstances": [{"__identifier": "Door", "iid": "d-1", "px": [12, 8], "__pivot": [0.5, 1], "width": 4,
         "height": 6, "fieldInstances": [
           {"__identifier": "locked", "__type": "Bool", "__value": true},
           {"__identifier": "key", "__type": "LocalEnum.Item", "__value": null},
           {"__identifier": "to", "__type": "EntityRef", "__value": {"entityIid": "d-2"}},
           {"__identifier": "path", "__type": "Array<Point>", "__value": [{"cx": 1, "cy": 0}]}]}]},
      {"__identifier": "Walls", "__type": "IntGrid", "layerDefUid": 2, "__gridSize": 8, "__cWid": 2, "__cHei": 1,
       "__tilesetDefUid": 3, "intGridCsv": [0, 7], "autoLayerTiles": [
         {"px": [8, 0], "src": [0, 0], "f": 0}, {"px": [8, 0], "src": [8, 8], "f": 1}]}])");

io::MemoryFiles project(const std::string& levels) {
  io::MemoryFiles files = map_files();
  files.add("game.ldtk", io::to_bytes(R"({"defs": {
      "layers": [{"uid": 1}, {"uid": 2, "parallaxFactorX": 0.25, "parallaxScaling": false}],
      "tilesets": [{"uid": 3, "identifier": "t", "relPath": "tiles.png", "tileGridSize": 8}]}, )" +
                                      levels + "}"));
  return files;
}

}  // namespace

TEST_CASE("a Tiled world lists its maps, and opens none until it is asked") {
  io::MemoryFiles files = map_files();
  files.add("part_-1_2.tmx", io::to_bytes(tmx_with_data(R"(encoding="csv")", "1,2,3,4")));
  files.add("broken.tmx", io::to_bytes("<map"));
  files.add("all.world", io::to_bytes(R"json({
      "maps": [{"fileName": "gone.tmx", "x": 5, "y": 6, "width": 16, "height": 16},
               {"fileName": "broken.tmx", "x": 0, "y": 0, "width": 16, "height": 16}],
      "patterns": [{"regexp": "part_(-?\\d+)_(\\d+)\\.tmx", "multiplierX": 16, "multiplierY": 32, "offsetX": 1}]})json"));
  io::Warnings warnings;
  const World world = load_world(files, "all.world", &warnings);
  REQUIRE(world.maps.size() == 2);
  CHECK(warnings.at(0).find("gone.tmx") != std::string::npos);
  const WorldMap part = world.only("part_-1_2").maps.at(0);
  CHECK(part.position_px == Point{-15, 64});
  CHECK(cells_of(part.start_loading()->result().scene.layers.at(0)) ==
        std::vector<std::uint32_t>{1, 2, 3, 4});
  CHECK_THROWS_WITH_AS(world.only("broken").maps.at(0).start_loading()->result(),
                       doctest::Contains("broken.tmx"), io::Error);
  CHECK_THROWS_WITH_AS(world.only("attic"), doctest::Contains("attic"), io::Error);
}

TEST_CASE("a pattern that would backtrack without end is refused") {
  io::MemoryFiles files;
  files.add(std::string(60, 'a') + ".tmx", io::to_bytes(tmx("")));
  files.add("all.world", io::to_bytes(R"json({"patterns": [{"regexp": "(a*)*(b)"}]})json"));
  CHECK_THROWS_WITH_AS(load_world(files, "all.world"), doctest::Contains("all.world"), io::Error);
}

TEST_CASE("an LDtk level has its entities, fields, IntGrid, stacked tiles and parallax") {
  const io::MemoryFiles files = project(R"("levels": [)" + hall + "]");
  const World world = load_world(files, "game.ldtk");
  CHECK(world.maps.at(0).position_px == Point{-32, 8});
  const Map map = world.maps[0].start_loading()->result();
  CHECK(map.background == io::Rgba{0x10, 0x20, 0x30, 255});
  CHECK(map.properties.text("music") == "a.ogg");

  const Object* door = find_object(map, "Door");
  REQUIRE(door != nullptr);
  CHECK(door->shape.bounds().min == glm::dvec2(10, 2));
  CHECK(door->properties.flag("locked"));
  CHECK(door->properties.find("key") == nullptr);
  CHECK(door->properties.find("to")->text == "d-2");
  CHECK(door->properties.find("path")->members.all.at(0).point == glm::dvec2(1, 0));

  const std::size_t walls = layer_named(map, "Walls");
  const std::vector<PlacedShape> solid = shapes_in(map, {{0, 0}, {16, 8}}, walls);
  REQUIRE(solid.size() == 1);
  CHECK(solid[0].value == 7);
  CHECK(solid[0].cell == Point{1, 0});
  CHECK(name_of(map, tile_in(map.scene.layers[walls], {1, 0}))->id == 0);
  const Tile above = tile_in(map.scene.layers.at(walls + 1), {1, 0});
  CHECK(name_of(map, above)->id == 5);
  CHECK((above.bits & Tile::flip_x) != 0);
  CHECK(map.scene.layers[walls].speed == glm::dvec2(0.75, 1));
  CHECK(map.scene.layers[walls].parallax_shift_px == glm::dvec2(-2, 0));
}

TEST_CASE("an LDtk project may have several worlds, and levels in files of their own") {
  const std::string outside =
      level("Hall", R"("externalRelPath": "game/Hall.ldtkl", "layerInstances": null)");
  io::MemoryFiles files =
      project(R"("worlds": [{"identifier": "Day", "levels": [)" + hall +
              R"(]}, {"identifier": "Night", "worldLayout": "LinearVertical", "levels": [)" + outside + "," +
              level("Yard", R"("layerInstances": [])") + "]}]");
  const World world = load_world(files, "game.ldtk");
  CHECK(world.only("Day").maps.size() == 1);
  CHECK(world.only("Night").maps.at(1).position_px == Point{0, 8});
  const WorldMap night = world.only("Night/Hall").maps.at(0);
  CHECK_THROWS_WITH_AS(night.start_loading()->result(), doctest::Contains("Hall.ldtkl"), io::Error);
  files.add("game/Hall.ldtkl", io::to_bytes(hall));
  CHECK(find_object(night.start_loading()->result(), "d-1") != nullptr);
}

TEST_CASE("load takes a map, or a world's level, and says so when it has left other maps out") {
  io::MemoryFiles files = map_files();
  files.add("first.tmx", io::to_bytes(tmx_with_data(R"(encoding="csv")", "1,2,3,4")));
  files.add("second.tmx", io::to_bytes(tmx_with_data(R"(encoding="csv")", "4,3,2,1")));
  files.add("both.world",
            io::to_bytes(R"({"maps": [{"fileName": "first.tmx"}, {"fileName": "second.tmx", "x": 16}]})"));
  io::Warnings warnings;
  const auto first_cell = [&](const char* path, const char* level) {
    return cells_of(tiles::load(files, path, {level, &warnings}).scene.layers.at(0)).at(0);
  };
  CHECK(first_cell("second.tmx", "") == 4);
  CHECK(first_cell("both.world", "second") == 4);
  CHECK(warnings.empty());
  CHECK(first_cell("both.world", "") == 1);
  CHECK(warnings.at(0).find("both.world: has 2 maps") == 0);
  CHECK_THROWS_AS(first_cell("first.tmx", "second"), io::Error);
}

TEST_CASE("a broken first map of a world is passed over, unless all are broken") {
  io::MemoryFiles files = map_files();
  files.add("broken.tmx", io::to_bytes("<map"));
  files.add("room.tmx", io::to_bytes(tmx_with_data(R"(encoding="csv")", "1,2,3,4")));
  const auto load_with = [&](const std::string& second, io::Warnings& warnings) {
    files.add("two.world", io::to_bytes(R"({"maps": [{"fileName": "broken.tmx", "width": 16, "height": 16},
        {"width": 16, "height": 16, "fileName": ")" +
                                        second + R"("}]})"));
    return load(files, "two.world", {.warnings = &warnings});
  };
  io::Warnings warnings;
  CHECK(load_with("room.tmx", warnings).layers.size() == 1);
  CHECK(warnings.at(0).starts_with("broken.tmx"));
  CHECK_THROWS_AS(load_with("broken.tmx", warnings), io::Error);
}

TEST_CASE("a world that gives no sizes finds them without its tilesets") {
  io::MemoryFiles files;
  files.add("room.tmx", io::to_bytes(tmx_with_data(R"(encoding="csv")", "1,2,3,4")));
  files.add(
      "open.tmx",
      io::to_bytes(
          tmx(sheet_tileset + R"(<layer><data><chunk x="-16" y="0" width="16" height="16"/></data></layer>)",
              R"(infinite="1")")));
  files.add("a.world",
            io::to_bytes(R"({"maps": [{"fileName": "room.tmx", "x": 5}, {"fileName": "open.tmx"}]})"));
  const World world = load_world(files, "a.world");
  CHECK((world.maps.at(0).bounds_px == Box{{5, 0}, {21, 16}}));
  CHECK((world.maps.at(1).bounds_px == Box{{-128, 0}, {0, 128}}));
}

TEST_CASE("the defaults of classes come from the Tiled project above the map") {
  io::MemoryFiles files = map_files();
  files.add("game.tiled-project", io::to_bytes(R"({"propertyTypes": [
      {"type": "class", "name": "Foe", "members": [
        {"name": "health", "type": "int", "value": 30}, {"name": "flies", "type": "bool", "value": true},
        {"name": "cry", "type": "file", "value": "sounds/cry.ogg"},
        {"name": "loot", "type": "class", "propertyType": "Loot", "value": {"gold": 7}}]},
      {"type": "class", "name": "Loot", "members": [
        {"name": "gold", "type": "int", "value": 1}, {"name": "chance", "type": "float", "value": 0.5}]}]})"));
  files.add("maps/a.tmx",
            io::to_bytes(tmx(R"(<objectgroup class="Loot"><object name="bat" type="Foe"><properties>
      <property name="health" type="int" value="5"/>
      <property name="loot" type="class" propertytype="Loot"><properties><property name="chance" type="float" value="1"/></properties></property>
      <property name="spare" type="class" propertytype="Loot"/></properties></object></objectgroup>)",
                             R"(class="Foe")")));
  const Map map = load(files, "maps/a.tmx");
  const Properties& bat = find_object(map, "bat")->properties;
  CHECK(bat.number("health") == 5);
  CHECK(bat.flag("flies"));
  CHECK(bat.text("cry") == "sounds/cry.ogg");
  CHECK(bat.find("loot")->members.number("gold") == 7);
  CHECK(bat.find("loot")->members.number("chance") == 1);
  CHECK(bat.find("spare")->members.number("gold") == 1);
  CHECK(map.properties.number("health") == 30);
  CHECK(map.layers[0].properties.number("chance") == 0.5);

  files.add("game.tiled-project", io::to_bytes(R"({"propertyTypes": [{"type": "class", "name": "Foe",
      "members": [{"name": "self", "type": "class", "propertyType": "Foe"}]}]})"));
  io::Warnings warnings;
  CHECK(load(files, "maps/a.tmx", {.warnings = &warnings}).properties.all.empty());
  CHECK(warnings.size() == 1);
}
