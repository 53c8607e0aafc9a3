#include <string>

#include <doctest/doctest.h>

#include "zoetrope/io/error.hpp"
#include "zoetrope/patch/batch.hpp"

using namespace zoetrope;
using namespace zoetrope::patch;

TEST_CASE("a player runs a tag in its direction, as often as it asks, and holds the last frame") {
  const auto played = [](Direction direction, int repeat) {
    const Timeline timeline{std::vector<double>(5, 100), {{"swing", 1, 3, direction, repeat}}};
    Player player(timeline);
    player.advance(7);
    player.play("swing");
    player.advance(0.05);
    std::string frames;
    for (int step = 0; step < 9; ++step) {
      player.play("swing");
      frames += std::to_string(player.frame()) + (player.finished() ? "." : "");
      player.advance(0.1);
    }
    CHECK_THROWS_WITH_AS(player.play("leap"), doctest::Contains("leap"), io::Error);
    return frames;
  };
  CHECK(played(Direction::forward, 0) == "123123123");
  CHECK(played(Direction::forward, 2) == "1231233.3.3.");
  CHECK(played(Direction::reverse, 2) == "3213211.1.1.");
  CHECK(played(Direction::pingpong, 0) == "123212321");
  CHECK(played(Direction::pingpong, 2) == "123211.1.1.1.");
  CHECK(played(Direction::pingpong_reverse, 3) == "32123211.1.");
}
