// A map's shader cannot read every layout of every sprite, so each frame in view is drawn whole into one
// atlas, where it stays until that is full.
#include <map>

#include <fmt/format.h>

#include "zoetrope/patch/draw/levels.hpp"
#include "zoetrope/patch/placing.hpp"

namespace zoetrope::patch {

struct Actors::Parts {
  struct Group {
    const Sprite* sprite;
    std::size_t end;  ///< In `instances`.
    bool pixelated;
  };

  std::optional<io::Rect> place_of(const Sprite& sprite, int level, int frame);
  bool cut_out(const io::Box<2, double>& seen, double zoom);
  void reset_atlas(int side);

  gl::Device& device;
  Batch batch{device};
  std::vector<Group> groups{};
  std::vector<Instance> instances{};
  std::vector<scene::Cutout> cutouts{};

  gl::Target atlas{};
  std::map<std::tuple<std::uint64_t, int, int>, io::Rect> places{};  ///< By sprite, mip level and frame.
  io::Rect shelf{};  ///< What is taken of the row that is being filled.
};

/// Nothing if the atlas is full.
std::optional<io::Rect> Actors::Parts::place_of(const Sprite& sprite, int level, int frame) {
  const std::tuple key(sprite.serial_, level, frame);
  if (const auto known = places.find(key); known != places.end()) return known->second;
  const glm::ivec2 size(std::max(sprite.width() >> level, 1), std::max(sprite.height() >> level, 1));
  if (shelf.width + size.x > atlas.width()) shelf = {0, shelf.bottom(), 0, 0};
  const io::Rect place{shelf.width, shelf.y, size.x, size.y};
  if (place.right() > atlas.width() || place.bottom() > atlas.height()) return std::nullopt;
  shelf = {0, shelf.y, place.right(), std::max(shelf.height, size.y)};

  // Upside down, since a framebuffer's first row is its bottom one.
  const float scale = std::ldexp(1.0F, -level);
  const Instance whole{.frame = frame, .position = {0, size.y}, .pivot = {0, 0}, .scale = {scale, -scale}};
  const gl::Pass pass(device, {.target = &atlas, .viewport = place, .clear_color = glm::vec4(0)});
  batch.draw(sprite, {&whole, 1}, {}, size, true);
  return places[key] = place;
}

/// Returns false if the atlas is full.
bool Actors::Parts::cut_out(const io::Box<2, double>& seen, double zoom) {
  cutouts.clear();
  std::size_t next = 0;
  for (const auto& [sprite, end, pixelated] : groups) {
    for (; next < end; ++next) {
      const Instance& one = instances[next];
      const auto corners =
          corners_of({0, 0, sprite->width(), sprite->height()}, one, sprite->pivots_.at(one.frame));
      const io::Box<2, double> box = box_round(corners);
      if (!glm::all(glm::lessThan(box.min, seen.max) && glm::lessThan(seen.min, box.max))) continue;
      const float scale = static_cast<float>(zoom) * std::min(std::abs(one.scale.x), std::abs(one.scale.y));
      const int level = static_cast<int>(std::lround(level_of_detail(*sprite, scale)));
      const std::optional<io::Rect> place = place_of(*sprite, level, one.frame);
      if (!place) return false;
      cutouts.push_back({one.position, corners, *place,
                         glm::vec2(sprite->width(), sprite->height()) * std::ldexp(1.0F, -level), one.color,
                         pixelated && scale >= 1});
    }
  }
  return true;
}

void Actors::Parts::reset_atlas(int side) {
  if (side != atlas.width()) atlas = gl::Target(device, {.width = side, .height = side});
  places.clear();
  shelf = {};
}

Actors::Actors(gl::Device& device) : parts_(new Parts{device}) { parts_->reset_atlas(256); }
Actors::Actors(Actors&&) noexcept = default;
Actors& Actors::operator=(Actors&&) noexcept = default;
Actors::~Actors() = default;

void Actors::clear() {
  parts_->groups.clear();
  parts_->instances.clear();
}

void Actors::add(const Sprite& sprite, std::span<const Instance> instances, bool pixelated) {
  parts_->instances.insert(parts_->instances.end(), instances.begin(), instances.end());
  parts_->groups.push_back({&sprite, parts_->instances.size(), pixelated});
}

scene::Cutouts Actors::cutouts(const io::Box<2, double>& seen, double zoom) {
  constexpr int kept_side =
      2048;  // Up to this the atlas grows to keep old frames; beyond, only for those in view.
  Parts& own = *parts_;
  own.cutouts.reserve(own.instances.size());
  for (bool was_emptied = false; !own.cut_out(seen, zoom); was_emptied = true) {
    const int side = own.atlas.width() * (was_emptied || own.atlas.width() < kept_side ? 2 : 1);
    if (side > own.device.limits().texture_side)
      throw io::Error("actors",
                      fmt::format("the frames in view do not fit a texture of {0}x{0}", own.atlas.width()));
    own.reset_atlas(side);
  }
  return {&own.atlas.texture(), own.cutouts};
}

}  // namespace zoetrope::patch
