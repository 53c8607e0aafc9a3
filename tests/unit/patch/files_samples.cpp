// Other people's files, against what their makers say they hold.
#include <regex>

#include <doctest/doctest.h>

#include "zoetrope/io/files/path.hpp"

#include "support/animations.hpp"
#include "support/places.hpp"

using namespace zoetrope;
using namespace zoetrope::patch;

namespace {

const io::DiskFiles disk;

std::vector<std::string> captures(const std::string& text, const char* pattern) {
  const std::regex expression(pattern);
  return {std::sregex_token_iterator(text.begin(), text.end(), expression, 1), {}};
}

}  // namespace

TEST_CASE("the GIF conformance files give their expected frames and delays") {
  int files = 0;
  for (const std::string& path : disk.list(test::sample("frames/gif-disposal"))) {
    if (io::extension(path) != ".conf") continue;
    CAPTURE(path);
    const std::string conf(io::as_text(disk.read(path)));
    const auto animation = test::load_path(io::resolve(path, captures(conf, "input = (.+)")[0]));
    const std::vector<std::string> frames = captures(conf, "pixels = (.+)");
    const std::vector<std::string> delays = captures(conf, "delay = (.+)");
    // The suite joins an image without a delay to the next. Browsers show it for 100 ms, so there are more
    // frames.
    const bool joins = animation->frame_count() > static_cast<int>(frames.size());
    std::size_t expected = 0;
    for (int frame = 0; frame < animation->frame_count(); ++frame) {
      const double duration_ms = animation->timeline().durations_ms[frame];
      if (joins && duration_ms == 100) continue;
      REQUIRE(expected < frames.size());
      const io::Image image = animation->frame(frame);
      CHECK(std::string(io::as_text(io::bytes_of(image.pixels))) ==
            std::string(io::as_text(disk.read(io::resolve(path, frames[expected])))));
      CHECK(duration_ms == (delays.empty() ? 100 : 10 * std::stoi(delays[expected])));
      ++expected;
    }
    CHECK(expected == frames.size());
    ++files;
  }
  CHECK(files == 10);
}

TEST_CASE("PngSuite opens, and matches its reference decodes") {
  int compared = 0;
  for (const std::string& path : disk.list(test::sample("pngsuite"))) {
    if (io::extension(path) != ".png") continue;
    CAPTURE(path);
    const io::Image image = test::load_path(path)->frame(0);
    const std::string expected = io::join(test::sample("pngsuite/expected-rgba8"), io::file_name(path));
    if (!disk.is_file(expected)) continue;
    CHECK(image == test::premultiplied(io::decode_image(disk.read(expected), expected)));
    ++compared;
  }
  CHECK(compared > 70);
}

TEST_CASE("an APNG gives the frames that it was made from") {
  const auto animated = test::load_path(test::sample("frames/apngasm-logo/apngasm.png"));
  const auto stills = test::load_path(test::sample("frames/apngasm-logo/png"));
  REQUIRE(animated->frame_count() == stills->frame_count());
  for (int frame = 0; frame < stills->frame_count(); ++frame)
    CHECK(animated->frame(frame) == stills->frame(frame));
}

TEST_CASE("Aseprite's own export has its durations and tags") {
  CHECK(test::load_path(test::sample("frames/aseprite-deliveryman"))->timeline() ==
        Timeline{{1000, 50, 100, 100, 100, 100}, {{"idle", 0, 1}, {"walk", 2, 5}}});
}

TEST_CASE("character sets pack to a fraction") {
  for (const auto& [name, most] : {std::pair{"godette", 0.25}, {"sylvie-blue", 0.30}, {"eileen", 0.42}}) {
    const Pack pack =
        Packer(test::load_path(test::sample(std::string("frames/") + name)), Layout::cells).result();
    CHECK(static_cast<double>(pack.packed_bytes()) <= most * static_cast<double>(pack.source_bytes()));
  }
}
