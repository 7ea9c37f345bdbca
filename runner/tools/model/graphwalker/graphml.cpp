// graphml.cpp: a model drawn in yEd, whose labels hold GraphWalker's names, guards and keywords.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <pugixml.hpp>
#include <set>

#include "support/error.hpp"
#include "support/text.hpp"
#include "support/typed_text.hpp"
#include "tools/model/graphwalker/documents.hpp"

namespace manx::model {
namespace {

std::string without_label_comments(std::string text) {
  for (size_t at = 0; (at = text.find('/', at)) != npos; ++at) {
    const bool follows_space = at == 0 || trim(text.substr(at - 1, 1)).empty();
    if (follows_space && text.compare(at, 2, "//") == 0) {
      text.erase(at, text.find('\n', at) - at);
    } else if (const size_t end = text.compare(at, 2, "/*") == 0 ? text.find("*/", at + 2) : npos;
               end != npos) {
      text.replace(at, end + 2 - at, " ");
    }
  }
  return text;
}

// Reads a label, like "e_Add [n < 5] / n++; weight=0.3", into the members of its element.
class LabelReader {
 public:
  LabelReader(const std::string& label, Place place) : label_(without_label_comments(label)), place_(place) {}

  void read(bool is_edge, nlohmann::json& element) {
    for (rest_ = trim(label_); !rest_.empty(); rest_ = trim(rest_)) {
      if (take_keyword("REQTAG", ":=")) {
        for (const std::string_view tag : split(take(rest_.find('\n')), ","))
          element["requirements"].push_back(trim(tag));
      } else if (word_at(rest_, 0) == "BLOCKED") {
        element["properties"]["blocked"] = !take_word().empty();
      } else if (!(is_edge ? read_edge_field(element) : read_vertex_field(element))) {
        if (element.contains("name") || contains("[]/", rest_.substr(0, 1))) {
          refuse(fmt::format("has '{}', which is no keyword of {}", abridge(rest_),
                             is_edge ? "an edge" : "a vertex"),
                 is_edge ? "write it like: e_Add [n < 5] / n++; weight=0.3"
                         : "give one name, and any of SHARED:name, INIT:actions; REQTAG:tags and BLOCKED");
        }
        element["name"] = take_word();
      }
    }
  }

 private:
  [[noreturn]] void refuse(std::string_view cause, std::string_view next) const {
    throw InputError(place_, fmt::format("the label {} {}", quote(abridge(trim(label_))), cause), next);
  }

  bool read_edge_field(nlohmann::json& edge) {
    if (rest_.starts_with('[') && !edge.contains("guard")) {
      edge["guard"] = take_guard();
    } else if (rest_.starts_with('/')) {
      edge["actions"].push_back(take_actions().substr(1));
    } else if (take_keyword("weight", "=")) {
      edge["weight"] = take_word();
    } else if (take_keyword("dependency", "=")) {
      take_word();
    } else {
      return false;
    }
    return true;
  }

  bool read_vertex_field(nlohmann::json& vertex) {
    if (take_keyword("SHARED", ":")) {
      vertex["sharedState"] = take_word();
    } else if (take_keyword("INIT", ":")) {
      vertex["actions"].push_back(take_actions());
    } else {
      return false;
    }
    return true;
  }

  std::string_view take(size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view take_word() { return take(rest_.find_first_of(" \t\r\n[/")); }

  // A keyword has one of the `signs` after it.
  bool take_keyword(std::string_view keyword, std::string_view signs) {
    if (lower_case(rest_.substr(0, keyword.size())) != lower_case(keyword)) return false;
    const std::string_view after = trim(rest_.substr(keyword.size()));
    if (after.empty() || !contains(signs, after.substr(0, 1))) return false;
    rest_ = trim(after.substr(1));
    if (rest_.empty()) refuse(fmt::format("gives {} no value", keyword), "add one, or remove the keyword");
    return true;
  }

  // They reach to the label's last semicolon.
  std::string_view take_actions() {
    const size_t last = rest_.rfind(';');
    return take(last == npos ? rest_.find('\n') : last + 1);
  }

  std::string_view take_guard() {
    for (size_t at = 0, open = 0; at < rest_.size(); ++at) {
      if (rest_[at] == '[') ++open;
      if (rest_[at] == ']' && --open == 0) return take(at + 1).substr(1, at - 1);
    }
    refuse("has a guard that is never closed", "end it with ]");
  }

  std::string label_;
  Place place_;
  std::string_view rest_;
};

class GraphmlReader {
 public:
  GraphmlReader(std::string_view text, std::string_view file) : file_(file) {
    for (size_t at = 0; (at = text.find('\n', at)) != npos; ++at)
      line_ends_.push_back(static_cast<ptrdiff_t>(at));
    const pugi::xml_parse_result parsed =
        document_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed)
      throw InputError(place_at(parsed.offset), "the file is not XML: " + lower_case(parsed.description()),
                       give_graphwalker);
    if (!document_.child("graphml"))
      throw InputError({file, 1}, "the file is XML, but not GraphML", give_graphwalker);
    if (!document_.select_node("//y:NodeLabel")) {
      throw InputError({file, 1}, "the graph has none of yEd's labels, in which GraphWalker keeps a model",
                       "draw it in yEd's desktop editor, with a vertex named Start");
    }
  }

