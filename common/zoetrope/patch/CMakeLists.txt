zoetrope_library(patch_runtime SOURCES . draw SHADERS patch/* PUBLIC gl HEADERS batch pack packer)
zoetrope_library(patch IMPORTERS SOURCES import import/files import/packing PUBLIC io PRIVATE dep::pugixml)
