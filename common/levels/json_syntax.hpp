// Reads Tiled's JSON into the tree that the same file would have in XML, so that one reader serves both.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <pugixml.hpp>

namespace stackrun::levels {

struct SyntaxError {
  std::size_t offset = 0;  ///< In bytes. Zero when the place is not known.
  std::string cause;
};

/// Fills `tree` from `json`, which must start with an object, and takes what it makes from `nodes_left`.
/// The root is named by its "type", or else `default_root`.
std::optional<SyntaxError> read_json(std::string_view json, const char* default_root,
                                     std::int64_t& nodes_left, pugi::xml_document& tree);

}  // namespace stackrun::levels
