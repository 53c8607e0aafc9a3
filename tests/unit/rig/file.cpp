#include <fmt/format.h>

#include "zoetrope/rig/import/write.hpp"
#include "zoetrope/rig/paint.hpp"

#include "support/errors.hpp"
#include "support/rigs.hpp"

namespace zoetrope::rig {
namespace {

Rig read(const std::string& text) {
  io::Warnings warnings;
  return read_rig(io::bytes_of(text), "pet.json", warnings);
}

std::string file_with(const std::string& parts, const std::string& more = "") {
  return fmt::format(R"({{"format": "zoetrope-rig", "version": 1,{}"parts": [{}]{}}})", '\n', parts, more);
}

void check_refused(const std::string& text, std::initializer_list<std::string_view> parts) {
  test::check_refused([&] { read(text); }, parts);
}

TEST_CASE("save then open, and print then paste, are exact") {
  for (const Rig& rig : {test::built_in_rig(), test::built_in_rig("chick"), test::random_rig(200, 1)}) {
    CHECK(read(write_rig(rig)) == rig);
    io::Random random(2);
    for (const float widest_deg : {1e-9F, 1.0F, largest_angle_deg}) {
      const Pose pose = test::random_pose(rig, random, widest_deg);
      CHECK(read_pose(rig, write_pose(rig, pose), "clipboard") == pose);
    }
  }
}

TEST_CASE("a printed pose goes into a rig file as it is") {
  const std::string part = R"({"name": "a"})";
  const Pose pose{{1, 2, 3}, {{0.1F, -270, 5}}};
  const std::string clips = R"(, "clips": [{"name": "c", "duration": 1, "keys": [{"time": 0, "pose": )" +
                            write_pose(read(file_with(part)), pose) + "}]}]";
  CHECK(read(file_with(part, clips)).clips[0].keys[0].pose == pose);
}

TEST_CASE("a file may have a byte order mark, CRLF, comments, and children before parents") {
  const Rig rig = read("\xEF\xBB\xBF// mine\r\n" +
                       file_with("{\"name\": \"b\", \"parent\": \"a\"},\r\n{\"name\": \"a\"}"));
  CHECK(rig.name == "pet");
  CHECK(rig.parts[0].name == "a");
  CHECK(rig.parts[1].parent == 0);
  CHECK(rig.states[0].name == "idle");
}

TEST_CASE("a misspelt key is warned of") {
  io::Warnings warnings;
  read_rig(io::bytes_of(file_with(R"({"name": "a", "colour": "#fff"})")), "pet.json", warnings);
  CHECK(warnings == io::Warnings{"pet.json: parts[0].colour: is not part of the format, and is ignored"});
}

TEST_CASE("a bad part is refused with its place") {
  check_refused(file_with(R"({"name": "a", "parent": "z"})"),
                {"pet.json: parts[0].parent", R"(no part named "z")"});
  check_refused(file_with(R"({"name": "a", "parent": "b"}, {"name": "b", "parent": "a"})"),
                {"parts[1].parent", "b > a > b"});
  check_refused(file_with(R"({"name": "a", "parent": "a"})"), {"parts[0].parent", "cycle"});
  check_refused(file_with(R"({"name": "a"}, {"name": "a"})"), {"parts[1].name", "already"});
  check_refused(file_with(R"({"name": "a", "size": [1, 1e999, 1]})"),
                {"line 2", "1e999 is not a finite number"});
  check_refused(file_with(R"({"name": "a", "size": [1, NaN, 1]})"), {"line 2, column"});
  check_refused(file_with(R"({"name": "a", "size": [1, null, 1]})"), {"parts[0].size[1]", "finite"});
  check_refused(file_with(R"({"name": "a", "size": [1, -1, 1]})"), {"parts[0].size[1]", "from 0"});
  check_refused(file_with(R"({"name": "a", "color": "orange"})"), {"parts[0].color", "#f28a22"});
  check_refused(file_with(R"({"name": "a", "paint": {"top": "spots"}})"),
                {"parts[0].paint.top", "no picture"});
  check_refused(file_with(""), {"parts", "at least one"});
  check_refused(write_rig(test::random_rig(257, 0)), {"parts: has 257 parts; the limit is 256"});
  check_refused(R"({"format": "zoetrope-rig", "version": 4})", {"newer"});
}

TEST_CASE("a bad clip, state or pose is refused with its place") {
  const auto keyed = [](const std::string& keys) {
    return file_with(R"({"name": "a"})",
                     R"(, "clips": [{"name": "c", "duration": 1, "keys": [)" + keys + "]}]");
  };
  check_refused(keyed(""), {"clips[0].keys", "at least one"});
  check_refused(keyed(R"({"time": 2})"), {"clips[0].keys[0].time", "from 0 to 1"});
  check_refused(keyed(R"({"time": 0.5}, {"time": 0.5})"), {"keys[1].time", "later"});
  check_refused(keyed(R"({"time": 0, "curve": "bouncy"})"), {"keys[0].curve", "ease-in"});
  check_refused(keyed(R"({"time": 0, "pose": {"rotations": {"b": [0, 0, 0]}}})"),
                {"pose.rotations.b", "no part"});
  check_refused(file_with(R"({"name": "a"})", R"(, "states": [{"name": "s", "clip": "x"}])"),
                {"states[0].clip"});
  test::check_refused([] { read_pose(test::built_in_rig(), "{}", "the clipboard"); },
                      {"the clipboard", "not a pose"});
}

TEST_CASE("shapes cover their area, over a PNG") {
  const auto covered = [](const Picture& picture) {
    float sum = 0;
    for (const io::Rgba& pixel : paint(picture, 100, 0).pixels) sum += pixel.a / 255.0F;
    return doctest::Approx(sum).epsilon(0.01);
  };
  const io::Rgba red{255, 0, 0, 255};
  CHECK(covered({.shapes = {{Shape::Kind::ellipse, red, {50, 50, 40, 10}}}}) == 3.1416 * 400);
  CHECK(covered({.shapes = {{Shape::Kind::polygon, red, {0, 0, 40, 0, 0, 60}}}, .symmetric = true}) == 2400);
  CHECK(covered({.shapes = {{Shape::Kind::stroke, red, {20, 50, 20, 80, 50, 20}}}}) == 1200 + 314.16);

  const Picture blue{
      .png_base64 =
          "data:image/png;base64,"
          "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVQI12NgYPj/HwADAgH/HXJk1AAAAABJRU5ErkJggg==",
      .shapes = {{Shape::Kind::ellipse, red, {50, 50, 20, 20}}}};
  const io::Image image = paint(blue, 16, 1);
  CHECK(image.at(0, 0) == io::Rgba{0, 0, 255, 255});
  CHECK(image.at(8, 8) == red);
  check_refused(file_with(R"({"name": "a"})", R"(, "pictures": [{"name": "p", "png": "AAAA"}])"),
                {"pictures[0].png"});
}

}  // namespace
}  // namespace zoetrope::rig
