# From source, only the decompressor is built, in its smallest form.
zoetrope_use_package(zstd libzstd found)
if(NOT found)
  zoetrope_fetch_source(source DEBIAN libzstd GIT https://github.com/facebook/zstd.git TAG v1.5.4)
  file(GLOB files "${source}/lib/common/*.c" "${source}/lib/decompress/*.c")
  zoetrope_use_sources(zstd SOURCES ${files} INCLUDE "${source}/lib"
                       DEFINE ZSTD_DISABLE_ASM ZSTD_NO_INLINE ZSTD_STRIP_ERROR_STRINGS HUF_FORCE_DECOMPRESS_X1
                              ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)
endif()
