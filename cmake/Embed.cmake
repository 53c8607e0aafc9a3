# Script behind zoetrope_embed: writes FILES into the C++ source OUTPUT as string literals.
set(entries "")
foreach(file IN LISTS FILES)
  file(RELATIVE_PATH path "${BASE}" "${file}")
  file(SIZE "${file}" size)
  file(READ "${file}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" literal "${hex}")
  string(APPEND entries "    {\"${path}\", {\"${literal}\", ${size}}},\n")
endforeach()

string(REGEX MATCH "^(.*)::([^:]+)$" _ "${FUNCTION}")
file(WRITE "${OUTPUT}" "#include \"zoetrope/io/bytes.hpp\"
#pragma GCC diagnostic ignored \"-Woverlength-strings\"
namespace ${CMAKE_MATCH_1} {
std::span<const zoetrope::io::EmbeddedFile> ${CMAKE_MATCH_2}() {
  static constexpr zoetrope::io::EmbeddedFile files[] = {
${entries}  };
  return files;
}
}
")
