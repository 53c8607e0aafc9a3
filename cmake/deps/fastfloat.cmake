# Emscripten's std::from_chars reads no floating point, and strtod depends on the locale.
zoetrope_use_headers(fastfloat ENTRIES fast_float GIT https://github.com/fastfloat/fast_float.git TAG v3.9.0 SUBDIR include)
