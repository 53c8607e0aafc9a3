// The meadow's settings, which must also read back as they are written.
#include "zoetrope/grass/import/maps.hpp"
#include "zoetrope/grass/settings_file.hpp"

#include "fuzz/fuzz.hpp"

void zoetrope::fuzz::load(const io::Inputs& inputs) {
  io::Warnings warnings;
  const grass::SettingsFile file =
      grass::read_settings(first_file(inputs), "settings", grass::decode_map, warnings);
  if (grass::read_settings(io::bytes_of(grass::print_settings(file)), "settings", grass::decode_map,
                           warnings) != file)
    throw std::logic_error("the settings changed");
}
