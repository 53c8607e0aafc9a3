zoetrope_library(rig_runtime SOURCES . draw files SHADERS tiger/* PUBLIC anim_runtime scene
                 HEADERS creature rig sampling walker)
zoetrope_library(rig IMPORTERS SOURCES import import/blockbench PUBLIC io)
zoetrope_favour_size(FILES files/*.cpp import/*.cpp import/blockbench/animations.cpp import/blockbench/elements.cpp
                     import/blockbench/molang_parse.cpp import/blockbench/project.cpp)
