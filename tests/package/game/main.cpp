// Draws each technique in a context of its own, as the manual shows: first from GL's default state, then from
// an odd one under a guard. Both must give the same picture, and the odd state must survive. Usage: game
// FOLDER, which is tests/formats/v1.
#include <algorithm>
#include <cstdio>
#include <map>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "zoetrope/anim/gltf.hpp"
#include "zoetrope/gl/host_state.hpp"
#include "zoetrope/gl/target.hpp"
#include "zoetrope/grass/meadow.hpp"
#include "zoetrope/patch/pack_file.hpp"
#include "zoetrope/patch/renderer.hpp"
#include "zoetrope/rig/file.hpp"
#include "zoetrope/rig/machine.hpp"
#include "zoetrope/rig/renderer.hpp"
#include "zoetrope/tiles/map.hpp"
#include "zoetrope/tiles/renderer.hpp"
#include "zoetrope/vat/baker.hpp"
#include "zoetrope/vat/crowd_renderer.hpp"
#include "zoetrope/vat/levels.hpp"

#include "own_state.hpp"

using namespace zoetrope;

namespace {

constexpr int side = 128;

scene::View camera() {
  return scene::make_view(glm::lookAt(glm::vec3(1, 2, 3), glm::vec3(0, 0.5F, 0), glm::vec3(0, 1, 0)),
                          glm::perspective(0.8F, 1.0F, grass::near_plane_m, grass::far_plane_m),
                          glm::vec2(side));
}

void draw_crowd(gl::Device& device, const std::string& folder) {
  io::Warnings warnings;
  const anim::Model model = anim::read_gltf(io::DiskFiles(), folder + "/sources/creature.glb", warnings);
  vat::Baker baker(model);
  baker.finish();
  vat::Bake bake = baker.take(warnings);
  vat::LevelBuilder(bake).finish();

  // From near to far enough for sprites, which are made in a framebuffer of the library's.
  std::vector<vat::Character> characters(64);
  for (std::size_t i = 0; i < characters.size(); ++i)
    characters[i].stand(glm::vec3(-0.3F, 0, -1) * static_cast<float>(i));
  vat::CrowdRenderer crowd(device, bake);
  crowd.resize(characters.size());
  crowd.set(0, characters);
  crowd.draw({.view = camera(), .time_s = 0.3});
}

void draw_grass(gl::Device& device, const std::string& /*folder*/) {
  grass::Meadow(device).draw({.blades = 20'000}, grass::Land(), {.view = camera()});
}

void draw_rig(gl::Device& device, const std::string& folder) {
  io::Warnings warnings;
  const rig::Rig creature = rig::read_rig(io::DiskFiles().read(folder + "/rig.json"), "rig.json", warnings);
  rig::Renderer renderer(device, rig::Method::tuned, rig::build_skin(creature));
  rig::TunedMachine machine(creature);
  machine.advance(0.3);
  scene::set_scene(renderer.program(), camera(), {});
  renderer.draw(creature, machine.posture());
}

void draw_patch(gl::Device& device, const std::string& folder) {
  const patch::Pack pack = patch::read_pack(io::DiskFiles(), folder + "/pack-cells");
  const patch::Sprite sprite(device, pack);
  patch::Renderer(device).draw(
      sprite, 1, {.viewport_size = glm::vec2(side), .transform = patch::Placement::pose({}, {}, 2)});
}

void draw_tiles(gl::Device& device, const std::string& folder) {
  const tiles::Map map = tiles::load_map(io::DiskFiles(), folder + "/sources/map.tmx");
  tiles::Renderer(device, map.scene).draw({.centre = {16, 16}, .size_px = {side, side}, .zoom = 2});
}

using Draw = void (*)(gl::Device&, const std::string&);

io::Image picture_of(Draw draw, gl::Device& device, const std::string& folder) {
  const gl::Pass pass(device, {.clear_color = glm::vec4(0), .clear_depth = true});
  draw(device, folder);
  return device.read_pixels(device.viewport());
}

void require(bool holds, const std::string& technique, const char* complaint) {
  if (!holds) throw io::Error(technique, complaint);
}

void run(const std::string& folder) {
  const std::map<std::string, Draw> techniques = {{"vat", draw_crowd},
                                                  {"grass", draw_grass},
                                                  {"rig", draw_rig},
                                                  {"patch", draw_patch},
                                                  {"tiles", draw_tiles}};
  open_context(side);
  gl::Device device;
  std::map<std::string, io::Image> pictures;
  for (const auto& [name, draw] : techniques) pictures[name] = picture_of(draw, device, folder);

  set_odd_state();
  const std::vector<float> state = read_state();
  for (const auto& [name, draw] : techniques) {
    const std::vector<io::Rgba>& pixels = pictures[name].pixels;
    {
      const gl::HostStateGuard guard(device);
      require(picture_of(draw, device, folder).pixels == pixels, name,
              "the game's state changed the picture");
    }
    require(read_state() == state, name, "the game's state was changed");
    require(device.take_error() == nullptr, name, "there was a GL error");
    require(device.counters().objects == 0, name, "GL objects were left");
    std::printf("%s %td\n", name.c_str(),
                std::count_if(pixels.begin(), pixels.end(), [](io::Rgba pixel) { return pixel.a > 0; }));
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    run(argc > 1 ? argv[1] : ".");
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
