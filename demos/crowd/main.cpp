#include "zoetrope/vat/draw/shaders.hpp"

#include "demo.hpp"

namespace zoetrope::crowd {

const app::DemoInfo CrowdDemo::info = {
    .name = "crowd",
    .title = "Crowd",
    .summary = "Animated characters at the cost of static meshes.",
    .how_it_works =
        "Skeletal animation makes the CPU walk each character's skeleton every frame, and the GPU blend "
        "several matrices for each vertex.\n\n"
        "A vertex animation texture does that work once. Each clip is sampled, and each vertex's offset "
        "from the rest pose is stored as a texel. The vertex shader then only looks up its offset, so one "
        "instanced draw moves a whole crowd.\n\n"
        "The price is memory. A detailed model with many clips is therefore baked as a bone texture, which "
        "holds each joint's transform instead of each vertex, and is skinned in the shader.\n\n"
        "Either way, a baked character can only play and blend its clips. So the few large bats keep their "
        "skeletons, and the many small ones are baked.",
    .controls = ZOETROPE_ORBIT_CONTROLS
    "F\tFrame the crowd\nClick a character\tSelect it\nClick the ground\tSend it there",
    .plain = "Skeletons posed on the CPU every frame, and skinned in the vertex shader.",
    .classic = "Offsets as 8-bit colours, 60 steps a second. No normals and no blending.",
    .tuned = "Vertices or bones, baked to an error budget and blended, with LODs and impostors.",
    .inputs =
        "A .glb, .gltf, .vrm or .fbx with its files and any files of clips; numbered .obj or .ply frames; "
        "a mesh and its .pc2 or .mdd; or a bake as a folder or a zip",
    .extensions = ".glb,.gltf,.vrm,.vrma,.fbx,.obj,.ply,.pc2,.mdd,.json",
    .companions = ".bin,.mtl,.png,.jpg,.jpeg,.webp,.tga,.bmp,.gif,.exr",
    .shaders = zoetrope::vat::shader_files,
};

}  // namespace zoetrope::crowd

int main(int argc, char** argv) { return zoetrope::app::run<zoetrope::crowd::CrowdDemo>(argc, argv); }
