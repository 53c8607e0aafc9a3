#include "zoetrope/app/options/options.hpp"

#include <ostream>

#include <doctest/doctest.h>

#include "zoetrope/io/random.hpp"

using namespace zoetrope;
using namespace zoetrope::app;
using Words = std::vector<std::string>;

namespace {

struct Declared {
  Declared() {
    options.number("--count N", count, 1, 9, "");
    options.flag("--no-shadow", shadow, "");
    options.number("--wind SHARE", wind, -1, 1, "");
    options.color("--sky R,G,B", sky, 16, "");
    options.choice("--side NAME", side, {"left", "right"}, "");
    options.text("--clip NAME", clip, "").of_input();
    options.flag("--no-adapt", no_adapt, "").unlinked();
  }

  void parse(Words words) {
    words.insert(words.begin(), "demo");
    options.parse(words, {.inputs = "Models"});
  }

  auto values() const { return std::tie(count, shadow, wind, sky, side, clip); }

  Options options;
  int count = 3;
  bool shadow = true;
  float wind = 0.5F;
  glm::vec3 sky{1};
  int side = 0;
  std::string clip;
  bool no_adapt = false;
};

}  // namespace

TEST_CASE("options set their variables, and say which have changed") {
  Declared demo;
  demo.parse({"a.glb", "--count=7", "b.glb", "--no-shadow"});
  CHECK(demo.options.input_paths() == Words{"a.glb", "b.glb"});
  CHECK(demo.options.changed() == Options::Changes{{"--count", "7"}, {"--no-shadow", ""}});
  for (const char* bad : {"10", "1.5", "nan", "3x", ""})
    CHECK_THROWS_AS(demo.parse({"--count", bad}), UsageError);
}

TEST_CASE("whatever the controls set, the changed options bring it back exactly") {
  io::Random random(4);
  for (int trial = 0; trial < 100; ++trial) {
    Declared before;
    before.count = random.integer(1, 9);
    before.shadow = random.integer(0, 1) == 0;
    before.wind = random.uniform(-1, 1);
    before.sky.g = random.uniform(0, 16);
    before.side = random.integer(0, 1);
    before.clip = Words{"", "walk, slowly", "--count", "%s {}"}[random.integer(0, 3)];

    Words words;
    for (const auto& [name, value] : before.options.changed())
      words.push_back(value.empty() ? name : (name + "=").append(value));
    Declared after;
    after.parse(words);
    CHECK((after.values() == before.values()));
  }
}

TEST_CASE("a link leaves out what belongs to this machine, or to an input that it lacks") {
  Declared demo;
  demo.parse({"--clip", "10", "--no-adapt", "--count", "4"});
  CHECK(demo.options.changed() == Options::Changes{{"--count", "4"}, {"--clip", "10"}});
  CHECK(demo.options.changed(false) == Options::Changes{{"--count", "4"}});
  demo.options.begin_input({});
  CHECK_FALSE(demo.options.given("--clip"));
  CHECK(demo.options.given("--count"));
}

TEST_CASE("an input's options start from their defaults, and come back if it does not open") {
  Options options;
  int count = 1;
  int seed = 1;
  std::vector<std::string> list;
  options.number("--count N", count, 1, 9, "").of_input();
  options.number("--seed N", seed, 1, 9, "");
  options.custom("--list A,B", "", [&](const std::string& text) { list = Options::parse_list(text); })
      .held_in(list)
      .of_input();
  options.give("--count", "4");
  options.give("--seed", "5");
  options.begin_input(options.given_for_input());
  options.end_input(true);
  CHECK(count == 4);

  list = {"set", "in the panel"};
  options.begin_input({});
  CHECK((count == 1 && list.empty() && seed == 5));
  options.begin_input({{"--count", "2"}});  // A third input, before the second has opened.
  options.end_input(false);
  CHECK((count == 4 && list.size() == 2));
}

TEST_CASE("a list may name what has a comma in it") {
  const Words known = {"walk, slow", "run", "a", "b", "a,b"};
  CHECK(Options::parse_list("run,walk, slow,2", known) == Words{"run", "walk, slow", "2"});
  CHECK(Options::parse_list("a,b", known) == Words{"a", "b"});
}
