#include "zoetrope/grass/draw/shaders.hpp"

#include "demo.hpp"

namespace zoetrope::grass {

const app::DemoInfo GrassDemo::info{
    .name = "grass",
    .title = "Grass",
    .summary = "An endless meadow, with no data stored for any blade.",
    .how_it_works =
        "The world is cut into tiles of two metres. For each tile in view the CPU sends its place and a "
        "count; the vertex shader works out every blade from the tile and the blade's number. Far tiles "
        "draw only the start of their list, wider and with fewer triangles, and each change is blended so "
        "that nothing pops.\n\n"
        "To watch it, colour the grass by LOD, freeze culling and zoom out.",
    .controls = "Point\tPart the grass\n" ZOETROPE_ORBIT_CONTROLS
                "1 to 4\tPresets\nG\tGrass on and off\n"
                "F\tFreeze culling\nHome\tBack to the start",
    .classic = "All 15 vertices of every blade, from a buffer.",
    .tuned = "Only tiles in view; fewer, simpler blades afar.",
    .inputs =
        "Saved settings (.json), a terrain mesh (.glb, .gltf), a height map (an image, .tif, .exr, .r16 or "
        ".raw), or a density map (one with \"density\" in its name)",
    .extensions = ".json,.png,.jpg,.jpeg,.gif,.webp,.tga,.bmp,.tif,.tiff,.exr,.r16,.raw,.glb,.gltf",
    .companions = ".bin",
    .shaders = zoetrope::grass::shader_files,
};

}  // namespace zoetrope::grass

int main(int argc, char** argv) { return zoetrope::app::run<zoetrope::grass::GrassDemo>(argc, argv); }
