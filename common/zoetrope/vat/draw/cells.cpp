#include "zoetrope/vat/draw/cells.hpp"

#include <algorithm>

#include "zoetrope/scene/frustum.hpp"

namespace zoetrope::vat {
namespace {

constexpr std::size_t cells_in_block = Cells::block_size / cell_size;

std::size_t divide_up(std::size_t count, std::size_t by) { return (count + by - 1) / by; }

/// How far the model can reach from a character's position, whichever way it faces.
glm::vec3 reach_of(const anim::Box& clip_bounds, const Character& character) {
  const glm::vec3 corner = glm::max(glm::abs(clip_bounds.min), glm::abs(clip_bounds.max)) * character.scale;
  const auto upright = [](glm::quat facing) { return facing.x == 0 && facing.z == 0; };
  if (!upright(character.facing_from) || !upright(character.facing_to)) return glm::vec3(glm::length(corner));
  const float around = glm::length(glm::vec2(corner.x, corner.z));
  return {around, corner.y, around};
}

}  // namespace

void Cells::resize(std::size_t characters) {
  characters_ = characters;
  cells_.assign(divide_up(characters, cell_size), {});
  blocks_.assign(divide_up(characters, block_size), {});
}

void Cells::set(std::size_t first, std::span<const Character> characters,
                std::span<const anim::Box> clip_bounds) {
  for (std::size_t i = 0; i < characters.size(); ++i) {
    const Character& character = characters[i];
    Group& cell = cells_[(first + i) / cell_size];
    if (i % cell_size == 0) cell = {};
    glm::vec3 reach = reach_of(clip_bounds[character.playing.clip], character);
    if (character.fade_s > 0)
      reach = glm::max(reach, reach_of(clip_bounds[character.previous.clip], character));
    cell.bounds.add(glm::min(character.from, glm::min(character.via, character.to)) - reach);
    cell.bounds.add(glm::max(character.from, glm::max(character.via, character.to)) + reach);
    cell.largest_scale = std::max(cell.largest_scale, character.scale);
  }

  for (std::size_t block = first / block_size; block < divide_up(first + characters.size(), block_size);
       ++block) {
    Group& whole = blocks_[block] = {};
    for (std::size_t i = block * cells_in_block; i < std::min((block + 1) * cells_in_block, cells_.size());
         ++i) {
      whole.bounds = {glm::min(whole.bounds.min, cells_[i].bounds.min),
                      glm::max(whole.bounds.max, cells_[i].bounds.max)};
      whole.largest_scale = std::max(whole.largest_scale, cells_[i].largest_scale);
    }
  }
}

void Cells::select(const scene::View& view, const Selection& selection, std::vector<Run>& runs) const {
  const scene::Frustum frustum(view.clip_from_world);
  const glm::vec3 ahead = view.forward();
  const auto hidden = [&](const Group& group) {
    return group.bounds.empty() || (selection.cull && !frustum.may_see(group.bounds.min, group.bounds.max));
  };
  const auto lod_of = [&](const Group& group) {
    const float nearest = glm::dot(group.bounds.centre() - view.eye, ahead) -
                          glm::dot(group.bounds.size(), glm::abs(ahead)) / 2;
    if (nearest <= 0 && !view.orthographic()) return 0;
    const float unit_px = view.pixels_per_unit(nearest) * group.largest_scale;
    if (unit_px <= selection.impostor_limit) return Run::impostor;
    int lod = 0;
    while (lod + 1 < static_cast<int>(selection.lod_limits.size()) &&
           unit_px <= selection.lod_limits[lod + 1])
      ++lod;
    return lod;
  };
  const auto add = [&](std::size_t first, std::size_t size, int lod) {
    const Run run{static_cast<int>(first), static_cast<int>(std::min(size, characters_ - first)), lod};
    if (!runs.empty() && runs.back().level == lod && runs.back().first + runs.back().count == run.first) {
      runs.back().count += run.count;
    } else {
      runs.push_back(run);
    }
  };

  runs.clear();
  runs.reserve(cells_.size());
  for (std::size_t block = 0; block < blocks_.size(); ++block) {
    if (hidden(blocks_[block])) continue;
    if (lod_of(blocks_[block]) == Run::impostor) {
      add(block * block_size, block_size, Run::impostor);
      continue;
    }
    for (std::size_t i = block * cells_in_block; i < std::min((block + 1) * cells_in_block, cells_.size());
         ++i) {
      if (!hidden(cells_[i])) add(i * cell_size, cell_size, lod_of(cells_[i]));
    }
  }
}

}  // namespace zoetrope::vat
