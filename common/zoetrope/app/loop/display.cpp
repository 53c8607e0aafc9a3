#include "zoetrope/app/loop/display.hpp"

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/scene/draw/variants.hpp"

namespace zoetrope::app {

std::span<const io::EmbeddedFile> shader_files();

Display::Gpu::Gpu(const Settings& settings, const Host& host)
    : device({.minimum_limits = settings.minimum_limits}), timer(device) {
  if (host.has_screen()) return;
  offscreen.emplace(
      device,
      gl::TargetOptions{
          .width = settings.size.x, .height = settings.size.y, .depth = true, .samples = settings.samples});
  offscreen_bytes = device.counters().gpu_bytes;
}

void Display::attach(std::unique_ptr<Host> host, const Settings& settings, bool interactive) {
  host_ = std::move(host);
  settings_ = settings;
  interactive_ = interactive;
}

Display::Gpu& Display::gpu() {
  if (gpu_) return *gpu_;
  gpu_ = std::make_unique<Gpu>(settings_, *host_);
  gl::ShaderLibrary& shaders = gpu_->device.shaders();
  for (const auto files : {shader_files(), scene::shader_files(), info_.shaders()}) shaders.add(files);
  shaders.on_reload_error = on_shader_error;
  if (!settings_.shader_folder.empty()) read_shaders();
  return *gpu_;
}

bool Display::reload_shaders() {
  return !settings_.shader_folder.empty() && shader_watch_.elapsed_ms() > 250 && read_shaders();
}

bool Display::read_shaders() {
  shader_watch_.lap_ms();
  const io::DiskFiles files;
  gl::ShaderLibrary& shaders = device().shaders();
  const unsigned revision = shaders.revision();
  for (const std::string& folder : files.list(settings_.shader_folder)) {
    if (!files.is_folder(folder)) continue;
    for (const std::string& path : files.list(folder)) {
      const std::string kind = io::extension(path);
      if (kind != ".vert" && kind != ".frag" && kind != ".glsl") continue;
      shaders.set(io::join(io::file_name(folder), io::file_name(path)),
                  std::string(io::as_text(files.read(path))));
    }
  }
  return shaders.revision() != revision;
}

ui::Wants Display::begin_panels(double real_delta_s) {
  if (!gpu().painter) gpu_->painter.emplace(gpu_->device);
  gpu_->painter->prepare(host_->pixel_ratio());
  return overlay_.begin_frame(input.next_batch(host_->pixel_ratio()), *host_,
                              static_cast<float>(real_delta_s));
}

void Display::paint_panels() {
  overlay_.render();
  gpu_->painter->paint();
}

Frame Display::frame() const {
  const glm::vec2 size = host_->size();
  const float ratio = host_->pixel_ratio();
  return {.size = size,
          .pixel_ratio = ratio,
          .free_min = {overlay_.covered_left() * ratio, 0},
          .free_max = {size.x, size.y - overlay_.covered_bottom() * ratio},
          .sheet_px = static_cast<int>(overlay_.sheet_height() * ratio),
          .load = load};
}

FrameCost Display::end_timing(const Stopwatch& cpu) {
  const auto cpu_ms = static_cast<float>(cpu.elapsed_ms());
  gpu_->timer.end();
  const gl::Counters counters = gpu_->device.counters();
  const std::uint64_t own_bytes = gpu_->offscreen_bytes + (gpu_->painter ? gpu_->painter->gpu_bytes() : 0);
  return {.cpu_ms = cpu_ms,
          .gpu_ms = gpu_ms(),
          .draw_calls = counters.draw_calls,
          .triangles = counters.triangles,
          .gpu_bytes = counters.gpu_bytes - own_bytes};
}

void Display::finish_drawing() { gpu().offscreen ? gpu_->offscreen->finish() : device().finish(); }

}  // namespace zoetrope::app
