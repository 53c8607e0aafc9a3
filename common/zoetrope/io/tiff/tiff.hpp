// TIFF and GeoTIFF rasters, through libtiff.
#pragma once

#include "zoetrope/io/image.hpp"

namespace zoetrope::io {

bool is_tiff(ByteView file);

/// The first image: the mean of red, green and blue, or else its first band. An unsigned sample of a plain
/// picture is scaled to run from 0 to 1, and any other keeps its value. GDAL's mark for no data becomes NaN.
/// Throws Error.
Raster<float> decode_tiff(ByteView file, std::string_view name);

}  // namespace zoetrope::io
