# From source, it has the codecs that elevation data uses: LZW, Deflate and PackBits.
zoetrope_require(zlib)
zoetrope_use_package(tiff libtiff-4 found >=4.5)
if(found)
  return()
endif()
zoetrope_fetch_source(source DEBIAN tiff GIT https://gitlab.com/libtiff/libtiff.git TAG v4.5.0)

# What its own build would find out, slowly, for its two headers of configuration.
foreach(feature IN ITEMS HAVE_ASSERT_H HAVE_FCNTL_H HAVE_IEEEFP HAVE_SYS_TYPES_H HAVE_UNISTD_H LZW_SUPPORT
                         PACKBITS_SUPPORT ZIP_SUPPORT)
  set(${feature} 1)
endforeach()
foreach(bits IN ITEMS 8 16 32 64)
  set(TIFF_INT${bits}_T int${bits}_t)
  set(TIFF_UINT${bits}_T uint${bits}_t)
endforeach()
set(HAVE_IO_H ${WIN32})
set(SIZEOF_SIZE_T ${CMAKE_SIZEOF_VOID_P})
math(EXPR bits "8 * ${CMAKE_SIZEOF_VOID_P}")
set(TIFF_SSIZE_T int${bits}_t)
set(HOST_FILLORDER FILLORDER_LSB2MSB)
set(HOST_BIG_ENDIAN 0)
set(STRIP_SIZE_DEFAULT 8192)
set(TIFF_MAX_DIR_COUNT 1048576)
set(made "${Zoetrope_BINARY_DIR}/deps/tiff")
foreach(header IN ITEMS tif_config.h tiffconf.h)
  configure_file("${source}/libtiff/${header}.cmake.in" "${made}/${header}" @ONLY)
endforeach()
# Debian 13's source lacks this header, and nothing that is built here reads the version.
file(CONFIGURE OUTPUT "${made}/tiffvers.h" CONTENT "")

set(files aux close codec compress dir dirinfo dirread dirwrite dumpmode error flush hash_set lzw open packbits predict
          read strip swab tile unix warning write zip)
list(TRANSFORM files REPLACE ".+" "${source}/libtiff/tif_\\0.c")
zoetrope_use_sources(tiff SOURCES ${files} INCLUDE "${made}" "${source}/libtiff" DEFINE AVOID_WIN32_FILEIO LINK dep::zlib)
zoetrope_favour_size(built_tiff)
