// Which of a user's files stands for a path that is not there.
#include <algorithm>

#include <doctest/doctest.h>

#include "zoetrope/app/files/input_files.hpp"
#include "zoetrope/io/random.hpp"

#include "support/errors.hpp"

using namespace zoetrope;

namespace {

using Paths = std::vector<std::string>;

/// Each file holds its own path, after `mark`.
app::InputFiles dropped(const Paths& paths, const std::string& mark = "") {
  const auto files = std::make_shared<io::MemoryFiles>();
  for (const std::string& path : paths) files->add(path, io::to_bytes(mark + path));
  return {{files, files->list("")}, app::InputFiles::Origin::memory};
}

/// What a loader gets for each path, or "" where it fails, once it has no reason to start again.
Paths load(app::InputFiles& files, const Paths& wanted) {
  Paths found;
  do {
    files.start_again();
    found.clear();
    for (const std::string& path : wanted) {
      try {
        found.emplace_back(io::as_text(files.read(path)));
      } catch (const io::Error&) {
        found.emplace_back();
      }
    }
  } while (files.given().is_stale());
  return found;
}

const Paths both = {"forest/tiles.png", "cave/tiles.png"};

}  // namespace

TEST_CASE("a picked file stands for the one path of its name, and a file in another folder for none") {
  app::InputFiles files = dropped({"Skin.png", "art/cloth.png", "summer/tiles.png"});
  CHECK(load(files, {"textures/skin.png", "C:/game/art/cloth.png", "winter/tiles.png"}) ==
        Paths{"Skin.png", "art/cloth.png", ""});
  CHECK(files.missing() == Paths{"winter/tiles.png"});
  REQUIRE(files.given().unused().size() == 1);
  CHECK(files.given().unused()[0].name == "summer/tiles.png");
}

TEST_CASE("a file that fits two paths stands for neither, until the user says which") {
  app::InputFiles files = dropped({"tiles.png"});
  CHECK(load(files, both) == Paths{"", ""});
  test::check_refused([&] { files.read(both[1]); }, {"cave/tiles.png", "forest/tiles.png"});

  files.supply(files.given().namesakes(both[1]).at(0), both[1]);
  CHECK(load(files, both) == Paths{"", "tiles.png"});
  files.supply(dropped({"tiles.png"}));
  CHECK(load(files, both) == Paths{"", "tiles.png"});
  files.supply(dropped({"tiles.png"}, "second "));
  CHECK(load(files, both) == Paths{"second tiles.png", "tiles.png"});
}

TEST_CASE("a folder that is given twice does not stand for another") {
  app::InputFiles files = dropped({"map.tmx"});
  load(files, both);
  for (int time = 0; time < 2; ++time) {
    files.supply(dropped({"cave/tiles.png"}));
    CHECK(load(files, both) == Paths{"", "cave/tiles.png"});
  }
}

TEST_CASE("a supplied file that turns out to be bad can be replaced") {
  app::InputFiles files = dropped({"map.tmx"});
  load(files, {"art/tiles.png"});
  files.supply(dropped({"tiles.png"}, "bad "));
  CHECK(load(files, {"art/tiles.png"}) == Paths{"bad tiles.png"});
  files.doubt("art/tiles.png: is damaged", false);
  files.supply(dropped({"other/art/tiles.png"}));
  CHECK(load(files, {"art/tiles.png"}) == Paths{"other/art/tiles.png"});
}

TEST_CASE("a supplied folder of another name serves only a path that names no folder") {
  app::InputFiles files = dropped({"map.tmx"});
  const Paths wanted = {"forest/tiles.png", "sky.png"};
  load(files, wanted);
  files.supply(dropped({"cave/tiles.png", "cave/sky.png"}));
  CHECK(load(files, wanted) == Paths{"", "cave/sky.png"});
  CHECK(files.given().namesakes(wanted[0]).size() == 1);
}

TEST_CASE("an error blames the last supplied file, unless it is about a missing one") {
  app::InputFiles files = dropped({"map.tmx"});
  const Paths wanted = {"set.tsx", "tiles.png"};
  load(files, wanted);
  files.supply(dropped({"set.tsx"}));
  load(files, wanted);
  files.doubt("set.tsx: tiles.png: is not there", true);
  CHECK(files.missing() == Paths{"tiles.png"});
  files.doubt("map.tmx: makes no sense", true);
  CHECK(files.missing() == Paths{"tiles.png", "set.tsx"});
}

TEST_CASE("whatever the order of requests and drops, no path gets the file of another") {
  const Paths all = {"a/x.png", "b/x.png", "c/x.png", "a/y.png", "deep/a/x.png", "deep/b/y.png"};
  for (unsigned seed = 0; seed < 300; ++seed) {
    io::Random random(seed);
    Paths wanted = all;
    for (int last = static_cast<int>(wanted.size()) - 1; last > 0; --last)
      std::swap(wanted[last], wanted[random.integer(0, last)]);
    app::InputFiles files = dropped({"map.tmx"});
    Paths expected(wanted.size());
    load(files, wanted);
    for (int drop = 0; drop < 12 && !files.missing().empty(); ++drop) {
      const int index = random.integer(0, static_cast<int>(wanted.size()) - 1);
      expected[index] = wanted[index];
      files.supply(dropped({wanted[index]}));
      CAPTURE(seed);
      const Paths found = load(files, wanted);
      for (std::size_t i = 0; i < found.size(); ++i) {
        const bool may_be_asked_about = wanted[i] == "a/x.png";  // It fits deep/a/x.png as well.
        REQUIRE((found[i] == expected[i] || (may_be_asked_about && found[i].empty())));
      }
    }
  }
}
