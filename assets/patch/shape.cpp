#include "shape.hpp"

#include <algorithm>
#include <charconv>

namespace zoetrope::patch::art {
namespace {

/// Appends the Bézier curve from the path's last point through `controls`.
void append_curve(Path& line, Path controls) {
  const int steps = controls.size() == 1 ? 1 : 20;
  controls.insert(controls.begin(), line.back());
  for (int step = 1; step <= steps; ++step) {
    const float t = static_cast<float>(step) / static_cast<float>(steps);
    Path points = controls;
    for (; points.size() > 1; points.pop_back()) {
      for (std::size_t i = 0; i + 1 < points.size(); ++i) points[i] = points[i] * (1 - t) + points[i + 1] * t;
    }
    line.push_back(points[0]);
  }
}

io::Rect bounds_of(const Path& points, float margin) {
  Point least = points[0];
  Point most = points[0];
  for (const Point point : points) {
    least = {std::min(least.x, point.x), std::min(least.y, point.y)};
    most = {std::max(most.x, point.x), std::max(most.y, point.y)};
  }
  const int x = static_cast<int>(std::floor(least.x - margin));
  const int y = static_cast<int>(std::floor(least.y - margin));
  return {x, y, static_cast<int>(std::ceil(most.x + margin)) - x + 1,
          static_cast<int>(std::ceil(most.y + margin)) - y + 1};
}

/// A box blur along rows that also swaps rows and columns.
io::Raster<float> blur_and_transpose(const io::Raster<float>& in, int radius) {
  io::Raster<float> out(in.height, in.width);
  for (int y = 0; y < in.height; ++y) {
    float sum = 0;
    for (int x = -radius; x < in.width; ++x) {
      if (x + radius < in.width) sum += in.at(x + radius, y);
      if (x - radius > 0) sum -= in.at(x - radius - 1, y);
      if (x >= 0) out.at(y, x) = std::max(0.0F, sum / static_cast<float>(2 * radius + 1));
    }
  }
  return out;
}

}  // namespace

Path path(std::string_view commands) {
  const auto skip_spaces = [&] {
    while (commands.starts_with(' ')) commands.remove_prefix(1);
  };
  const auto number = [&] {
    skip_spaces();
    int value = 0;
    commands.remove_prefix(std::from_chars(commands.data(), commands.data() + commands.size(), value).ptr -
                           commands.data());
    return static_cast<float>(value);
  };
  Path line{{number(), number()}};
  for (skip_spaces(); !commands.empty(); skip_spaces()) {
    Path controls(commands[0] == 'C' ? 3 : commands[0] == 'Q' ? 2 : 1);
    commands.remove_prefix(1);
    for (Point& control : controls) control = {number(), number()};
    append_curve(line, controls);
  }
  return line;
}

Path symmetric(std::string_view half) {
  Path outline = path(half);
  for (std::size_t i = outline.size(); i-- > 0;) outline.push_back({-outline[i].x, outline[i].y});
  return outline;
}

Path ellipse(Point centre, float radius_x, float radius_y) {
  Path outline(48);
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Point unit =
        Point{1, 0}.turned(2 * pi * static_cast<float>(i) / static_cast<float>(outline.size()));
    outline[i] = centre + Point{unit.x * radius_x, unit.y * radius_y};
  }
  return outline;
}

Path star(Point centre, int points, float outer_radius, float inner_radius, float radians) {
  Path outline;
  for (int i = 0; i < 2 * points; ++i) {
    const Point spoke{0, i % 2 == 0 ? -outer_radius : -inner_radius};
    outline.push_back(centre +
                      spoke.turned(radians + pi * static_cast<float>(i) / static_cast<float>(points)));
  }
  return outline;
}

