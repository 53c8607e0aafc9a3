// GIF and APNG files, put together here byte by byte.
#include "support/animations.hpp"
#include "support/errors.hpp"

using namespace zoetrope;
using namespace zoetrope::patch;

namespace {

void append(io::Bytes& bytes, std::initializer_list<int> more) {
  for (const int byte : more) bytes.push_back(static_cast<std::uint8_t>(byte));
}

auto open(const io::Bytes& file) {
  const auto files = std::make_shared<io::MemoryFiles>();
  files->add("moving", file);
  return test::load_files({files, {"moving"}});
}

struct GifImage {
  io::Rect area;
  std::string_view colours;  ///< A digit a pixel: the red that it shows. 0 is transparent.
  int disposal = 0;
  int delay = 5;
  bool interlaced = false;
};

/// With 7-bit colours and a clear code before each, every code is one byte.
io::Bytes gif(int width, int height, std::initializer_list<GifImage> images) {
  io::Bytes file = io::to_bytes("GIF89a");
  append(file, {width, width >> 8, height, height >> 8, 0x86, 1, 0});
  for (int colour = 0; colour < 128; ++colour) append(file, {colour, 0, 0});
  for (const GifImage& image : images) {
    const io::Rect& area = image.area;
    append(file, {0x21, 0xF9, 4, image.disposal << 2 | 1, image.delay, 0, 0, 0});
    append(file, {0x2C, area.x, 0, area.y, 0, area.width, 0, area.height, 0, image.interlaced ? 0x40 : 0, 7});
    for (const char digit : image.colours) append(file, {2, 128, digit - '0'});
    append(file, {1, 129, 0});
  }
  append(file, {0x3B});
  return file;
}

std::string digits(const Animation& animation) {
  std::string text;
  for (int frame = 0; frame < animation.frame_count(); ++frame) {
    for (const io::Rgba pixel : animation.frame(frame).pixels)
      text += pixel.a == 0 ? '.' : static_cast<char>('0' + pixel.r);
    text += ' ';
  }
  return text;
}

struct ApngImage {
  int x;
  io::Image image;
  int disposal = 0;
  int blend = 0;
};

void append_chunk(io::Bytes& file, std::string_view type, const io::Bytes& data) {
  append(file, {0, 0, 0, static_cast<int>(data.size())});
  file.insert(file.end(), type.begin(), type.end());
  file.insert(file.end(), data.begin(), data.end());
  append(file, {0, 0, 0, 0});
}

/// Two pixels by one, with a still image that is not part of the animation.
io::Bytes apng(std::initializer_list<ApngImage> images) {
  constexpr std::ptrdiff_t header_end = 33;
  const auto data_of = [](const io::Bytes& png) {
    return io::Bytes(png.begin() + header_end + 8, png.end() - 16);
  };
  const io::Bytes still = io::encode_png(io::Image(2, 1, {9, 9, 9, 255}));
  io::Bytes file(still.begin(), still.begin() + header_end);
  append_chunk(file, "acTL", {0, 0, 0, static_cast<std::uint8_t>(images.size()), 0, 0, 0, 0});
  append_chunk(file, "IDAT", data_of(still));
  for (const ApngImage& part : images) {
    io::Bytes control;
    for (const int word : {0, part.image.width, 1, part.x, 0}) append(control, {0, 0, 0, word});
    append(control, {0, 3, 0, 0, part.disposal, part.blend});
    append_chunk(file, "fcTL", control);
    io::Bytes data = data_of(io::encode_png(part.image));
    data.insert(data.begin(), 4, 0);
    append_chunk(file, "fdAT", data);
  }
  append_chunk(file, "IEND", {});
  return file;
}

io::Bytes gif_with_every_disposal() {
  return gif(
      3, 1,
      {{{0, 0, 3, 1}, "111", 1}, {{0, 0, 2, 1}, "20", 3}, {{1, 0, 1, 1}, "3", 2, 12}, {{2, 0, 2, 1}, "45"}});
}

io::Bytes apng_with_every_disposal() {
  return apng({{0, io::Image(2, 1, {200, 0, 0, 255})},
               {1, io::Image(1, 1, {0, 255, 0, 51}), 2, 1},
               {0, io::Image(1, 1, {0, 0, 255, 51}), 1, 0},
               {1, io::Image(1, 1), 0, 1}});
}

}  // namespace

