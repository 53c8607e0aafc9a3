// The Draco decoder on a page. web/decoders.js puts it in `Module.decoders`, as a function on bytes.
#include <emscripten.h>

#include "zoetrope/anim/import/decoders/archive.hpp"
#include "zoetrope/anim/import/decoders/draco.hpp"

// clang-format off
EM_JS(bool, page_has_draco, (), { return Boolean(Module['decoders'] && Module['decoders']['draco']); })

// Returns the reply's length.
EM_JS(std::size_t, page_decode_draco, (const std::uint8_t* input, std::size_t size), {
  Module['decoded'] = Module['decoders']['draco'](HEAPU8.subarray(input, input + size));
  return Module['decoded'].length;
})

EM_JS(void, page_take_decoded, (std::uint8_t* reply), {
  HEAPU8.set(Module['decoded'], reply);
  delete Module['decoded'];
})
// clang-format on

namespace zoetrope::anim {

bool has_draco_decoder() { return page_has_draco(); }

DracoMesh decode_draco_mesh(io::ByteView compressed) {
  io::Bytes reply(page_decode_draco(compressed.data(), compressed.size()));
  page_take_decoded(reply.data());
  return reply.empty() ? DracoMesh{"the decoder stopped on it"} : from_archive<DracoMesh>(reply);
}

}  // namespace zoetrope::anim
