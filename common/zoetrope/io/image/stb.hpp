// stb's image reader and writer, for image.cpp alone. They are compiled with static linkage, so that neither
// the symbols nor the global switches of a game's own copy reach them.
#pragma once

#include <cstdlib>

#include <zlib.h>

namespace zoetrope::io {

/// In place of stb's own deflate, which is slower and packs worse. Null on failure; the caller frees it.
inline unsigned char* deflate_png(unsigned char* data, int size, int* packed_size, int level) {
  z_stream stream{};
  const int strategy = level == 1 ? Z_RLE : Z_DEFAULT_STRATEGY;
  if (deflateInit2(&stream, level, Z_DEFLATED, MAX_WBITS, 8, strategy) != Z_OK) return nullptr;
  stream.avail_out = deflateBound(&stream, size);
  auto* packed = stream.next_out = static_cast<unsigned char*>(std::malloc(stream.avail_out));
  stream.next_in = data;
  stream.avail_in = size;
  if (packed != nullptr) deflate(&stream, Z_FINISH);
  *packed_size = static_cast<int>(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

}  // namespace zoetrope::io

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_FAILURE_USERMSG
#define STBI_NO_STDIO
// Zeroed, because before 2.28 a JPEG can make stb index by a Huffman table that was never defined.
#define STBI_MALLOC(bytes) std::calloc(bytes, 1)
#define STBI_REALLOC std::realloc
#define STBI_FREE std::free
#define STBI_ONLY_BMP
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STBI_ONLY_TGA

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_CRC32(data, size) crc32(0, data, size)
#define STBIW_ZLIB_COMPRESS zoetrope::io::deflate_png

#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>
#include <stb_image_write.h>
