#include "zoetrope/grass/import/survey.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "zoetrope/grass/map_file.hpp"
#include "zoetrope/io/error.hpp"

namespace zoetrope::grass {

namespace {

constexpr float no_data = std::numeric_limits<float>::quiet_NaN();

int number_in(io::Rgba16 pixel) { return (pixel.r / 257 * 256 + pixel.g / 257) * 256 + pixel.b / 257; }

/// Black is lower than any place on Earth in both encodings.
bool is_void(io::Rgba16 pixel) { return pixel.a == 0 || number_in(pixel) == 0; }

/// Whether the land is so level that nothing carries: one byte changes, under a red that is never 0.
bool has_one_digit(const io::Image16& image) {
  const auto first = std::find_if_not(image.pixels.begin(), image.pixels.end(), is_void);
  if (first == image.pixels.end() || first->r == 0) return false;
  int changed = 0;
  for (const io::Rgba16 pixel : image.pixels)
    changed |= is_void(pixel) ? 0 : number_in(pixel) ^ number_in(*first);
  return changed != 0 && ((changed & ~0xFF) == 0 || (changed & ~0xFF00) == 0);
}

/// Whether a byte of the pixels' numbers leaps about wherever what is above it steps a little, as a lower
/// digit does.
bool is_lower_digit(const io::Image16& image, int shift) {
  double steps = 0;
  double above = 0;
  double own = 0;
  const auto compare = [&](io::Rgba16 first, io::Rgba16 second) {
    const int a = number_in(first) >> shift;
    const int b = number_in(second) >> shift;
    if (a / 256 == b / 256 || is_void(first) || is_void(second)) return;
    ++steps;
    above += std::abs(a / 256 - b / 256);
    own += std::abs(a % 256 - b % 256);
  };
  for (int y = 1; y < image.height; ++y) {
    for (int x = 1; x < image.width; ++x) {
      compare(image.at(x, y), image.at(x - 1, y));
      compare(image.at(x, y), image.at(x, y - 1));
    }
  }
  return own > 32 * steps && own > 4 * above;
}

/// A mark is the least or the greatest value, is large, and lies far from all the others.
void remove_marks(scene::Map& heights) {
  for (const float side : {1.0F, -1.0F, 1.0F}) {  // Merged surveys may have two marks.
    constexpr float endless = std::numeric_limits<float>::infinity();
    float mark = endless;
    float next = endless;
    float last = -endless;
    for (const float height : heights.pixels) {
      if (!std::isfinite(height)) continue;
      const float value = side * height;
      if (value != mark) next = std::min(next, std::max(mark, value));
      mark = std::min(mark, value);
      last = std::max(last, value);
    }
    if (mark <= -999 && next < last && next - mark > std::clamp((last - next) / 4, 100.0F, 1e4F))
      std::replace(heights.pixels.begin(), heights.pixels.end(), side * mark, no_data);
  }
}

/// Pull-push: voids take the values of a map of half the size, and then relax toward their neighbours.
void fill_voids(scene::Map& map) {
  constexpr int relaxations = 6;
  std::vector<glm::ivec2> voids;
  for (int y = 0; y < map.height; ++y) {
    for (int x = 0; x < map.width; ++x) {
      if (std::isnan(map.at(x, y))) voids.emplace_back(x, y);
    }
  }
  if (voids.empty()) return;
  const auto near = [&](int x, int y) {
    return map.at(std::clamp(x, 0, map.width - 1), std::clamp(y, 0, map.height - 1));
  };
  scene::Map half((map.width + 1) / 2, (map.height + 1) / 2);
  for (int y = 0; y < half.height; ++y) {
    for (int x = 0; x < half.width; ++x) {
      const glm::dvec4 four(near(2 * x, 2 * y), near(2 * x + 1, 2 * y), near(2 * x, 2 * y + 1),
                            near(2 * x + 1, 2 * y + 1));
      const glm::dvec4 known = glm::not_(glm::isnan(four));
      const double count = glm::dot(known, known);
      half.at(x, y) =
          count > 0
              ? static_cast<float>(glm::dot(glm::mix(four, glm::dvec4(0), glm::isnan(four)), known) / count)
              : no_data;
    }
  }
  fill_voids(half);
  for (const glm::ivec2 at : voids) map.at(at.x, at.y) = half.at(at.x / 2, at.y / 2);
  for (int round = 0; round < relaxations; ++round) {
    for (const glm::ivec2 at : voids)
      map.at(at.x, at.y) = near(at.x - 1, at.y) / 4 + near(at.x + 1, at.y) / 4 + near(at.x, at.y - 1) / 4 +
                           near(at.x, at.y + 1) / 4;
  }
}

}  // namespace

std::optional<scene::Map> unpack_heights(const io::Image16& image) {
  // The Earth's heights give Terrain-RGB a red of 0 to 2, and Terrarium one of 85 to 162.
  const auto has_red = [&](int least, int most) {
    return std::all_of(image.pixels.begin(), image.pixels.end(), [&](io::Rgba16 pixel) {
      return is_void(pixel) || (pixel.r >= 257 * least && pixel.r <= 257 * most);
    });
  };
  if (!(has_red(0, 2) || has_red(85, 162)) ||
      !(is_lower_digit(image, 0) || is_lower_digit(image, 8) || has_one_digit(image)))
    return std::nullopt;
  scene::Map heights(image.width, image.height);
  std::transform(image.pixels.begin(), image.pixels.end(), heights.pixels.begin(), [](io::Rgba16 pixel) {
    return is_void(pixel) ? no_data : static_cast<float>(number_in(pixel));
  });
  return heights;
}

scene::Map map_from_survey(scene::Map heights, std::string_view name) {
  remove_marks(heights);
  scene::Map map =
      averaged_down(heights.width, heights.height, [&](int x, int y) { return heights.at(x, y); });
  if (std::all_of(map.pixels.begin(), map.pixels.end(), [](float value) { return std::isnan(value); }))
    throw io::Error(name, "has no heights: all of it is void");
  fill_voids(map);
  const auto [lowest, highest] = std::minmax_element(map.pixels.begin(), map.pixels.end());
  const double least = *lowest;
  const double most = *highest;
  if (least >= -0.01 && most <= 1.01) return map;
  for (float& value : map.pixels) value = static_cast<float>((value - least) / std::max(most - least, 1e-30));
  return map;
}

}  // namespace zoetrope::grass
