// Rectangles of pixels: cutting, pasting, comparing and halving.
#pragma once

#include <cstdint>

#include "zoetrope/io/image.hpp"

namespace zoetrope::io {

inline Rect bounds(const Image& image) { return {0, 0, image.width, image.height}; }

/// All zero where they do not meet.
Rect intersection(const Rect& a, const Rect& b);

/// The smallest rectangle that holds both. An empty one counts for nothing.
Rect hull(const Rect& a, const Rect& b);

inline bool contains(const Rect& outer, const Rect& inner) { return intersection(outer, inner) == inner; }

/// Replaces the pixels of `target` from (x, y) on by `part` of `source`, which must lie inside `source`.
/// What falls outside `target` is dropped.
void paste(const Image& source, const Rect& part, Image& target, int x, int y);

Image crop(const Image& image, const Rect& part);

/// Makes `part` transparent.
void clear(Image& image, const Rect& part);

/// The smallest rectangle outside which two images of one size are equal.
Rect changed_rect(const Image& a, const Image& b);

/// The same where they are known to be equal outside `within`, which lies inside them.
Rect changed_rect(const Image& a, const Image& b, const Rect& within);

/// The next mip level of a premultiplied image: the mean of each 2x2 block. An odd size rounds up, so a
/// position in the result is always exactly half the position in `image`.
Image halve(const Image& image);

/// Makes `half` that again after `changed` of `image` has changed, and returns the part that it wrote.
Rect halve_again(const Image& image, const Rect& changed, Image& half);

}  // namespace zoetrope::io
