// The layout of vat::Impostors' two atlases. An outfit in a pose is a block of cells, with headings across and elevations up.
// The smaller mip levels are in a row above the first. Texels are multiplied by their coverage, so that
// they can be filtered:
//
//   colours  the root of the colour, and the coverage
//   normals  the normal as the cell's camera sees it; alpha is 1 for team colour, 0 for unlit, and else a half
const float IMPOSTOR_SIDE = 16.0;
const float IMPOSTOR_LAST_LEVEL = 3.0;
const float HEADINGS = 16.0;
const float ELEVATIONS = 7.0;
const float VIEW_STEP = 6.2831853 / HEADINGS;
const float LOWEST_ELEVATION = -2.0 * VIEW_STEP;
const int SLICES = 64;  // of a clip's time, each with its pose
