#include <atomic>
#include <map>

#include "zoetrope/io/picture.hpp"
#include "zoetrope/patch/batch.hpp"
#include "zoetrope/patch/draw/levels.hpp"
#include "zoetrope/patch/pack_file.hpp"

namespace zoetrope::patch {
namespace {

/// Each page is a layer as large as the largest.
gl::Texture upload_pages(gl::Device& device, std::span<const io::Image> pages, gl::Sampling sampling) {
  gl::TextureOptions options{.layers = static_cast<int>(pages.size()), .sampling = sampling};
  for (const io::Image& page : pages) {
    options.width = std::max(options.width, page.width);
    options.height = std::max(options.height, page.height);
  }
  gl::Texture texture(device, options);
  for (int layer = 0; layer < options.layers; ++layer)
    texture.write(bounds(pages[layer]), io::bytes_of(pages[layer].pixels), layer);
  return texture;
}

/// The columns and rows of blocks in a layer that leave least room unused, and then take the fewest layers.
glm::ivec2 grid_for(int blocks, glm::ivec2 most) {
  glm::ivec2 best = most;
  const auto cost = [&](glm::ivec2 grid) {
    const int layers = io::divide_up(blocks, grid.x * grid.y);
    return std::tuple(layers > index_range, layers * grid.x * grid.y, layers, std::abs(grid.x - grid.y));
  };
  for (int rows = 1; rows <= std::min(most.y, blocks); ++rows) {
    for (int columns = 1; columns <= std::min(most.x, io::divide_up(blocks, rows)); ++columns) {
      if (cost({columns, rows}) < cost(best)) best = {columns, rows};
    }
  }
  return best;
}

/// For pages that hold blocks of one size. Their last is often far smaller than the rest, so the blocks are
/// dealt out again, to equal layers, and `frames` are made to point there.
gl::Texture upload_blocks(gl::Device& device, std::span<const io::Image> pages, glm::ivec2 block,
                          std::span<Piece> frames, gl::Sampling sampling) {
  if (pages.size() == 1) return upload_pages(device, pages, sampling);
  std::map<std::tuple<int, int, int>, int> numbers;
  for (const Piece& frame : frames)
    numbers.try_emplace({frame.place.page, frame.place.x, frame.place.y}, numbers.size());
  const auto count = static_cast<int>(numbers.size());
  const glm::ivec2 grid = grid_for(count, glm::max(std::min(device.limits().texture_side, 4096) / block, 1));
  const auto place_of = [&](int number) {
    return Place{number / (grid.x * grid.y), number % grid.x * block.x, number / grid.x % grid.y * block.y};
  };
  gl::Texture texture(device, {.width = grid.x * block.x,
                               .height = grid.y * block.y,
                               .layers = io::divide_up(count, grid.x * grid.y),
                               .sampling = sampling});
  for (const auto& [from, number] : numbers) {
    const auto [page, x, y] = from;
    const Place to = place_of(number);
    texture.write({to.x, to.y, block.x, block.y},
                  io::bytes_of(crop(pages[page], {x, y, block.x, block.y}).pixels), to.page);
  }
  for (Piece& frame : frames)
    frame.place = place_of(numbers[{frame.place.page, frame.place.x, frame.place.y}]);
  return texture;
}

/// Leaves it empty if the frames would add more than an eighth to the pack.
void unpack_if_small(gl::Device& device, const Pack& pack, int number, GpuLevel& level) {
  const int side = device.limits().texture_side;
  const glm::ivec2 size(level.width + 2, level.height + 2);
  const int columns = std::min(side / size.x, pack.frame_count());
  if (columns == 0 ||
      8 * io::image_bytes(level.width, level.height) * pack.frame_count() > pack.packed_bytes())
    return;
  const int rows = io::divide_up(pack.frame_count(), columns);
  if (rows * size.y > side) return;
  level.unpacked = {device, {.width = columns * size.x, .height = rows * size.y, .sampling = gl::smooth}};
  io::Image bordered(size.x, size.y);
  for (int frame = 0; frame < pack.frame_count(); ++frame) {
    const io::Image image = pack.unpack(frame, number);
    for (int y = 0; y < size.y; ++y) {
      for (int x = 0; x < size.x; ++x)
        bordered.at(x, y) =
            image.at(std::clamp(x - 1, 0, level.width - 1), std::clamp(y - 1, 0, level.height - 1));
    }
    const Place place = level.unpacked_place(frame);
    level.unpacked.write({place.x - 1, place.y - 1, size.x, size.y}, io::bytes_of(bordered.pixels));
  }
}

std::uint64_t next_serial() {
  static std::atomic<std::uint64_t> count = 0;
  return ++count;
}

}  // namespace

Sprite::Sprite(gl::Device& device, const Pack& pack) : layout_(pack.layout), serial_(next_serial()) {
  for (int frame = 0; frame < pack.frame_count(); ++frame)
    pivots_.emplace_back(pack.timeline.pivot_at(frame).value_or(glm::ivec2(0)));
  for (const Level& stored : pack.levels) {
    GpuLevel level{.width = stored.width,
                   .height = stored.height,
                   .frames = stored.frames,
                   .base = stored.base,
                   .cell = stored.cell};
    level.pages = layout_ == Layout::whole ? upload_blocks(device, stored.pages, {level.width, level.height},
                                                           level.frames, gl::smooth)
                                           : upload_pages(device, stored.pages, gl::smooth);
    if (layout_ == Layout::cells) {
      const glm::ivec2 block(level.cell.cells_across(level.width), level.cell.cells_across(level.height));
      level.index_pages = upload_blocks(device, stored.index_pages, block, level.frames, {});
      level.outlines = outlines_of(pack, levels_.size(),
                                   levels_.empty() ? std::span<const Outline>() : levels_.back().outlines);
      unpack_if_small(device, pack, static_cast<int>(levels_.size()), level);
    }
    levels_.push_back(std::move(level));
  }
}

Sprite::Sprite(Sprite&&) noexcept = default;
Sprite& Sprite::operator=(Sprite&&) noexcept = default;
Sprite::~Sprite() = default;

int Sprite::width() const { return levels_.front().width; }
int Sprite::height() const { return levels_.front().height; }

}  // namespace zoetrope::patch
