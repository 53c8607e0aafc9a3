// The Draco decoder as a module of its own, for web/decoders.js.
#include <emscripten.h>

#include "zoetrope/anim/import/decoders/archive.hpp"
#include "zoetrope/anim/import/decoders/draco.hpp"

namespace {

zoetrope::io::Bytes& buffer() {
  static zoetrope::io::Bytes bytes;
  return bytes;
}

}  // namespace

extern "C" {

/// Where the input goes, or with the same size again, where the reply is.
EMSCRIPTEN_KEEPALIVE std::uint8_t* decoder_buffer(std::size_t bytes) {
  buffer().resize(bytes);
  return buffer().data();
}

/// Returns the reply's size.
EMSCRIPTEN_KEEPALIVE std::size_t decoder_run() {
  buffer() = zoetrope::anim::to_archive(zoetrope::anim::decode_draco_mesh(buffer()));
  return buffer().size();
}

}  // extern "C"
