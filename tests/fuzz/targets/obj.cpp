// Numbered OBJ files and their materials, on through baking.
#include "fuzz/simulation.hpp"

void zoetrope::fuzz::load(const io::Inputs& inputs) { load_simulation(inputs); }
