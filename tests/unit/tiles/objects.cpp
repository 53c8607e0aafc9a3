// What a game asks of a map: objects, properties, shapes and cells.
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <glm/geometric.hpp>

#include "zoetrope/io/random.hpp"
#include "zoetrope/tiles/queries.hpp"

#include "maps.hpp"

using namespace zoetrope;
using namespace zoetrope::tiles;
using namespace zoetrope::test;

namespace {

bool near(glm::dvec2 a, glm::dvec2 b) { return glm::distance(a, b) < 1e-4; }

bool covers(const Shape& shape, glm::dvec2 least, glm::dvec2 most) {
  return near(shape.bounds().min, least) && near(shape.bounds().max, most);
}

/// Tile 1 is a spike, whose shape is the left of its lower half.
const std::string spike_tileset = R"(<tileset firstgid="1" name="t" tilewidth="8" tileheight="8">
    <image source="tiles.png"/>
    <tile id="1" type="spike">
      <properties><property name="harm" type="int" value="3"/><property name="sound" value="ow"/></properties>
      <objectgroup><object id="1" x="0" y="4" width="2" height="4"/></objectgroup>
    </tile></tileset>)";

}  // namespace

TEST_CASE("properties keep their types, in XML and JSON") {
  for (const std::string& text : {
           tmx(R"(<properties>
                 <property name="title">two
lines</property>
                 <property name="lives" type="int" value="-3"/><property name="g" type="float" value="9.5"/>
                 <property name="dark" type="bool" value="true"/>
                 <property name="fog" type="color" value="#80102030"/>
                 <property name="music" type="file" value="sounds/../a.ogg"/>
                 <property name="boss" type="object" value="7"/>
                 <property name="wind" type="class" propertytype="Wind">
                   <properties><property name="speed" type="float" value="2"/></properties></property>
               </properties>)"),
           std::string(
               R"({"type": "map", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8, "layers": [],
               "properties": [{"name": "title", "type": "string", "value": "two\nlines"},
                 {"name": "lives", "type": "int", "value": -3}, {"name": "g", "type": "float", "value": 9.5},
                 {"name": "dark", "type": "bool", "value": true},
                 {"name": "fog", "type": "color", "value": "#80102030"},
                 {"name": "music", "type": "file", "value": "sounds/../a.ogg"},
                 {"name": "boss", "type": "object", "value": 7},
                 {"name": "wind", "type": "class", "propertytype": "Wind", "value": {"speed": 2}}]})"),
       }) {
    CAPTURE(text);
    const Properties properties = load_text(text).properties;
    REQUIRE(properties.all.size() == 8);
    CHECK(properties.text("title") == "two\nlines");
    CHECK(properties.number("lives") == -3);
    CHECK(properties.find("lives")->type == Property::Type::integer);
    CHECK(properties.number("g") == 9.5);
    CHECK(properties.flag("dark"));
    CHECK(properties.find("fog")->color == io::Rgba{0x10, 0x20, 0x30, 0x80});
    CHECK(properties.text("music") == "a.ogg");
    CHECK(properties.find("boss")->type == Property::Type::object);
    CHECK(properties.find("boss")->text == "7");
    CHECK(properties.find("wind")->members.number("speed") == 2);
    CHECK(properties.number("title", 5) == 5);
  }
}

TEST_CASE("every kind of shape lies where Tiled shows it") {
  io::Warnings warnings;
  const Map map = load_text(tmx(R"(<objectgroup name="Things">
      <object id="1" name="box" x="10" y="20" width="6" height="2" rotation="90"/>
      <object id="2" name="round" x="0" y="0" width="10" height="10"><ellipse/></object>
      <object id="3" type="spawn" x="3.5" y="4"><point/></object>
      <object id="4" name="ramp" x="100" y="50"><polygon points="0,0 10,0 10,-10"/></object>
      <object id="5" name="rope" x="0" y="50"><polyline points="0,0 10,0 10,10"/></object>
      <object id="6" name="sign" x="1" y="2" width="30" height="9"><text>Keep out</text></object>
    </objectgroup>)"),
                            map_files(), &warnings);
  CHECK(warnings.size() == 1);  // Text is not drawn.
  REQUIRE(map.layers.at(0).objects.size() == 6);
  const auto shape = [&](const char* name) { return find_object(map, name)->shape; };
  CHECK(covers(shape("box"), {8, 20}, {10, 26}));
  CHECK(shape("round").contains({5, 1}));
  CHECK(!shape("round").contains({1, 1}));
  CHECK(shape("spawn").kind == Shape::Kind::point);
  CHECK(near(find_object(map, "3")->position, {3.5, 4}));
  CHECK(shape("ramp").contains({108, 48}));
  CHECK(!shape("ramp").contains({102, 42}));
  CHECK(shape("rope").contains({5, 50.5}, 1));
  CHECK(!shape("rope").contains({7, 54}, 1));
  CHECK(find_object(map, "sign")->text == "Keep out");
  CHECK(find_object(map, "nothing") == nullptr);
}

