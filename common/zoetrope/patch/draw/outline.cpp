#include "zoetrope/patch/draw/outline.hpp"

#include <unordered_map>

#include "zoetrope/io/picture.hpp"

namespace zoetrope::patch {
namespace {

/// A row of cells is looked at in this many strips.
constexpr int strips = 4;

/// Of the columns of texels in one strip of a cell.
struct CellColumns {
  Span visible;
  int opaque_from_left = 0;
  int opaque_from_right = 0;
};

CellColumns columns_of(const Level& level, io::Rgba entry, int strip) {
  const int size = level.cell.size;
  const io::Image& page = level.pages[entry.b];
  CellColumns columns{{}, size, size};
  for (int y = io::divide_up(strip * size, strips); y < io::divide_up((strip + 1) * size, strips); ++y) {
    const io::Rgba* row =
        &page.at(entry.r * level.cell.stored_size(), entry.g * level.cell.stored_size() + y);
    for (int x = 0; x < size; ++x) {
      if (row[x] != io::Rgba{}) columns.visible = hull(columns.visible, {x, x + 1});
      if (row[x].a == 255) continue;
      columns.opaque_from_left = std::min(columns.opaque_from_left, x);
      columns.opaque_from_right = std::min(columns.opaque_from_right, size - 1 - x);
    }
  }
  return columns;
}

/// Of a strip, in texels: the hull of what shows, and the longest opaque run.
struct RowSpans {
  Span visible;
  Span opaque;
};

template <class ColumnsAt>
RowSpans spans_of_row(const Level& level, ColumnsAt columns_at) {
  const int size = level.cell.size;
  RowSpans row;
  for (int left = 0, run_start = 0; left < level.width; left += size) {
    const CellColumns cell = columns_at(left / size);
    row.visible = hull(row.visible, {left + cell.visible.left, left + cell.visible.right});
    const int run_end = std::min(left + cell.opaque_from_left, level.width);
    if (run_end - run_start > row.opaque.right - row.opaque.left) row.opaque = {run_start, run_end};
    if (cell.opaque_from_left < size) run_start = left + size - cell.opaque_from_right;
  }
  return row;
}

}  // namespace

std::vector<Outline> outlines_of(const Pack& pack, std::size_t number, std::span<const Outline> finer) {
  const Level& level = pack.levels[number];
  const int texel = 1 << number;
  const int spread = texel / 2 + 1;  // How far filtering carries a texel.
  std::unordered_map<int, CellColumns> cells;
  std::vector<RowSpans> rows(std::size_t{strips} * level.cell.cells_across(level.height));
  std::vector<Outline> outlines;
  for (const Piece& frame : level.frames) {
    for (int row = 0; row < std::ssize(rows); ++row) {
      rows[row] = spans_of_row(level, [&](int column) {
        const io::Rgba entry =
            level.index_pages[frame.place.page].at(frame.place.x + column, frame.place.y + row / strips);
        if (entry.a == 0) return CellColumns();
        const auto [known, added] =
            cells.try_emplace(entry.r | entry.g << 8 | entry.b << 16 | row % strips << 24);
        return added ? known->second = columns_of(level, entry, row % strips) : known->second;
      });
    }
    const auto rows_near = [&](int band, int texels) {
      const auto row_at = [&](int y) {
        return std::clamp(y, 0, level.height - 1) * strips / level.cell.size;
      };
      const int first = row_at(band_top(band, pack.height()) / texel - texels);
      return std::span(rows).subspan(first,
                                     row_at(band_top(band + 1, pack.height()) / texel + texels) - first + 1);
    };
    Outline& outline = outlines.emplace_back();
    for (int band = 0; band < band_count; ++band) {
      Span visible;
      Span opaque{0, level.width};
      for (const RowSpans& row : rows_near(band, 1)) visible = hull(visible, row.visible);
      for (const RowSpans& row : rows_near(band, 1 + band_overlap)) opaque = intersection(opaque, row.opaque);
      if (!visible.empty())
        outline.visible[band] =
            intersection({visible.left * texel - spread, visible.right * texel + spread}, {0, pack.width()});
      outline.opaque[band] = {opaque.left * texel + spread, opaque.right * texel - spread};
    }
    for (int band = 0; band < band_count; ++band) {
      const Span span = finer.empty() ? outline.visible[band]
                                      : hull(outline.visible[band], finer[outlines.size() - 1].visible[band]);
      const int top = band_top(band, pack.height());
      outline.box = hull(outline.box,
                         {span.left, top, span.right - span.left, band_top(band + 1, pack.height()) - top});
    }
  }
  return outlines;
}

}  // namespace zoetrope::patch
