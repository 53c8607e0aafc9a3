// zoetrope-crowd: vertex animation textures.
#include "crowd_demo.hpp"

int main(int argc, char** argv) { return zoetrope::app::run<zoetrope::crowd::CrowdDemo>(argc, argv); }
