// Every kind of image, as pictures and as the meadow's maps.
#include "zoetrope/grass/import/maps.hpp"

#include "fuzz/fuzz.hpp"

void zoetrope::fuzz::load(const io::Inputs& inputs) {
  const io::Bytes file = first_file(inputs);
  if (inputs.paths[0].ends_with(".raw") || io::as_text(file).starts_with("II"))
    return void(grass::decode_map(file, inputs.paths[0]));
  if (const io::ImageSize size = io::image_size(file, "image"); size.width * size.height > 1 << 14) return;
  io::decode_image(file, "image");
  grass::decode_map(file, "image");
}
