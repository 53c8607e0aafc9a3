zoetrope_library(rig PUBLIC anim scene)
