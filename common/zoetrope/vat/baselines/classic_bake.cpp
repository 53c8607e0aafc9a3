#include "zoetrope/vat/baselines/classic_bake.hpp"

#include <algorithm>
#include <cmath>

#include "zoetrope/io/limits.hpp"

namespace zoetrope::vat {
namespace {

int divide_up(int count, int by) { return (count + by - 1) / by; }

}  // namespace

std::size_t ClassicBake::texel_of(int step, int vertex) const {
  const std::size_t page = vertex / page_size.y * pages_across + step / page_size.x;
  return (page * page_size.y + vertex % page_size.y) * page_size.x + step % page_size.x;
}

int ClassicBake::step_at(int clip, float time_s) const {
  const auto nearest = static_cast<int>(std::lround(time_s * steps_per_second));
  return clips[clip].first_step + std::min(nearest, clips[clip].steps - 1);
}

ClassicBaker::ClassicBaker(const anim::Model& model, const ClassicOptions& options)
    : model_(model), pose_(model) {
  bake_.max_offset = options.max_offset;
  for (const anim::Clip& clip : model.clips) {
    bake_.clips.push_back(
        {bake_.total_steps,
         static_cast<int>(std::lround(clip.duration_s * ClassicBake::steps_per_second)) + 1});
    bake_.total_steps += bake_.clips.back().steps;
  }
  const auto vertices = static_cast<int>(model.vertices.size());
  for (int vertex = 0; vertex < vertices; ++vertex) bake_.rest.push_back(pose_.position(vertex));

  bake_.pages_across = divide_up(bake_.total_steps, options.texture_side);
  const int pages_down = divide_up(vertices, options.texture_side);
  bake_.page_size = {divide_up(bake_.total_steps, bake_.pages_across), divide_up(vertices, pages_down)};
  bake_.pages = bake_.pages_across * pages_down;

  const std::uint64_t texels = std::uint64_t{1} * bake_.page_size.x * bake_.page_size.y * bake_.pages;
  io::limits::bake_bytes.check(texels * sizeof(glm::u8vec3), model.name);
  io::Limit{static_cast<std::uint64_t>(options.array_layers), "texture pages once baked"}.check(bake_.pages,
                                                                                                model.name);
  bake_.texels.resize(texels, glm::u8vec3(128));
}

bool ClassicBaker::step() {
  if (next_step_ == bake_.total_steps) return false;
  if (next_step_ == bake_.clips[clip_].first_step + bake_.clips[clip_].steps) ++clip_;
  const anim::Clip& clip = model_.clips[clip_];
  const float time_s =
      static_cast<float>(next_step_ - bake_.clips[clip_].first_step) / ClassicBake::steps_per_second;
  pose_.set(clip, std::min(time_s, clip.duration_s));

  for (int vertex = 0; vertex < static_cast<int>(bake_.rest.size()); ++vertex) {
    const glm::vec3 offset = pose_.position(vertex) - bake_.rest[vertex];
    const float reach = std::max({std::abs(offset.x), std::abs(offset.y), std::abs(offset.z)});
    bake_.largest_offset = std::max(bake_.largest_offset, reach);
    if (reach > bake_.max_offset) ++bake_.clipped;
    const glm::vec3 share = glm::clamp(offset / bake_.max_offset, -1.0F, 1.0F) * 0.5F + 0.5F;
    bake_.texels[bake_.texel_of(next_step_, vertex)] = share * 255.0F + 0.5F;
  }
  return ++next_step_ < bake_.total_steps;
}

}  // namespace zoetrope::vat
