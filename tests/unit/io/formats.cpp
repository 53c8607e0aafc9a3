#include <cstdlib>

#include "zoetrope/io/files.hpp"
#include "zoetrope/io/image.hpp"
#include "zoetrope/io/import/png_stream.hpp"
#include "zoetrope/io/random.hpp"
#include "zoetrope/io/text/base64.hpp"
#include "zoetrope/io/text/json.hpp"
#include "zoetrope/io/text/text.hpp"
#include "zoetrope/io/write.hpp"
#include "zoetrope/io/zip/zip.hpp"

#include "support/errors.hpp"
#include "support/places.hpp"

using namespace zoetrope;
using namespace std::string_literals;
using test::check_refused;

namespace {

io::Json parse(const std::string& text) { return io::parse_json(io::bytes_of(text), "f.json"); }

io::Image noise(int width, int height) {
  io::Random random(7);
  const auto byte = [&] { return static_cast<std::uint8_t>(random.bits()); };
  io::Image image(width, height);
  for (io::Rgba& pixel : image.pixels) pixel = {byte(), byte(), byte(), byte()};
  return image;
}

}  // namespace

TEST_CASE("JSON opens as editors save it") {
  for (const std::string& text : {"\xEF\xBB\xBF[\"é\"]\r\n"s, "// it's \"[\n[/* [ */\"é\"]"s})
    CHECK(parse(text)[0] == "é");
}

TEST_CASE("JSON that is not UTF-8 is refused as that") {
  for (const std::string& text :
       {"[\"\xE9\"]"s, "\xFF\xFE[\0\"\0\xE9\0\"\0]\0"s, "\xFE\xFF\0[\0\"\0\xE9\0\"\0]"s})
    check_refused([&] { parse(text); }, {"f.json", "is not UTF-8"});
}

TEST_CASE("bad JSON is refused with its place") {
  check_refused([] { parse("{\n\"a\": ]"); }, {"f.json", "line 2"});
  check_refused([] { parse(" \n"); }, {"is empty"});
  check_refused([] { parse("/*\"*/" + std::string(1'000'000, '[')); }, {"nesting", "128"});

  const io::Json document = parse(R"({"format": "x", "version": 2, "parts": [{"size": [1, "2"]}]})");
  const io::JsonField root(document, "f.json");
  check_refused([&] { root["parts"].items()[0]["size"].numbers(2); }, {"f.json: parts[0].size[1]: must be"});
  check_refused([&] { root["name"].text(); }, {"name: is missing"});
  check_refused([&] { root.version_of("x", 1); }, {"version 2", "newer"});
  check_refused([&] { root.version_of("y", 2); }, {"not a y file"});
  CHECK(root.version_of("x", 2) == 2);
}

TEST_CASE("printed JSON reads back the same") {
  const io::Json document = parse(R"({"b": [1, 0.1, -3], "a": {"\"": [[], {}, null]}})");
  CHECK(parse(io::print_json(document)) == document);
  CHECK(io::print_json(document).find("[1, 0.1, -3]") != std::string::npos);
}

TEST_CASE("PNG is lossless, and a damaged or huge one is refused") {
  const io::Image image = noise(37, 11);
  io::Bytes png = io::encode_png(image);
  CHECK(io::decode_image(png, "a.png") == image);
  CHECK(io::decode_image16(png, "a.png").at(5, 5).g == image.at(5, 5).g * 257);
  check_refused([&] { io::decode_image(io::ByteView(png).first(200), "a.png"); }, {"a.png", "cut short"});
  png[17] = 1;
  check_refused([&] { io::decode_image(png, "a.png"); }, {"65573 pixels on one side", "32768"});
}

TEST_CASE("premultiplied colour survives a trip through straight alpha") {
  io::Image image = noise(256, 256);
  io::premultiply(image);
  io::Image trip = image;
  io::unpremultiply(trip);
  io::premultiply(trip);
  CHECK(trip == image);
}

TEST_CASE("a PNG made row by row decodes to its rows") {
  for (const int width : {1, 37, 700}) {
    const io::Image image = noise(width, 300);
    io::PngStream png({image.width, image.height});
    for (int y = 0; y < image.height; ++y)
      png.add_row(std::span(image.pixels).subspan(std::size_t(y) * width, width));
    CHECK(io::decode_image(png.take(), "rows.png") == image);
  }
}

TEST_CASE("base64 is written as RFC 4648 has it") {
  CHECK(io::encode_base64(io::to_bytes("f")) == "Zg==");
  CHECK(io::encode_base64(io::to_bytes("fo")) == "Zm8=");
  CHECK(io::encode_base64(io::to_bytes("foobar")) == "Zm9vYmFy");
  CHECK(io::encode_base64(io::Bytes{0xFB, 0xFF, 0xBF}) == "+/+/");
}

TEST_CASE("another program unpacks our zip") {
  const test::ScratchFolder folder;
  const std::vector<io::OutputFile> files = {{"a.png", io::encode_png(noise(9, 9))}, {"empty", {}}};
  io::write_file(folder / "x.zip", io::zip(files));
  REQUIRE(std::system(("cd " + folder.path() + " && cmake -E tar xf x.zip").c_str()) == 0);
  for (const io::OutputFile& file : files) CHECK(io::DiskFiles().read(folder / file.name) == file.contents);
}

TEST_CASE("figures read well") {
  CHECK(io::format_count(1234567).c_str() == "1,234,567"s);
  CHECK(io::format_bytes(999).c_str() == "999 B"s);
  CHECK(io::format_bytes(999'999).c_str() == "1.0 MB"s);
}
