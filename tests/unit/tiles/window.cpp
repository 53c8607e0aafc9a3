// Grids, projections and pools, against brute force.
#include <cmath>
#include <set>

#include <doctest/doctest.h>

#include "zoetrope/io/random.hpp"
#include "zoetrope/tiles/pool.hpp"
#include "zoetrope/tiles/view.hpp"

using namespace zoetrope;
using namespace zoetrope::tiles;

namespace {

Grid random_grid(io::Random& random) {
  Grid grid{.orientation = static_cast<Orientation>(random.integer(0, 4)),
            .cell_px = {random.integer(8, 21), random.integer(8, 21)},
            .stagger_columns = random.integer(0, 1) == 1,
            .stagger_even = random.integer(0, 1) == 1,
            .hex_side_px = random.integer(0, 8)};
  if (grid.orientation == Orientation::oblique) grid.skew_px = {random.integer(-5, 5), random.integer(-5, 5)};
  return grid;
}

Tile signature(Point cell) { return {static_cast<std::uint32_t>(io::Random(1, cell.x, cell.y).bits())}; }

/// How far a layer's picture has moved left, in device pixels, at a whole zoom.
std::int64_t scroll_of(double camera_x, double speed, int zoom = 1) {
  const View view{.centre = {camera_x, 0}, .size_px = {64, 64}, .zoom = static_cast<double>(zoom)};
  const Projection projection = project(layer_centre({.speed = {speed, 1}}, view, {0, 0}), view);
  return projection.origin.x * zoom + projection.phase.x * zoom / Projection::unit;
}

Footprint cell_footprint(const Grid& grid) { return footprint_of({.grid = grid}, Art{}); }

}  // namespace

TEST_CASE("a window holds every tile that touches the view, and keeps its size as it scrolls") {
  for (int seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    io::Random random(seed);
    const Layer layer{.tiling = {.grid = random_grid(random)}};
    const Point corner{random.integer(-12, 4), random.integer(-40, -8)};
    const Footprint footprint{
        .reach = {corner, corner + Point{random.integer(1, 40), random.integer(1, 40)}}};
    View view{.size_px = {random.integer(1, 60), random.integer(1, 60)}, .zoom = random.uniform(0.8F, 3)};
    const Point size = window_of(layer, footprint, project({0, 0}, view)).size();

    const Projection projection = project({random.uniform(-30, 30), random.uniform(-30, 30)}, view);
    const Box window = window_of(layer, footprint, projection);
    CHECK(window.size() == size);
    int missed = 0;
    io::for_each_point(window.grown({4, 4}), [&](Point place) {
      const Box covered = footprint.reach.moved(layer.tiling.grid.anchor(place));
      missed += !io::intersection(covered, projection.seen()).empty() && !window.contains(place) ? 1 : 0;
    });
    CHECK(missed == 0);
  }
}

TEST_CASE("a pool has a border of one, and no spare rows if its layer moves only sideways") {
  const View view{.size_px = {640, 320}};
  const Projection projection = project({320, 160}, view);
  Layer layer;
  const Footprint footprint = cell_footprint(layer.tiling.grid);
  CHECK(window_of(layer, footprint, projection).size() == Point{21, 11});
  layer.speed.y = 0;
  CHECK(window_of(layer, footprint, projection).size() == Point{21, 10});
  layer.tiling.bounds = {{-endless, 7}, {endless, 9}};
  CHECK(window_of(layer, footprint, projection) == Box{{0, 7}, {21, 9}});
}

TEST_CASE("isometric places and cells match one to one") {
  const Grid grid{.orientation = Orientation::isometric, .cell_px = {64, 32}};
  const Box cells{{-3, -2}, {4, 5}};
  std::set<std::pair<std::int64_t, std::int64_t>> found;
  io::for_each_point(grid.places_of(cells), [&](Point place) {
    const Point cell = grid.cell_of(place);
    CHECK(grid.anchor(place) == Point{(cell.x - cell.y) * 32 - 32, (cell.x + cell.y) * 16 + 32});
    if (cells.contains(cell)) CHECK(found.emplace(cell.x, cell.y).second);
  });
  CHECK(found.size() == 49);
}

