#include "zoetrope/tiles/draw/shaders.hpp"

#include "demo.hpp"

namespace zoetrope::parallax {

const app::DemoInfo ParallaxDemo::info{
    .name = "parallax",
    .title = "Parallax",
    .summary = "Endless layered scrolling in constant memory.",
    .how_it_works =
        "Each layer holds only the tiles that the view can touch, plus a border of one. When the view "
        "crosses a tile, the column that leaves on one side is reused on the other, and the world is asked "
        "what belongs there. Layers move at different speeds, which reads as depth.\n\n"
        "Turn on the x-ray to watch it, then jump far: neither memory nor steadiness changes.",
    .controls =
        "Drag\tScroll; let go to coast\n"
        "Arrows, WASD\tScroll\n"
        "Wheel, pinch, + and -\tZoom\n"
        "Home\tBack to the start\n"
        "F\tFit a map\n"
        "Click\tWhat is there\n"
        "O\tShapes and objects\n"
        "X\tX-ray",
    .plain = "A quad for every tile of the map, in static buffers.",
    .classic = "A fixed pool of quads a layer, recycled from edge to edge.",
    .tuned = "A wrap-around index texture and one quad a layer, less what opaque tiles hide.",
    .inputs =
        "A Tiled map (.tmx or .tmj) or .world, or an .ldtk project, with its files, or a folder or zip of "
        "them",
    .extensions = ".tmx,.tmj,.json,.xml,.world,.ldtk",
    .companions =
        ".ldtkl,.tiled-project,.tsx,.tsj,.tx,.tj,.png,.jpg,.jpeg,.bmp,.tga,.gif,.webp,.aseprite,.ase",
    .shaders = zoetrope::tiles::shader_files,
    .samples = 0,
};

}  // namespace zoetrope::parallax

int main(int argc, char** argv) { return zoetrope::app::run<zoetrope::parallax::ParallaxDemo>(argc, argv); }