TEST_CASE("GIF: disposal, transparency, clipping and delays") {
  const auto animation = open(gif_with_every_disposal());
  CHECK(digits(*animation) == "111 211 131 1.4 ");
  CHECK(animation->timeline().durations_ms == std::vector<double>{50, 50, 120, 50});
}

TEST_CASE("several animated files get a tag each") {
  const auto files = std::make_shared<io::MemoryFiles>();
  for (const char* name : {"run.gif", "walk.gif"}) files->add(name, gif_with_every_disposal());
  const auto animation = test::load_files({files, files->list("")});
  const std::vector<Tag>& tags = animation->timeline().tags;
  REQUIRE(tags.size() == 2);
  CHECK((tags[1].name == "walk" && tags[1].from == 4 && tags[1].to == 7));
}

TEST_CASE("GIF: interlaced rows") {
  CHECK(digits(*open(gif(1, 8, {{.area = {0, 0, 1, 8}, .colours = "15372468", .interlaced = true}}))) ==
        "12345678 ");
}

TEST_CASE("GIF: as in browsers, an image with a delay of 10 ms or less is a frame of 100 ms") {
  for (const int delay : {0, 1, 2}) {
    const auto animation = open(gif(2, 1, {{{0, 0, 1, 1}, "1", 0, delay}, {{1, 0, 1, 1}, "2", 0, 5}}));
    CHECK(digits(*animation) == "1. 12 ");
    CHECK(animation->timeline().durations_ms == std::vector<double>{delay < 2 ? 100.0 : 20.0, 50});
  }
}

TEST_CASE("GIF: a missing trailer is forgiven, a huge screen is not") {
  io::Bytes file = gif_with_every_disposal();
  file.pop_back();
  CHECK(open(file)->frame_count() == 4);
  test::check_refused([] { open(gif(65535, 65535, {{{0, 0, 1, 1}, "1"}})); }, {"moving", "limit"});
  test::check_refused([] { open(gif(1, 1, {})); }, {"holds no image"});
}

TEST_CASE("APNG: blending, disposal and delays") {
  using Pixels = std::vector<io::Rgba>;
  const io::Rgba red{200, 0, 0, 255};
  const auto animation = open(apng_with_every_disposal());
  REQUIRE(animation->frame_count() == 4);
  CHECK(animation->frame(0).pixels == Pixels{red, red});
  CHECK(animation->frame(1).pixels == Pixels{red, {160, 51, 0, 255}});
  CHECK(animation->frame(2).pixels == Pixels{{0, 0, 51, 51}, red});
  CHECK(animation->frame(3).pixels == Pixels{{}, red});
  CHECK(animation->timeline().durations_ms[0] == 30);
  test::check_refused([] { open(apng({{1, io::Image(2, 1)}})); }, {"moving", "outside the picture"});
}

TEST_CASE("a damaged GIF or APNG opens or is refused by name, and does nothing worse") {
  io::Random random(9);
  for (const io::Bytes& whole : {gif_with_every_disposal(), apng_with_every_disposal()}) {
    test::check_refused([&] { open({whole.begin(), whole.end() - 20}); }, {"moving", "cut short"});
    for (int round = 0; round < 400; ++round) {
      io::Bytes file = whole;
      const int at = random.integer(24, static_cast<int>(file.size()) - 1);
      file[at] = static_cast<std::uint8_t>(random.bits());
      if (round % 4 == 0) file.resize(at);
      try {
        const int frames = open(file)->frame_count();
        CHECK(frames > 0);
      } catch (const io::Error& error) {
        CHECK(std::string_view(error.what()).starts_with("moving: "));
      }
    }
  }
}
