zoetrope_library(grass PUBLIC scene)
