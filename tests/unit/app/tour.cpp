#include "zoetrope/app/tour/tour.hpp"

#include <array>
#include <cmath>

#include <doctest/doctest.h>

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/random.hpp"

using namespace zoetrope;

namespace {

constexpr std::array<io::EmbeddedFile, 1> shaders{
    {{"a.vert", "void main() {\n  if (x) {\n    y = 1;\n  }\n}"}}};

std::vector<app::TourStep> steps_of(std::string_view json) {
  const std::array<io::EmbeddedFile, 1> assets{{{"tour.json", json}}};
  return app::read_tour(assets, shaders);
}

constexpr std::string_view three_steps = R"json({"options": "--name all", "steps": [
  {"title": "A", "text": "", "options": "--count 5 --flat",
   "shader": {"file": "a.vert", "from": "if (x)", "to": "  }"}},
  {"title": "B", "text": "", "choices": {"Flat": "--flat", "Many": "--count 90", "Neither": ""}},
  {"title": "C", "text": "", "options": "--name last", "slider": {"label": "N", "options": "--count {}",
   "caption": "{} things", "least": 1, "most": 10000, "start": 100, "logarithmic": true}}]})json";

}  // namespace

TEST_CASE("a step's shader lines are cut from the file, and lines that it lacks are an error") {
  CHECK(steps_of(three_steps)[0].shader_lines == "if (x) {\n  y = 1;\n}");
  CHECK_THROWS_WITH_AS(
      steps_of(
          R"({"steps": [{"title": "", "text": "", "shader": {"file": "a.vert", "from": "z", "to": "}"}}]})"),
      "tour.json: steps[0].shader: the file has no such lines", io::Error);
}

TEST_CASE("the options depend on the step and its control alone, whatever came before") {
  int count = 7;
  bool flat = false;
  std::string name;
  app::Options options;
  options.number("--count N", count, 1, 10000, "");
  options.flag("--flat", flat, "");
  options.text("--name NAME", name, "");

  app::Tour tour(steps_of(three_steps));
  io::Random random(4);
  for (int move = 0; move < 300; ++move) {
    const int kind = random.integer(0, 2);
    if (kind == 0) tour.go(random.integer(-1, 3));
    if (kind == 1) tour.choose(random.integer(-1, 3));
    if (kind == 2) tour.slide(0.25 * random.integer(-1, 5));
    if (random.integer(0, 2) == 0) continue;  // As while a job is running.
    tour.set_options(options);

    CHECK(name == (tour.index() == 2 ? "last" : "all"));
    CHECK(flat == (tour.index() == 0 || (tour.index() == 1 && tour.choice() == 0)));
    if (tour.index() == 0) CHECK(count == 5);
    if (tour.index() == 1) CHECK(count == (tour.choice() == 1 ? 90 : 7));
    if (tour.index() == 1) CHECK(options.given("--count") == (tour.choice() == 1));
    if (tour.index() == 2) CHECK(count == doctest::Approx(std::pow(10000, tour.along())));
    if (tour.index() == 2 && count == 1000) CHECK(tour.caption() == "1,000 things");
  }
}
