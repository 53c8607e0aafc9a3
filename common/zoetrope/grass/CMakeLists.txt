zoetrope_library(grass SHADERS grass PUBLIC scene HEADERS blades frame land meadow settings settings_file trail)
