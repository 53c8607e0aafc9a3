zoetrope_library(rig SHADERS tiger PUBLIC anim scene
                 HEADERS creature export file hierarchy legs machine renderer rig sampling skin walker)
