zoetrope_require(zlib)
zoetrope_use_headers(tinyexr ENTRIES tinyexr.h GIT https://github.com/syoyo/tinyexr.git TAG v1.0.1)
zoetrope_use_implementation(tinyexr "#include <zlib.h>
#define TINYEXR_IMPLEMENTATION
#include <tinyexr.h>"
  DEFINE TINYEXR_USE_MINIZ=0 LINK dep::zlib)
zoetrope_favour_size(built_tinyexr)
