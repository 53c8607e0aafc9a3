# Stands in for std::format, which GCC 12 and Emscripten 3 lack.
zoetrope_use_package(fmt fmt found)
if(NOT found)
  zoetrope_fetch_source(source DEBIAN fmtlib GIT https://github.com/fmtlib/fmt.git TAG 9.1.0)
  zoetrope_use_sources(fmt SOURCES "${source}/src/format.cc" INCLUDE "${source}/include")
  zoetrope_favour_size(built_fmt)
endif()
