// zoetrope-patch: a frame animation stored as its changed parts.
#include "zoetrope/patch/draw/shaders.hpp"

#include "demo.hpp"

using zoetrope::patch::demo::PatchDemo;

const zoetrope::app::DemoInfo PatchDemo::info{
    .name = "patch",
    .title = "Patch",
    .summary = "A frame animation in a fraction of its memory, drawn back exactly as one quad.",
    .how_it_works =
        "Little changes from one frame to the next, so most of an atlas of whole frames is repeats. "
        "Classic stores one base image and each frame's changed rectangle. Tuned cuts frames into cells, "
        "stores each distinct cell once, and finds them through an index texture.\n\n"
        "Either way one quad is drawn, and the fragment shader chooses where each sample comes from. "
        "Stored parts keep a border of their neighbours, and each mip level is packed by itself, so "
        "filtering gives the same picture as whole frames do.",
    .controls =
        "Drag across the picture\tDrive the animation\n"
        "Left and right\tStep a frame\n"
        "Wheel, pinch, + and −\tZoom\n"
        "Right drag, two fingers, drag beside it\tPan\n"
        "Twist two fingers\tRotate\n"
        "F\tFit\n",
    .plain = "Every frame whole, in atlas pages.",
    .classic = "One base image, and each frame's changed rectangle.",
    .tuned = "Each distinct cell once, found through an index.",
    .inputs =
        "A folder or list of images, a GIF, APNG, WebP or Aseprite file, a sprite sheet with its JSON, XML "
        "or .atlas, or a pack; any of them may be in a zip",
    .extensions = ".png,.apng,.gif,.webp,.jpg,.jpeg,.tga,.bmp,.json,.xml,.atlas,.aseprite,.ase",
    .shaders = zoetrope::patch::shader_files,
    .samples = 0,
};

int main(int argc, char** argv) { return zoetrope::app::run<PatchDemo>(argc, argv); }
