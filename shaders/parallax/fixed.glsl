// Points of a layer are 16.16 fixed point, counted from the first pixel of it that the view shows.
const int fraction_bits = 16;
const int one_pixel = 1 << fraction_bits;
