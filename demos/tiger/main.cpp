// zoetrope-tiger: a keyframed hierarchy of boxes in a meadow, with an editor for creatures.
#include "zoetrope/rig/draw/shaders.hpp"

#include "demo.hpp"

using zoetrope::rig::demo::TigerDemo;

const zoetrope::app::DemoInfo TigerDemo::info{
    .name = "tiger",
    .title = "Tiger",
    .summary = "Boxes and keyframes. Drag a part to pose it.",
    .how_it_works =
        "Each box hangs from a parent and turns about its own pivot, so a pose is just three angles a "
        "part. A clip blends from one such key to the next. Sine waves on top bob the body and swing the "
        "tail.\n\n"
        "Classic sends every part's local matrix to the GPU, where each vertex multiplies its way up to "
        "the root, and it changes clip only when the clip is complete. Tuned composes the matrices once, "
        "blends along curves, and crossfades as soon as it is asked, keeping the gaits in step.",
    .controls =
        "Drag a part or a handle\tTurn, move or size it\n"
        "Drag a paw\tThe leg follows\n"
        "B, R\tBuild or pose; the next tool\n"
        "G\tSteer over hills\n"
        "1 to 9\tAsk for a state\n"
        "E\tShow or hide the editor\n"
        "[ and ]\tThe key before, or after\n"
        "K, Delete\tAdd a key; delete it, or the part\n"
        "Ctrl+C, Ctrl+V\tPrint Pose, Paste Pose\n"
        "Ctrl+Z, Ctrl+Y\tUndo, redo\n"
        "Ctrl+S\tSave\n"
        "Escape\tSelect nothing\n"
        "F\tFrame the creature\n" ZOETROPE_ORBIT_CONTROLS,
    .classic =
        "Parent chains multiplied for each vertex; linear blends; a request waits for the clip to end.",
    .tuned = "Matrices composed once; curves; instant crossfades; the head follows your pointer.",
    .inputs = "A rig file (.json) or a Blockbench project (.bbmodel)",
    .extensions = ".json,.bbmodel",
    .companions = ".png,.jpg,.jpeg,.gif,.webp,.tga,.bmp,.aseprite,.ase",
    .shaders = zoetrope::rig::shader_files,
};

int main(int argc, char** argv) { return zoetrope::app::run<TigerDemo>(argc, argv); }
