// A layer's cells from their XML, CSV or base64, read a piece at a time.
#pragma once

#include <memory>
#include <span>

#include "zoetrope/tiles/import/tiled/document.hpp"

namespace zoetrope::tiles::tiled {

/// Nothing is unpacked before it is asked for, so data that would swell far past its layer costs nothing.
class CellReader {
 public:
  virtual ~CellReader() = default;

  /// Returns how many it wrote: fewer than `gids` holds only at the end of the data.
  virtual std::size_t read(std::span<std::uint32_t> gids) = 0;
};

/// `data` gives the encoding; `holder`, which is `data` or one of its chunks, has the cells.
std::unique_ptr<CellReader> open_cells(const Element& data, const Element& holder);

io::Bytes decode_base64(const Element& holder);

}  // namespace zoetrope::tiles::tiled
