#include "zoetrope/tiles/draw/area_renderer.hpp"

#include <glm/common.hpp>

namespace zoetrope::tiles {

AreaRenderer::AreaRenderer(gl::Device& device, const Scene& scene, Method method, double seconds)
    : device_(device),
      layers_(scene.layers.size()),
      seconds_(seconds),
      renderer_(std::in_place, device, scene, method) {}

AreaRenderer::AreaRenderer(gl::Device& device, const World& world, Method method, double seconds,
                           io::Warnings* warnings)
    : device_(device), seconds_(seconds), world_(std::in_place, device, world, method, warnings) {}

io::Image AreaRenderer::draw(const Box& area_px) {
  const glm::ivec2 size = area_px.size();
  if (target_.width() != size.x || target_.height() != size.y)
    target_ = gl::Target(device_, {.width = size.x, .height = size.y});
  for (std::size_t layer = 0; layer < layers_; ++layer) {
    if (renderer_->residency(layer).cut_short) renderer_->refresh(layer);
  }
  const View view{.centre = glm::dvec2(area_px.min + area_px.max) / 2.0, .size_px = size, .parallax = false};
  if (world_) world_->follow(view, std::numeric_limits<float>::max());
  const gl::Pass pass(device_, {.target = &target_, .clear_color = glm::vec4(0)});
  world_ ? world_->draw(view, {.seconds = seconds_}) : renderer_->draw(view, {.seconds = seconds_});
  io::Image image = target_.read();
  io::unpremultiply(image);
  return image;
}

}  // namespace zoetrope::tiles
