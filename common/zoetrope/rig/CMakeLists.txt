zoetrope_library(rig SHADERS tiger PUBLIC anim scene HEADERS export file hierarchy machine renderer rig sampling skin)
