#include "common/levels/documents.hpp"

#include <algorithm>
#include <cmath>

#include <boost/lexical_cast/try_lexical_convert.hpp>
#include <fmt/format.h>

#include "common/levels/json_syntax.hpp"
#include "common/levels/text.hpp"
#include "common/text/clean.hpp"
#include "common/text/parse.hpp"

namespace stackrun::levels {

struct Document {
  std::filesystem::path file;
  std::string bytes;
  pugi::xml_document tree;

  /// The file's name, with the line of the byte at `offset` if that is known.
  std::string place(std::ptrdiff_t offset) const {
    if (offset <= 0) return path_text(file);
    const auto before = std::string_view(bytes).substr(0, offset);
    const auto breaks = std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
    return fmt::format("{}:{}", path_text(file), breaks + 1);
  }
};

namespace {

constexpr std::string_view spaces = " \t\r\n";

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
  return text.substr(0, text.find_last_not_of(spaces) + 1);
}

bool is_json(std::string_view bytes) {
  return trimmed(text::without_byte_order_mark(bytes)).starts_with('{');
}

std::optional<SyntaxError> read_xml(std::string_view xml, std::int64_t& nodes_left,
                                    pugi::xml_document& tree) {
  // The tree is many times larger than the file, so its size is estimated before it is built.
  nodes_left -= std::ranges::count(xml, '<') + std::ranges::count(xml, '=');
  if (nodes_left < 0) {
    return SyntaxError{0, fmt::format("the map has more than {} tags and attributes", max_map_nodes)};
  }
  const pugi::xml_parse_result result = tree.load_buffer(xml.data(), xml.size());
  if (result) return {};
  if (result.status == pugi::status_no_document_element)
    return SyntaxError{0, "this is neither XML nor JSON"};
  return SyntaxError{static_cast<std::size_t>(result.offset),
                     fmt::format("the XML is broken: {}", result.description())};
}

/// How an author finds `node` in Tiled, such as `layer "Ground"` or `object 7`. Empty if it has no name.
std::string label(pugi::xml_node node) {
  const std::string_view tag = node.name();
  const std::string_view id = node.attribute("id").value();
  const std::string_view name = node.attribute("name").value();
  if ((tag == "object" || tag == "tile") && !id.empty()) {
    return fmt::format("{} {}", tag, text::one_line(id.substr(0, 10)));
  }
  if (name.empty()) return {};
  return fmt::format("{} {}", tag == "objectgroup" ? "layer" : tag, quote(name));
}

}  // namespace

std::vector<Element> Element::children(const char* tag) const {
  std::vector<Element> found;
  for (const pugi::xml_node node : node_.children(tag)) found.emplace_back(document_, node);
  return found;
}

Element Element::property(std::string_view name) const {
  for (const Element property : child("properties").children("property")) {
    if (normalize_name(property.text("name")) == name) return property;
  }
  return {};
}

double Element::to_number(std::string_view text, std::string_view what) const {
  const std::string_view digits = trimmed(text);
  double value = 0;
  if (!boost::conversion::try_lexical_convert(digits.data(), digits.size(), value) || !std::isfinite(value)) {
    fail(fmt::format("{} is {}, which is not a number", what, quote(text)));
  }
  return value;
}

double Element::number(const char* attribute, std::optional<double> fallback) const {
  if (!has(attribute)) {
    if (!fallback) fail(fmt::format("\"{}\" is missing", attribute));
    return *fallback;
  }
  const double value = to_number(text(attribute), attribute);
  if (std::abs(value) > max_coordinate) {
    fail(fmt::format("{} is {}, beyond the limit of {:.0f}", attribute, value, max_coordinate));
  }
  return value;
}

std::int64_t Element::integer(const char* attribute, std::int64_t min, std::int64_t max,
                              std::optional<std::int64_t> fallback) const {
  const double value = has(attribute) ? to_number(text(attribute), attribute) : number(attribute, fallback);
  if (value != std::floor(value) || value < static_cast<double>(min) || value > static_cast<double>(max)) {
    fail(fmt::format("{} is {}, but must be a whole number from {} to {}", attribute, value, min, max));
  }
  return static_cast<std::int64_t>(value);
}

std::filesystem::path Element::referenced_file(const char* attribute) const {
  constexpr std::size_t max_path_bytes = 4096;
  const std::string_view written = text(attribute);
  if (written.size() > max_path_bytes) fail(fmt::format("the path {} is too long", quote(written)));
  std::u8string path(written.begin(), written.end());
  std::ranges::replace(path, u8'\\', u8'/');
  return (document_->file.parent_path() / path).lexically_normal();
}

std::string Element::message(std::string_view cause) const {
  std::string labels;
  for (pugi::xml_node node = node_; node; node = node.parent()) {
    const std::string own = label(node);
    if (!own.empty()) labels.insert(0, own + (labels.empty() ? ": " : ", "));
  }
  return fmt::format("{}: {}{}", document_->place(node_.offset_debug()), labels, cause);
}

DocumentSet::DocumentSet(FileReader reader) : reader_(std::move(reader)) {}
DocumentSet::~DocumentSet() = default;

Element DocumentSet::open(const std::filesystem::path& file, const char* kind) {
  std::unique_ptr<Document>& document = open_[file];
  if (!document) document = read(file, kind);
  const Element root(document.get(), document->tree.document_element());
  if (root.tag() != kind) {
    throw MapError(fmt::format("{}: this is a {}, not a Tiled {}", path_text(file), quote(root.tag()), kind));
  }
  return root;
}

Element DocumentSet::follow(Element from, const char* attribute, const char* kind) {
  const std::filesystem::path file = from.referenced_file(attribute);
  try {
    return open(file, kind);
  } catch (const MapError& error) {
    from.fail(fmt::format("cannot use the {} {}", kind, error.what()));
  }
}

std::unique_ptr<Document> DocumentSet::read(const std::filesystem::path& file, const char* kind) {
  if (open_.size() > max_map_files) {
    throw MapError(fmt::format("{}: a map may use at most {} files", path_text(file), max_map_files));
  }
  auto document = std::make_unique<Document>();
  document->file = file;
  document->bytes = reader_(file, bytes_left_);
  bytes_left_ -= std::min(bytes_left_, document->bytes.size());
  const auto error = is_json(document->bytes) ? read_json(document->bytes, kind, nodes_left_, document->tree)
                                              : read_xml(document->bytes, nodes_left_, document->tree);
  if (error) throw MapError(fmt::format("{}: {}", document->place(error->offset), error->cause));
  return document;
}

void DocumentSet::warn(Element where, const std::string& cause) {
  if (warnings_.size() < max_warnings && causes_.insert(cause).second) {
    warnings_.push_back(where.message(cause));
  }
}

}  // namespace stackrun::levels
