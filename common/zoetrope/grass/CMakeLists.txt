zoetrope_library(grass PUBLIC scene HEADERS frame land meadow settings settings_file trail)
