zoetrope_library(io_runtime SOURCES . files image text PUBLIC dep::glm PRIVATE dep::stb
                 HEADERS box bytes error files image task write)
zoetrope_library(io IMPORTERS SOURCES import PRIVATE dep::exif dep::gif dep::spng dep::webp dep::zlib)
zoetrope_library(io_exr SOURCES exr PUBLIC io PRIVATE dep::tinyexr)
zoetrope_library(io_tiff SOURCES tiff PUBLIC io PRIVATE dep::tiff)
zoetrope_library(io_zip SOURCES zip PUBLIC io PRIVATE dep::minizip dep::zlib)
if(EMSCRIPTEN)
  target_sources(zoetrope_io_zip PRIVATE zip/normalisers/page.cpp)
else()
  target_sources(zoetrope_io_zip PRIVATE zip/normalisers/utf8proc.cpp)
  zoetrope_link(zoetrope_io_zip PRIVATE dep::utf8proc)
endif()
zoetrope_favour_size(zoetrope_io_runtime zoetrope_io zoetrope_io_exr zoetrope_io_tiff zoetrope_io_zip
                     EXCEPT image/image.cpp image/picture.cpp image/stb.cpp import/image.cpp text/json.cpp)
