zoetrope_library(vat_runtime SOURCES bake draw files game SHADERS crowd/* PUBLIC anim_runtime scene
                 HEADERS bake character crowd landscape)
zoetrope_library(vat IMPORTERS SOURCES import import/baker import/files import/lod PUBLIC anim
                 PRIVATE io_exr dep::meshoptimizer)
zoetrope_library(vat_baselines SOURCES baselines PUBLIC vat_runtime)
zoetrope_favour_size(FILES files/*.cpp import/edit.cpp import/importer.cpp import/files/*.cpp
                     import/baker/baker.cpp import/baker/binding.cpp import/baker/frames_baker.cpp
                     draw/frame_meshes.cpp draw/gpu_bake.cpp draw/impostors.cpp draw/rings.cpp draw/slabs.cpp
                     bake/paint.cpp draw/landscape.cpp draw/surfaces.cpp game/load.cpp import/baker/timing.cpp
                     import/crowd_edits.cpp baselines/classic_*.cpp)
