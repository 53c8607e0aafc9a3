zoetrope_library(grass_runtime SOURCES . draw SHADERS grass/* PUBLIC scene HEADERS blades settings)
zoetrope_library(grass IMPORTERS SOURCES import PUBLIC io PRIVATE io_exr io_tiff)
zoetrope_favour_size(FILES load.cpp settings.cpp settings_file.cpp)
