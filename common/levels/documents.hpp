// The files that make up one map, as trees of elements that know their file and line.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <pugixml.hpp>

#include "common/levels/limits.hpp"
#include "common/levels/load.hpp"

namespace stackrun::levels {

struct Document;

/// A tag of a map, tileset or template, in whichever syntax the file was. It may be absent, and then
/// has no attributes and no children.
class Element {
 public:
  Element() = default;
  Element(const Document* document, pugi::xml_node node) : document_(document), node_(node) {}

  explicit operator bool() const { return !node_.empty(); }
  auto operator<=>(const Element& other) const { return node_.hash_value() <=> other.node_.hash_value(); }

  std::string_view tag() const { return node_.name(); }
  std::string_view content() const { return node_.text().get(); }
  Element child(const char* tag) const { return {document_, node_.child(tag)}; }
  Element first_child() const { return {document_, node_.first_child()}; }
  Element next_sibling() const { return {document_, node_.next_sibling()}; }
  std::vector<Element> children(const char* tag) const;
  /// The custom property whose normalized name is `name`.
  Element property(std::string_view name) const;

  bool has(const char* attribute) const { return !node_.attribute(attribute).empty(); }
  std::string_view text(const char* attribute) const { return node_.attribute(attribute).value(); }
  /// Tiled has called this attribute both `type` and `class`.
  std::string_view class_name() const { return text("class").empty() ? text("type") : text("class"); }
  /// These fail if the attribute is no such number, or if it is absent and there is no `fallback` value.
  double number(const char* attribute, std::optional<double> fallback = {}) const;
  std::int64_t integer(const char* attribute, std::int64_t min, std::int64_t max,
                       std::optional<std::int64_t> fallback = {}) const;
  double to_number(std::string_view text, std::string_view what) const;

  /// The file that `attribute` names, relative to this element's own.
  std::filesystem::path referenced_file(const char* attribute) const;
  /// `cause`, prefixed with this element's file and place.
  std::string message(std::string_view cause) const;
  [[noreturn]] void fail(std::string_view cause) const { throw MapError(message(cause)); }

 private:
  const Document* document_ = nullptr;
  pugi::xml_node node_;
};

/// Opens each file once, applies the size limits to their sum, and collects their warnings.
class DocumentSet {
 public:
  explicit DocumentSet(FileReader reader);
  ~DocumentSet();

  /// The root of `file`, which must be a `kind`: "map", "tileset" or "template".
  Element open(const std::filesystem::path& file, const char* kind);
  /// The same for the file that an attribute of `from` names. An error also says who named the file.
  Element follow(Element from, const char* attribute, const char* kind);

  /// Keeps only the first warning with each `cause`.
  void warn(Element where, const std::string& cause);
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  std::unique_ptr<Document> read(const std::filesystem::path& file, const char* kind);

  FileReader reader_;
  std::map<std::filesystem::path, std::unique_ptr<Document>> open_;
  std::size_t bytes_left_ = max_map_bytes;
  std::int64_t nodes_left_ = max_map_nodes;
  std::set<std::string> causes_;
  std::vector<std::string> warnings_;
};

}  // namespace stackrun::levels
