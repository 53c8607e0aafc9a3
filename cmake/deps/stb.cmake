# Compiled here rather than taken from libstb, to leave out the decoders that we do not offer.
zoetrope_require(zlib)
zoetrope_use_headers(stb ENTRIES stb_image.h stb_image_write.h stb_rect_pack.h SUFFIXES stb
                     GIT https://github.com/nothings/stb.git TAG 8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55)
zoetrope_use_implementation(stb "#include <cstdlib>
#include <zlib.h>
static unsigned char* deflate_png(unsigned char* data, int size, int* packed_size, int level) {
  z_stream stream{};
  if (deflateInit2(&stream, level, Z_DEFLATED, 15, 8, level == 1 ? Z_RLE : Z_DEFAULT_STRATEGY) != Z_OK) return nullptr;
  stream.avail_out = deflateBound(&stream, size);
  auto* packed = stream.next_out = static_cast<unsigned char*>(std::malloc(stream.avail_out));
  stream.next_in = data;
  stream.avail_in = size;
  if (packed) deflate(&stream, Z_FINISH);
  *packed_size = static_cast<int>(stream.total_out);
  deflateEnd(&stream);
  return packed;
}
#define STBIW_ZLIB_COMPRESS deflate_png
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_FAILURE_USERMSG
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>"
  DEFINE STBI_NO_STDIO STBI_WRITE_NO_STDIO LINK dep::zlib)

# Debian's Dear ImGui links the system's libstb, which would take the place of an archive but not of an object.
target_link_libraries(dep_stb INTERFACE $<TARGET_OBJECTS:built_stb>)
