#include "common/levels/cells.hpp"

#include <algorithm>

#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <boost/endian/conversion.hpp>
#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "common/levels/text.hpp"
#include "common/text/parse.hpp"

namespace stackrun::levels {
namespace {

using Bytes = std::vector<unsigned char>;
using Cells = std::vector<std::uint32_t>;

constexpr std::size_t cell_bytes = sizeof(std::uint32_t);

bool is_space(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

// Every decoder stops just past `count` cells, which is enough to tell that there are too many.

std::uint32_t to_id(Element where, std::string_view text, std::size_t index) {
  const auto id = text::parse_integer<std::uint32_t>(text);
  if (!id) {
    where.fail(fmt::format("cell {} is {}, which is not a tile id", index + 1, quote(text)));
  }
  return *id;
}

Cells from_csv(Element holder, std::size_t count) {
  const auto separates = [](char c) { return c == ',' || is_space(c); };
  const std::string_view text = holder.content();
  Cells cells;
  cells.reserve(count + 1);
  auto start = std::ranges::find_if_not(text, separates);
  while (start != text.end() && cells.size() <= count) {
    const auto end = std::find_if(start, text.end(), separates);
    cells.push_back(to_id(holder, {start, end}, cells.size()));
    start = std::find_if_not(end, text.end(), separates);
  }
  return cells;
}

Cells from_tags(Element holder, std::size_t count) {
  Cells cells;
  for (Element tile = holder.first_child(); tile && cells.size() <= count; tile = tile.next_sibling()) {
    if (tile.tag() != "tile") continue;
    cells.push_back(tile.has("gid") ? to_id(tile, tile.text("gid"), cells.size()) : 0);
  }
  return cells;
}

Bytes decode_base64(Element holder) {
  namespace iterators = boost::archive::iterators;
  using Decoder = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
  std::string text(holder.content());
  std::erase_if(text, is_space);
  const std::size_t digits = std::min(text.find('='), text.size());
  const char* const invalid = "the data is not valid base64";
  if (text.size() % 4 != 0 || !std::string_view("==").starts_with(text.substr(digits))) holder.fail(invalid);
  Bytes bytes(digits * 6 / 8);
  try {
    std::copy_n(Decoder(text.data()), bytes.size(), bytes.begin());
  } catch (const iterators::dataflow_exception&) {
    holder.fail(invalid);
  }
  return bytes;
}

Bytes inflate_zlib_or_gzip(Element holder, Bytes packed, std::size_t max) {
  constexpr int either_header = MAX_WBITS + 32;
  Bytes bytes(max);
  z_stream stream{.next_in = packed.data(),
                  .avail_in = static_cast<uInt>(packed.size()),
                  .next_out = bytes.data(),
                  .avail_out = static_cast<uInt>(max)};
  if (inflateInit2(&stream, either_header) != Z_OK) throw std::bad_alloc();
  const int status = inflate(&stream, Z_FINISH);
  const char* cause = stream.msg ? stream.msg : "it ends early";
  inflateEnd(&stream);
  if (status != Z_STREAM_END && stream.avail_out > 0) {
    holder.fail(fmt::format("the compressed data is broken: {}", cause));
  }
  bytes.resize(max - stream.avail_out);
  return bytes;
}

Bytes inflate_zstd(Element holder, const Bytes& packed, std::size_t max) {
  Bytes bytes(max);
  const std::size_t size = ZSTD_decompress(bytes.data(), max, packed.data(), packed.size());
  if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return bytes;
  if (ZSTD_isError(size))
    holder.fail(fmt::format("the compressed data is broken: {}", ZSTD_getErrorName(size)));
  bytes.resize(size);
  return bytes;
}

Cells from_base64(Element holder, std::string_view compression, std::size_t count) {
  const std::size_t max = (count + 1) * cell_bytes;
  const std::string method = normalize_name(compression);
  Bytes bytes = decode_base64(holder);
  if (method == "zlib" || method == "gzip") {
    bytes = inflate_zlib_or_gzip(holder, std::move(bytes), max);
  } else if (method == "zstd") {
    bytes = inflate_zstd(holder, bytes, max);
  } else if (!method.empty()) {
    holder.fail(fmt::format("the compression {} is not one of zlib, gzip and zstd", quote(compression)));
  }
  if (bytes.size() % cell_bytes != 0) holder.fail("the data ends in the middle of a cell");
  Cells cells(std::min(bytes.size(), max) / cell_bytes);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    cells[i] = boost::endian::load_little_u32(&bytes[i * cell_bytes]);
  }
  return cells;
}

Cells decode(Element data, Element holder, std::size_t count) {
  const std::string encoding = normalize_name(data.text("encoding"));
  if (encoding.empty()) return from_tags(holder, count);
  if (encoding == "csv") return from_csv(holder, count);
  if (encoding == "base64") return from_base64(holder, data.text("compression"), count);
  data.fail(fmt::format("the encoding {} is neither csv nor base64", quote(data.text("encoding"))));
}

}  // namespace

std::vector<std::uint32_t> read_cells(Element data, Element holder, std::size_t count) {
  Cells cells = decode(data, holder, count);
  if (cells.size() > count) {
    holder.fail(fmt::format("the data has more than the {} cells that its width and height allow", count));
  }
  if (cells.size() < count) {
    holder.fail(fmt::format("the data has {} cells, but its width and height need {}", cells.size(), count));
  }
  return cells;
}

}  // namespace stackrun::levels
