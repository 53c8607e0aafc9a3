zoetrope_library(rig PUBLIC anim scene HEADERS export file hierarchy machine renderer rig sampling skin)
