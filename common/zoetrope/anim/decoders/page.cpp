// The decoders that a page has fetched. web/decoders.js puts each in `Module.decoders`, as a function on
// bytes.
#include <emscripten.h>

#include "zoetrope/anim/decoders/decoders.hpp"

// clang-format off
EM_JS(bool, page_has_decoder, (int number), { return Boolean(Module['decoders'] && Module['decoders'][number]); })

// Returns the reply's length.
EM_JS(std::size_t, page_decode, (int number, const std::uint8_t* input, std::size_t size), {
  Module['decoded'] = Module['decoders'][number](HEAPU8.subarray(input, input + size));
  return Module['decoded'].length;
})

EM_JS(void, page_take_decoded, (std::uint8_t* reply), {
  HEAPU8.set(Module['decoded'], reply);
  delete Module['decoded'];
})
// clang-format on

namespace zoetrope::anim {

bool has_decoder(Decoder decoder) { return page_has_decoder(static_cast<int>(decoder)); }

io::Bytes run_decoder(Decoder decoder, io::ByteView input) {
  io::Bytes reply(page_decode(static_cast<int>(decoder), input.data(), input.size()));
  page_take_decoded(reply.data());
  return reply;
}

}  // namespace zoetrope::anim
