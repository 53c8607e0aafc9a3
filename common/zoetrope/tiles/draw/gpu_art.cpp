#include "zoetrope/tiles/draw/gpu_art.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "zoetrope/io/random.hpp"

namespace zoetrope::tiles {
namespace {

constexpr int pictures_per_row = 512;
constexpr int texels_per_entry = 3;
static_assert(sizeof(GpuArt::Entry) == texels_per_entry * sizeof(glm::ivec4));

glm::uvec2 margins_of(const Art& art, const Picture& picture) {
  const auto shows = [](io::Rgba pixel) { return pixel.a != 0; };
  Box shown;
  for (int y = 0; y < picture.size.y; ++y) {
    const std::span row(&art.sheets[picture.sheet].image.at(picture.corner.x, picture.corner.y + y),
                        picture.size.x);
    shown = hull(shown, {{std::find_if(row.begin(), row.end(), shows) - row.begin(), y},
                         {row.rend() - std::find_if(row.rbegin(), row.rend(), shows), y + 1}});
  }
  if (shown.empty()) return {};
  return glm::uvec2(shown.min) | glm::uvec2(picture.size - glm::ivec2(shown.max)) << 16U;
}

}  // namespace

int mip_level_for(double texel_px) {
  return texel_px >= 0.5
             ? 0
             : static_cast<int>(std::min<double>(std::round(-std::log2(texel_px)), atlas_mip_levels - 1));
}

std::uint64_t digest_of(const Art& art) {
  std::uint64_t digest = 0;
  const auto add = [&](auto... numbers) {
    ((digest = io::scramble(digest + static_cast<std::uint64_t>(numbers) + 1)), ...);
  };
  for (const Sheet& sheet : art.sheets)
    add(sheet.image.width, std::hash<std::string>()(sheet.name),
        std::hash<std::string_view>()(io::as_text(io::bytes_of(sheet.image.pixels))));
  for (const Picture& picture : art.pictures) {
    add(picture.sheet, picture.frames.size());
    for (const glm::ivec2 pair : {picture.corner, picture.size, picture.drawn_size, picture.offset})
      add(pair.x, pair.y);
    for (const AnimationFrame& frame : picture.frames) add(frame.picture, frame.duration_ms);
  }
  return digest;
}

GpuArt::GpuArt(gl::Device& device, const Art& art, bool opaque_apart)
    : art_{.pictures = art.pictures}, opacities_(find_opacities(art)) {
  Atlas atlas = build_atlas(art, {.most_side = device.limits().texture_side,
                                  .most_pages = device.limits().array_layers,
                                  .opaque_apart = opaque_apart});
  const io::Rect page{0, 0, atlas.pages[0].width, atlas.pages[0].height};
  const int pages = static_cast<int>(atlas.pages.size());
  atlas_ = {device,
            {.width = page.width, .height = page.height, .layers = pages, .levels = atlas_mip_levels}};
  for (int index = 0; index < pages; ++index)
    atlas_.write(page, io::bytes_of(atlas.pages[index].pixels), index);
  atlas_.generate_levels();
  cells_ = std::move(atlas.cells);

  const int rows = static_cast<int>(art.pictures.size() - 1) / pictures_per_row + 1;
  entries_.resize(static_cast<std::size_t>(rows) * pictures_per_row);
  margins_.resize(art.pictures.size());
  for (PictureId id = 1; id < art.pictures.size(); ++id) {
    if (opacities_[id] == Opacity::partial) margins_[id] = margins_of(art, art.pictures[id]);
    entries_[id] = {.offset = art.pictures[id].offset, .drawn_size = art.pictures[id].drawn_size};
    show(id, id);
    if (!art.pictures[id].frames.empty()) animated_.emplace_back(id, id);
  }
  table_ = {device,
            {.width = pictures_per_row * texels_per_entry,
             .height = rows,
             .format = gl::Format::rgba32ui,
             .contents = io::bytes_of(entries_)}};
}

void GpuArt::show(PictureId id, PictureId frame) {
  entries_[id].source = {cells_[frame].corner, art_.pictures[frame].size};
  entries_[id].page = cells_[frame].page;
  entries_[id].margins = margins_[frame];
}

void GpuArt::animate(double seconds) {
  Box changed;
  for (auto& [id, shown] : animated_) {
    const PictureId frame = art_.frame_at(id, seconds);
    if (frame == shown) continue;
    show(id, shown = frame);
    changed = hull(changed, {{0, id / pictures_per_row}, {1, id / pictures_per_row + 1}});
  }
  if (changed.empty()) return;
  const int first_row = static_cast<int>(changed.min.y);
  table_.write({0, first_row, table_.width(), static_cast<int>(changed.size().y)},
               io::bytes_of(std::span(entries_).subspan(first_row * pictures_per_row)));
}

void GpuArt::bind(const gl::Program& program, bool minified) {
  if (std::exchange(shows_mip_levels_, minified) != minified) atlas_.set_sampling({.mip_levels = minified});
  program.set("u_atlas_px", glm::vec2(atlas_.width(), atlas_.height()));
  program.set("u_atlas", atlas_);
  program.set("u_pictures", table_);
}

}  // namespace zoetrope::tiles