TEST_CASE("the provider is asked for exactly the tiles that enter, after any move") {
  for (int seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    io::Random random(seed);
    std::vector<Point> asked;
    const Tiling tiling{.provider = make_provider([&](Point cell) {
                          asked.push_back(cell);
                          return signature(cell);
                        })};
    Pool pool;
    Point corner{0, 0};
    Point size{6, 4};
    for (int move = 0; move < 60; ++move) {
      const std::int64_t reach = random.integer(0, 9) == 0 ? 1'000'000'000 : 1;
      corner += Point{random.integer(-7, 7), random.integer(-2, 2)} * reach;
      if (random.integer(0, 5) == 0) size = {random.integer(1, 12), random.integer(1, 12)};
      const Box before = pool.window();
      const Box window{corner, corner + size};
      asked.clear();
      pool.move_to(window, tiling);

      CHECK(asked.size() == window.area() - io::intersection(window, before).area());
      CHECK(std::all_of(asked.begin(), asked.end(),
                        [&](Point cell) { return window.contains(cell) && !before.contains(cell); }));
      int wrong = 0;
      io::for_each_point(window, [&](Point place) { wrong += pool.at(place) == signature(place) ? 0 : 1; });
      CHECK(wrong == 0);
    }
  }
}

TEST_CASE("snapping carries the remainder: 0.6 px a frame still moves") {
  CHECK(scroll_of(0.6 * 100, 1) - scroll_of(0, 1) == 60);
}

TEST_CASE("a layer at factor 0.5 and 0.3 px a frame never steps back, and steps evenly, through x = 0") {
  for (const int zoom : {1, 3}) {
    for (int frame = -300; frame < 300; ++frame) {
      const std::int64_t now = scroll_of(0.3 * frame, 0.5, zoom);
      const std::int64_t step = scroll_of(0.3 * (frame + 1), 0.5, zoom) - now;
      CHECK((step == 0 || step == 1));
      CHECK(std::abs(now - (0.15 * frame * zoom - 32)) <= 0.5 + 1e-9);
    }
  }
}

TEST_CASE("far from the origin a view moves exactly as it does at home") {
  for (const std::int64_t far :
       {std::int64_t{1} << 24, std::int64_t{1'000'000'000}, std::int64_t{-1'000'000'000}}) {
    for (int quarter = 0; quarter < 16; ++quarter) {
      CHECK(scroll_of(far + 0.25 * quarter, 1, 4) - far * 4 == scroll_of(0.25 * quarter, 1, 4));
    }
  }
}

TEST_CASE("at any zoom a snapped picture moves without changing") {
  for (const double zoom : {0.37, 1.5, 1.9392626, 3.0, 7.0}) {
    CAPTURE(zoom);
    const View view{.size_px = {2000, 2}, .zoom = zoom};
    const Projection here = project({1e9, 0}, view);
    const Projection there = project({1e9 + 5 / zoom, 0}, view);
    std::set<int> shifts;
    for (std::int64_t x = there.origin.x + 1; x < here.seen().max.x; ++x) {
      shifts.insert(here.device_edge(0, x) - there.device_edge(0, x));
    }
    CHECK(shifts == std::set{5});
  }
}

TEST_CASE("a layer shifts by (1 - factor) times the view's distance from the parallax origin") {
  const Layer layer{.speed = {0.25, 2}, .offset_px = {10, 20}};
  const View view{.centre = {500, 300}};
  const glm::dvec2 shift{0.75 * (500 - 100), -1 * (300 - 50)};
  CHECK(layer_centre(layer, view, {100, 50}) == view.centre - layer.offset_px - shift);
}
