#include "common/levels/json_syntax.hpp"

#include <map>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "common/levels/limits.hpp"
#include "common/text/clean.hpp"

namespace stackrun::levels {
namespace {

/// Lists whose items sit directly in their owner in XML, and the tag of an item.
const std::map<std::string, const char*, std::less<>> item_tags = {
    {"layers", "layer"},   {"tilesets", "tileset"}, {"tiles", "tile"},
    {"objects", "object"}, {"chunks", "chunk"},
};

/// Other lists keep a tag of their own around their items.
const char* wrapped_item_tag(std::string_view list) { return list == "properties" ? "property" : "item"; }

void convert_layer(pugi::xml_node layer) {
  const std::string_view type = layer.attribute("type").value();
  if (type != "tilelayer") {
    layer.set_name(type.empty() ? "unknown" : layer.attribute("type").value());
    layer.remove_attribute("type");
    return;
  }
  layer.remove_attribute("type");
  pugi::xml_node data = layer.child("data") ? layer.child("data") : layer.append_child("data");
  data.append_attribute("encoding") = layer.attribute("encoding").as_string("csv");
  data.append_attribute("compression") = layer.attribute("compression").value();
  for (pugi::xml_node chunk = layer.child("chunk"); chunk;) {
    const pugi::xml_node next = chunk.next_sibling("chunk");
    data.append_move(chunk).append_move(chunk.child("data").first_child());
    chunk = next;
  }
}

void convert_points(pugi::xml_node line) {
  std::string points;
  for (const pugi::xml_node point : line.children()) {
    points += fmt::format("{},{} ", point.attribute("x").value(), point.attribute("y").value());
  }
  line.append_attribute("points") = points.c_str();
}

/// A SAX handler for nlohmann's parser, which avoids building a JSON value for each of a layer's cells.
class TreeBuilder {
 public:
  TreeBuilder(const char* default_root, std::int64_t& nodes_left, pugi::xml_document& tree)
      : key_(default_root), nodes_left_(nodes_left), open_{{.node = tree}} {}

  std::optional<SyntaxError> error;

  bool null() { return scalar(""); }
  bool boolean(bool value) { return scalar(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return scalar(fmt::format_int(value).c_str()); }
  bool number_unsigned(std::uint64_t value) { return scalar(fmt::format_int(value).c_str()); }
  bool number_float(double, const std::string& written) { return scalar(written.c_str()); }
  bool string(const std::string& value) { return scalar(value.c_str()); }
  bool binary(const nlohmann::json::binary_t&) { return scalar(""); }

  bool key(const std::string& name) {
    key_ = name;
    return true;
  }

  bool start_object(std::size_t) {
    OpenNode& parent = open_.back();
    return open({.node = parent.node.append_child(parent.item_tag ? parent.item_tag : key_.c_str())});
  }

  bool end_object() {
    pugi::xml_node node = open_.back().node;
    open_.pop_back();
    if (open_.size() == 1) {
      if (node.attribute("type")) node.set_name(node.attribute("type").value());
    } else if (std::string_view(node.name()) == "layer") {
      convert_layer(node);
    }
    return true;
  }

  bool start_array(std::size_t) {
    OpenNode& parent = open_.back();
    if (parent.item_tag) return open({.node = parent.node.append_child("list"), .item_tag = "item"});
    if (const auto found = item_tags.find(key_); found != item_tags.end()) {
      return open({.node = parent.node, .item_tag = found->second});
    }
    return open({.node = parent.node.append_child(key_.c_str()),
                 .item_tag = wrapped_item_tag(key_),
                 .holds_cells = key_ == "data"});
  }

  bool end_array() {
    const OpenNode& list = open_.back();
    const std::string_view name = list.node.name();
    if (list.holds_cells) list.node.text() = list.csv.c_str();
    if (name == "polyline" || name == "polygon") convert_points(list.node);
    open_.pop_back();
    return true;
  }

  bool parse_error(std::size_t offset, const std::string&, const std::exception& cause) {
    // The library's message starts with its own code and place, and may quote any amount of the file.
    std::string_view text = cause.what();
    if (const auto start = text.find(" - "); start != text.npos) text.remove_prefix(start + 3);
    error = {offset, "the JSON is broken: " + text::one_line(text.substr(0, 120))};
    return false;
  }

 private:
  struct OpenNode {
    pugi::xml_node node;
    const char* item_tag = nullptr;  ///< Set for a list.
    bool holds_cells = false;
    std::string csv;
  };

  bool open(OpenNode next) {
    open_.push_back(std::move(next));
    if (open_.size() > max_json_depth) {
      error = {0, fmt::format("the JSON nests more than {} deep", max_json_depth)};
    }
    return count_node();
  }

  bool scalar(const char* text) {
    OpenNode& parent = open_.back();
    if (parent.holds_cells) {
      parent.csv.append(text).push_back(',');
      return true;
    }
    if (parent.item_tag) return count_node();
    if (key_ == "data") {
      parent.node.append_child("data").text() = text;
    } else {
      parent.node.append_attribute(key_.c_str()) = text;
    }
    return count_node();
  }

  bool count_node() {
    if (--nodes_left_ < 0) error = {0, fmt::format("the map has more than {} values", max_map_nodes)};
    return !error;
  }

  std::string key_;
  std::int64_t& nodes_left_;
  std::vector<OpenNode> open_;
};

}  // namespace

std::optional<SyntaxError> read_json(std::string_view json, const char* default_root,
                                     std::int64_t& nodes_left, pugi::xml_document& tree) {
  TreeBuilder builder(default_root, nodes_left, tree);
  nlohmann::json::sax_parse(json, &builder);
  return builder.error;
}

}  // namespace stackrun::levels
