zoetrope_library(grass_runtime SOURCES . draw SHADERS grass/* PUBLIC scene HEADERS blades settings)
zoetrope_library(grass IMPORTERS SOURCES import PUBLIC io PRIVATE io_exr io_tiff)
