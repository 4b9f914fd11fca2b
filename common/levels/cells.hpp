// Decodes a tile layer's data, in any of Tiled's encodings, to one tile id for each cell.
#pragma once

#include <cstdint>
#include <vector>

#include "common/levels/documents.hpp"

namespace stackrun::levels {

/// The `count` ids in `holder`, flags included. `holder` is a layer's `data`, which names the encoding,
/// or a chunk of it. Fails for any other number of cells, and never inflates more than that.
std::vector<std::uint32_t> read_cells(Element data, Element holder, std::size_t count);

}  // namespace stackrun::levels
