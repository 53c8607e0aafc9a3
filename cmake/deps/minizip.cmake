zoetrope_require(zlib)
zoetrope_use_package(minizip minizip found >=1.2.13)  # Debian 12's, 1.2.8, misreads Zip64 on 64-bit systems.
if(NOT found)
  zoetrope_fetch_source(source DEBIAN zlib GIT https://github.com/madler/zlib.git TAG v1.3.1)
  set(files ioapi unzip zip)
  list(TRANSFORM files REPLACE ".+" "${source}/contrib/minizip/\\0.c")
  zoetrope_use_sources(minizip SOURCES ${files} INCLUDE "${source}/contrib" DEFINE NOCRYPT NOUNCRYPT USE_FILE32API
                       LINK dep::zlib)
  zoetrope_favour_size(built_minizip)
endif()