TEST_CASE("an object's own values lie over its template's, and those over its tile's") {
  io::MemoryFiles files = map_files();
  files.add("t.tsx", io::to_bytes(spike_tileset));
  files.add("parts/trap.tx", io::to_bytes(R"(<template><tileset firstgid="1" source="../t.tsx"/>
      <object name="trap" gid="2" width="16" height="16"><properties>
        <property name="harm" type="int" value="5"/><property name="hidden" type="bool" value="true"/>
      </properties></object></template>)"));
  const Map map = load_text(tmx(R"(<tileset firstgid="11" source="t.tsx"/><objectgroup>
      <object id="1" template="parts/trap.tx" x="40" y="40">
        <properties><property name="hidden" type="bool" value="false"/></properties></object></objectgroup>)"),
                            files);
  const Object* trap = find_object(map, "trap");
  REQUIRE(trap != nullptr);
  CHECK(trap->class_name == "spike");
  CHECK(trap->properties.number("harm") == 5);
  CHECK(trap->properties.text("sound") == "ow");
  CHECK(!trap->properties.flag("hidden", true));
  CHECK(covers(trap->shape, {40, 24}, {56, 40}));

  const std::vector<PlacedShape> found = shapes_in(map, {{0, 0}, {99, 99}});
  REQUIRE(found.size() == 1);
  CHECK(covers(found[0].shape, {40, 32}, {44, 40}));
}

TEST_CASE("a tile's collision shape follows its flips and its layer's offset") {
  const Map map = load_text(tmx(spike_tileset + R"(<group name="Near" offsetx="100">
      <properties><property name="solid" type="bool" value="true"/></properties>
      <layer name="Ground" width="2" height="2"><data encoding="csv">2,2147483650,1073741826,536870914</data>
      </layer></group>)"));
  const std::size_t ground = layer_named(map, "Ground");
  CHECK(map.layers[ground].properties.flag("solid"));
  CHECK_THROWS_AS(layer_named(map, "Sky"), io::Error);

  const std::vector<PlacedShape> all = shapes_in(map, {{0, 0}, {200, 200}}, ground);
  REQUIRE(all.size() == 4);
  CHECK(covers(all[0].shape, {100, 4}, {102, 8}));
  CHECK(covers(all[1].shape, {114, 4}, {116, 8}));
  CHECK(covers(all[2].shape, {100, 8}, {102, 12}));
  CHECK(covers(all[3].shape, {112, 8}, {116, 10}));
  CHECK(shapes_in(map, {{103, 0}, {111, 16}}).empty());

  const Tile tile = tile_at(map.scene.layers[ground], {109, 1});
  CHECK(info_of(map, tile)->properties.number("harm") == 3);
  CHECK(name_of(map, tile)->id == 1);
  CHECK(tile_named(map, {"t", 1}).picture() == tile.picture());
}

TEST_CASE("the index of objects finds what looking at each one does, and follows a move when asked") {
  io::Random random(3);
  std::string objects;
  for (int i = 0; i < 400; ++i) {
    objects +=
        fmt::format(R"(<object id="{}" {} x="{}" y="{}" width="{}" height="9" rotation="{}"/>)", i + 1,
                    i % 2 == 0 ? R"(gid="2")" : "", random.integer(-300, 300), random.integer(-300, 300),
                    random.integer(1, i % 50 == 0 ? 400 : 20), random.integer(0, 360));
  }
  Map indexed = load_text(tmx(spike_tileset + "<objectgroup>" + objects + "</objectgroup>"));
  REQUIRE(indexed.layers[0].object_index);
  for (Sprite& sprite : indexed.scene.layers[0].sprites) sprite.position.x += 50;
  index_objects(indexed, 0);
  Map scanned = indexed;
  scanned.layers[0].object_index.reset();

  const auto names_in = [](const Map& map, const Area& area) {
    std::string names;
    for (const PlacedShape& one : shapes_in(map, area))
      names += one.object->id + (one.collision != nullptr ? "c " : " ");
    return names;
  };
  int hits = 0;
  for (int round = 0; round < 300; ++round) {
    const glm::dvec2 corner{random.integer(-320, 320), random.integer(-320, 320)};
    const Area area{corner, corner + glm::dvec2{random.integer(0, 60), random.integer(0, 60)}};
    CHECK(names_in(indexed, area) == names_in(scanned, area));
    hits += int{!names_in(scanned, area).empty()};
  }
  CHECK(hits > 100);
}

TEST_CASE("a tile that is set reads back, within the layer or beyond it") {
  Map map = load_text(tmx_with_data(R"(encoding="csv")", "1,2,3,4"));
  io::Random random(1);
  std::map<std::pair<int, int>, int> wanted{{{0, 0}, 1}, {{1, 0}, 2}, {{0, 1}, 3}, {{1, 1}, 4}};
  for (int round = 0; round < 300; ++round) {
    const std::pair cell{random.integer(-40, 40), random.integer(-4, 4)};
    wanted[cell] = random.integer(0, 8);
    set_tile(map, 0, {cell.first, cell.second}, {static_cast<std::uint32_t>(wanted[cell])});
  }
  io::for_each_point(Box{{-42, -6}, {42, 6}}, [&](Point cell) {
    CHECK(tile_in(map.scene.layers[0], cell).bits == wanted[std::pair<int, int>(cell.x, cell.y)]);
  });
  CHECK_THROWS_AS(set_tile(map, 0, {0, 0}, {99}), std::invalid_argument);
}

TEST_CASE("on every grid, the points round a cell's centre are in that cell") {
  io::Random random(2);
  for (int round = 0; round < 500; ++round) {
    const Grid grid{.orientation = static_cast<Orientation>(round % 5),
                    .cell_px = {random.integer(16, 65), random.integer(16, 65)},
                    .skew_px = {random.integer(-4, 4), random.integer(-4, 4)},
                    .stagger_columns = random.integer(0, 1) == 1,
                    .hex_side_px = random.integer(2, 12)};
    const Point cell{random.integer(-9999, 9999), random.integer(-9999, 9999)};
    const glm::dvec2 away(random.uniform(-0.15F, 0.15F), random.uniform(-0.15F, 0.15F));
    CAPTURE(round);
    CHECK(grid.cell_at(grid.centre_of(cell) + away * glm::dvec2(grid.cell_px)) == cell);
  }
}

TEST_CASE("a tile object gives the collision that was drawn for it, and its picture only if there is none") {
  const Map map =
      load_text(tmx(R"(<tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="tiles.png"/>
      <tile id="0"><objectgroup><object id="1" x="3" y="5" width="2" height="2"/></objectgroup></tile></tileset>
      <objectgroup><object id="1" gid="1" x="0" y="8" width="8" height="8"/>
                   <object id="2" gid="2" x="20" y="8" width="8" height="8"/></objectgroup>)"));
  const Area crown{{0, 0}, {8, 3}};
  CHECK(shapes_in(map, crown).empty());
  CHECK(shapes_in(map, crown, {}, TileObjects::collision_and_picture).size() == 1);
  const std::vector<PlacedShape> all = shapes_in(map, {{0, 0}, {30, 8}});
  REQUIRE(all.size() == 2);
  CHECK(all[0].shape.bounds() == Area{{3, 5}, {5, 7}});
  CHECK(all[1].shape.bounds() == Area{{20, 0}, {28, 8}});
  CHECK(map.scene.art.pictures[all[0].tile.picture()].feet == glm::dvec2(0.5, 0.75));
}