Path resampled(const Path& line, int count) {
  std::vector<float> distances{0};
  for (std::size_t i = 1; i < line.size(); ++i)
    distances.push_back(distances.back() + (line[i] - line[i - 1]).length());
  Path even;
  std::size_t next = 1;
  for (int i = 0; i < count; ++i) {
    const float distance = distances.back() * static_cast<float>(i) / static_cast<float>(count - 1);
    while (next + 1 < line.size() && distances[next] < distance) ++next;
    const float t = (distance - distances[next - 1]) / std::max(1e-6F, distances[next] - distances[next - 1]);
    even.push_back(line[next - 1] * (1 - t) + line[next] * t);
  }
  return even;
}

// Each edge adds the area to its right, signed by its direction; a running sum along a row gives the cover.
Mask filled(const Path& outline) {
  constexpr float lines_per_pixel = 8;
  Mask mask(bounds_of(outline, 1));
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Point from = outline[i];
    const Point to = outline[(i + 1) % outline.size()];
    const float weight = (to.y > from.y ? 1 : -1) / lines_per_pixel;
    const auto line_below = [&](float y) { return static_cast<int>(std::ceil(y * lines_per_pixel - 0.5F)); };
    for (int line = line_below(std::min(from.y, to.y)); line < line_below(std::max(from.y, to.y)); ++line) {
      const float y = (static_cast<float>(line) + 0.5F) / lines_per_pixel;
      const float x = from.x + (to.x - from.x) * std::clamp((y - from.y) / (to.y - from.y), 0.0F, 1.0F);
      const float column = std::floor(x);
      float* pixel = &mask.at(static_cast<int>(column), static_cast<int>(std::floor(y)));
      pixel[0] += weight * (1 - (x - column));
      pixel[1] += weight * (x - column);
    }
  }
  for (int y = 0; y < mask.cover.height; ++y) {
    float sum = 0;
    for (int x = 0; x < mask.cover.width; ++x) {
      sum += mask.cover.at(x, y);
      mask.cover.at(x, y) = std::min(1.0F, std::abs(sum));
    }
  }
  return mask;
}

Mask stroked(const Path& line, float width, float taper) {
  const Path points = taper > 0 ? resampled(line, 48) : line;
  Mask mask(bounds_of(points, width / 2 + 1));
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const Point run = points[i + 1] - points[i];
    const float along = (static_cast<float>(i) + 0.5F) / static_cast<float>(points.size() - 1);
    const float radius = width / 2 * (1 - taper * (2 * along - 1) * (2 * along - 1));
    const io::Rect near = bounds_of({points[i], points[i + 1]}, width / 2);
    for (int y = near.y; y < near.bottom(); ++y) {
      for (int x = near.x; x < near.right(); ++x) {
        const Point offset = Point{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F} - points[i];
        const float t = std::clamp(offset.dot(run) / std::max(1e-6F, run.dot(run)), 0.0F, 1.0F);
        const float cover = std::min({radius + 0.5F - (offset - run * t).length(), 2 * radius, 1.0F});
        mask.at(x, y) = std::max(mask.at(x, y), cover);
      }
    }
  }
  return mask;
}

Mask blurred(const Mask& mask, int radius) {
  const io::Rect& area = mask.area;
  const int margin = 2 * radius;
  Mask soft({area.x - margin, area.y - margin, area.width + 2 * margin, area.height + 2 * margin});
  for (int y = area.y; y < area.bottom(); ++y) {
    for (int x = area.x; x < area.right(); ++x) soft.at(x, y) = mask.at(x, y);
  }
  for (int pass = 0; pass < 4; ++pass) soft.cover = blur_and_transpose(soft.cover, radius);
  return soft;
}

Mask operator&(const Mask& a, const Mask& b) {
  Mask both(intersection(a.area, b.area));
  for (int y = both.area.y; y < both.area.bottom(); ++y) {
    for (int x = both.area.x; x < both.area.right(); ++x) both.at(x, y) = a.at(x, y) * b.at(x, y);
  }
  return both;
}

}  // namespace zoetrope::patch::art
