zoetrope_library(rig_runtime SOURCES . draw files SHADERS tiger/* PUBLIC anim_runtime scene
                 HEADERS creature rig sampling walker)
zoetrope_library(rig IMPORTERS SOURCES import import/blockbench PUBLIC io)