  nlohmann::json read() {
    model_ = {{"name", std::filesystem::path(file_).stem().string()}, {"@line", 1}};
    for (const pugi::xpath_node& node : document_.select_nodes("//graph/node")) read_vertex(node.node());
    for (const pugi::xpath_node& edge : document_.select_nodes("//graph/edge")) read_edge(edge.node());
    // As in GraphWalker, a lone edge from Start is taken whatever its guard says.
    if (start_edges_.size() == 1 && !start_edges_[0].empty()) model_["startElementId"] = start_edges_[0];
    nlohmann::json root;
    root["models"].push_back(std::move(model_));
    return root;
  }

 private:
  [[nodiscard]] Place place_at(ptrdiff_t offset) const {
    return {file_, 1 + static_cast<int>(std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin())};
  }

  [[nodiscard]] nlohmann::json element_of(pugi::xml_node node, bool is_edge) const {
    const Place place = place_at(node.offset_debug());
    std::string label;
    for (const pugi::xpath_node& part : node.select_nodes(labels_)) label.append(part.node().value()) += '\n';
    if (label.size() > max_label_bytes)
      throw InputError(place, fmt::format("the label is over the limit of {} bytes", max_label_bytes),
                       "shorten it");
    nlohmann::json element{{"id", node.attribute("id").value()}, {"@line", place.line}};
    LabelReader(with_plain_spaces(label), place).read(is_edge, element);
    return element;
  }

  void read_vertex(pugi::xml_node node) {
    const std::string id = node.attribute("id").value();
    const bool is_group = !node.child("graph").empty();
    if (is_group || !node.select_node(note_).node().empty()) {
      (is_group ? groups_ : notes_).insert(id);
      return;
    }
    nlohmann::json vertex = element_of(node, false);
    // INIT runs once, at the start of a case, wherever it is written.
    for (const nlohmann::json& action : vertex["actions"]) model_["actions"].push_back(action);
    vertex.erase("actions");
    if (lower_case(vertex.value("name", "")) == "start") {
      if (model_.contains("startElementId"))
        throw InputError(place_at(node.offset_debug()), "a second vertex is named Start", "rename one");
      model_["startElementId"] = id;
    }
    model_["vertices"].push_back(std::move(vertex));
  }

  void read_edge(pugi::xml_node node) {
    const std::string source = node.attribute("source").value();
    const std::string target = node.attribute("target").value();
    if (notes_.contains(source) || notes_.contains(target)) return;
    if (groups_.contains(source) || groups_.contains(target))
      throw InputError(place_at(node.offset_debug()), "the edge is joined to a group",
                       "join it to a vertex in the group");
    nlohmann::json& edge = model_["edges"].emplace_back(element_of(node, true));
    edge["sourceVertexId"] = source;
    edge["targetVertexId"] = target;
    if (source == model_.value("startElementId", "")) start_edges_.emplace_back(node.attribute("id").value());
  }

  static constexpr size_t max_label_bytes = 64 << 10;

  std::string_view file_;
  std::vector<ptrdiff_t> line_ends_;
  pugi::xml_document document_;
  pugi::xpath_query labels_{"data/*/*[self::y:NodeLabel or self::y:EdgeLabel]/text()"};
  pugi::xpath_query note_{"data/y:UMLNoteNode"};
  nlohmann::json model_;
  std::set<std::string> groups_;
  std::set<std::string> notes_;
  std::vector<std::string> start_edges_;
};

}  // namespace

nlohmann::json parse_graphml(std::string_view text, std::string_view file) {
  return GraphmlReader(text, file).read();
}

}  // namespace manx::model
