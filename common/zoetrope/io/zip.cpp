// A zip archive of stored entries. What we put in one is mostly PNG, which would not shrink further.
#include <zlib.h>

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/write.hpp"

namespace zoetrope::io {
namespace {

void put(Bytes& out, std::uint64_t value, int byte_count) {
  for (int i = 0; i < byte_count; ++i) out.push_back(static_cast<std::uint8_t>(value >> (8 * i)));
}

void put(Bytes& out, ByteView bytes) { out.insert(out.end(), bytes.begin(), bytes.end()); }

/// The fields that an entry's own header and its directory record share.
Bytes describe(const OutputFile& file) {
  Bytes fields;
  put(fields, 20, 2);      // version needed
  put(fields, 0x0800, 2);  // the name is UTF-8
  put(fields, 0, 2);       // stored
  put(fields, 0, 2);       // midnight
  put(fields, 0x21, 2);    // 1 January 1980, so that equal contents give equal archives
  put(fields, crc32_z(0, file.contents.data(), file.contents.size()), 4);
  put(fields, file.contents.size(), 4);
  put(fields, file.contents.size(), 4);
  put(fields, file.name.size(), 2);
  put(fields, 0, 2);  // no extra field
  return fields;
}

}  // namespace

Bytes zip(std::span<const OutputFile> files) {
  Bytes archive;
  Bytes directory;
  for (const OutputFile& file : files) {
    if (files.size() >= 0xFFFF || std::uint64_t{archive.size()} + file.contents.size() >= 0x7FFFFFFF) {
      throw Error(file.name, "does not fit a zip archive of at most 65,534 files and 2 GiB");
    }
    const Bytes fields = describe(file);
    put(directory, 0x02014B50, 4);
    put(directory, 20, 2);  // version made by
    put(directory, fields);
    put(directory, 0, 6);  // comment length, disk, internal attributes
    put(directory, 0, 4);  // external attributes
    put(directory, archive.size(), 4);
    put(directory, bytes_of(file.name));

    put(archive, 0x04034B50, 4);
    put(archive, fields);
    put(archive, bytes_of(file.name));
    put(archive, file.contents);
  }
  const std::size_t directory_offset = archive.size();
  put(archive, directory);
  put(archive, 0x06054B50, 4);
  put(archive, 0, 4);  // disk numbers
  put(archive, files.size(), 2);
  put(archive, files.size(), 2);
  put(archive, directory.size(), 4);
  put(archive, directory_offset, 4);
  put(archive, 0, 2);  // no comment
  return archive;
}

}  // namespace zoetrope::io
