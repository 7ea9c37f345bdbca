#include "tools/model/graphwalker/graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <unordered_set>
#include <utility>

#include "support/json_depth.hpp"
#include "support/text.hpp"

namespace manx::model {
namespace {

constexpr size_t max_json_values = 5'000'000;
constexpr int level_of_elements = 5;
constexpr std::string_view give_graphwalker = "give a file as GraphWalker Studio saves it";

// The parser keeps no positions, so each model, vertex and edge first gets a member that holds its line.
std::string with_line_members(std::string_view text, Place place) {
  std::string marked;
  int level = 0;
  size_t values = 0;
  bool is_in_string = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    marked += c;
    if (c == '\n') ++place.line;
    if (c == '"') is_in_string = !is_in_string;
    if (is_in_string && c == '\\' && at + 1 < text.size()) marked += text[++at];
    if (is_in_string) continue;
    if ((c == ',' || c == '{' || c == '[') && ++values > max_json_values)
      throw InputError(place, fmt::format("the JSON is over the limit of {} values", max_json_values),
                       "split the model");
    if (c == '}' || c == ']') --level;
    if (c == '{' || c == '[') ++level;
    if (c == '{' && level <= level_of_elements) {
      const size_t next = text.find_first_not_of(" \t\n", at + 1);
      marked += fmt::format("\"@line\":{}{}", place.line, next < text.size() && text[next] == '}' ? "" : ",");
    }
  }
  return marked;
}

class WalkerReader {
 public:
  using Json = nlohmann::json;

  explicit WalkerReader(std::string_view file) : file_(file) {}

  WalkerGraph read(std::string_view source) {
    refuse_deep_json(source, {file_});
    const Json root = parse(with_line_members(source, {file_, 1}));
    if (!root.is_object() || list(root, "models").empty())
      throw InputError({file_, 1}, "the file has no \"models\"", give_graphwalker);
    common_scope_ = static_cast<Index>(root["models"].size());
    for (const Json& model : root["models"]) read_model(object(model, root));
    if (!has_start_) {
      const auto loose = std::ranges::find_if(graph_.edges, [](const Edge& edge) { return !edge.source; });
      if (loose == graph_.edges.end()) {
        throw InputError(place_of(root["models"][0]), "no model has a start",
                         "set \"startElementId\" to the id of a vertex or an edge");
      }
      graph_.start_edge = static_cast<Index>(loose - graph_.edges.begin());
    }
    return std::move(graph_);
  }

 private:
  [[nodiscard]] Json parse(const std::string& marked) const {
    try {
      return Json::parse(marked);
    } catch (const Json::parse_error& error) {
      const std::string_view before = std::string_view(marked).substr(0, error.byte - 1);
      const std::string_view what = error.what();
      const std::string_view cause = what.substr(what.find(": ") + 2);
      throw InputError({file_, 1 + static_cast<int>(std::ranges::count(before, '\n'))},
                       "the file is not JSON: " + abridge(cause.substr(0, cause.find("; last read"))),
                       give_graphwalker);
    } catch (const Json::out_of_range&) {
      throw InputError({file_}, "a number in the file is too large", give_graphwalker);
    }
  }

  [[nodiscard]] Place place_of(const Json& item) const {
    const auto line = item.find("@line");
    return {file_, line != item.end() && line->is_number() ? line->get<int>() : 0};
  }

  [[noreturn]] void refuse(const Json& item, std::string_view cause) const {
    throw InputError(place_of(item), cause, give_graphwalker);
  }

  [[nodiscard]] const Json& object(const Json& item, const Json& parent) const {
    if (!item.is_object()) refuse(parent, "a model, vertex or edge is not a JSON object");
    return item;  // NOLINT(bugprone-return-const-ref-from-parameter): it is a part of the document
  }

  const Json& list(const Json& item, const char* key) const {
    static const Json none = Json::array();
    const auto found = item.find(key);
    if (found == item.end() || found->is_null()) return none;
    if (!found->is_array()) refuse(item, fmt::format("\"{}\" must be a list", key));
    return *found;
  }

  [[nodiscard]] std::string as_text(const Json& value, const Json& item, std::string_view key) const {
    if (value.is_structured()) refuse(item, fmt::format("\"{}\" must hold text", key));
    return value.is_string() ? value.get<std::string>() : value.is_null() ? "" : value.dump();
  }

  std::string text(const Json& item, const char* key) const {
    const auto found = item.find(key);
    return found == item.end() ? "" : as_text(*found, item, key);
  }

  [[nodiscard]] Script script(std::string source, const Json& item) const {
    constexpr std::string_view mark = "global.";
    Script made{"", place_of(item), static_cast<Index>(graph_.model_names.size())};
    for (size_t at = 0; at < source.size(); ++at) {
      if (source.compare(at, mark.size(), mark) == 0 && (at == 0 || !is_word_byte(source[at - 1]))) {
        made.scope = common_scope_;
        at += mark.size() - 1;
      } else {
        made.text += source[at];
      }
    }
    return made;
  }

  [[nodiscard]] Element element(const Json& item) const {
    Element made{text(item, "id"), text(item, "name"), place_of(item),
                 static_cast<Index>(graph_.model_names.size())};
    for (const Json& action : list(item, "actions"))
      made.actions.push_back(script(as_text(action, item, "actions"), item));
    for (const Json& tag : list(item, "requirements"))
      made.requirements.push_back(as_text(tag, item, "requirements"));
    return made;
  }

  bool is_blocked(const Json& item) {
    const auto properties = item.find("properties");
    const bool blocked = properties != item.end() && lower_case(text(*properties, "blocked")) == "true";
    graph_.has_blocked_elements |= blocked;
    return blocked;
  }

  [[nodiscard]] double weight(const Json& item) const {
    const std::string written = text(item, "weight");
    double value = 0;
    const auto [end, error] = std::from_chars(written.data(), written.data() + written.size(), value);
    if (written.empty() || (error == std::errc() && *end == 0 && value >= 0 && value <= 1)) return value;
    throw InputError(place_of(item), fmt::format("the weight {} is not a probability", abridge(written)),
                     "give a number from 0 to 1");
  }

  // Empty if it is blocked.
  std::optional<Index> vertex_at(const Json& item, const char* key) const {
    const auto found = vertices_.find(text(item, key));
    if (found == vertices_.end())
      refuse(item,
             fmt::format("\"{}\" is '{}', which no vertex of the model has", key, abridge(text(item, key))));
    return found->second;
  }

  void read_edge(const Json& item, const std::string& start) {
    const bool has_source = !text(item, "sourceVertexId").empty();
    const std::optional<Index> source = has_source ? vertex_at(item, "sourceVertexId") : std::nullopt;
    const std::optional<Index> target = vertex_at(item, "targetVertexId");
    if (is_blocked(item) || !target || (has_source && !source)) {
      if (source) graph_.vertices[*source].has_blocked_edge = true;
      return;
    }
    Edge& edge = graph_.edges.emplace_back(Edge{element(item), source, *target, std::nullopt, weight(item)});
    if (!trim(text(item, "guard")).empty()) edge.guard = script(text(item, "guard"), item);
    if (start.empty() || edge.id != start) return;
    if (!has_start_) graph_.start_edge = static_cast<Index>(graph_.edges.size() - 1);
    if (has_start_ && source) graph_.vertices[*source].is_other_start = true;
  }

  void read_model(const Json& model) {
    const std::string start = text(model, "startElementId");
    const Element own = element(model);
    graph_.actions.insert(graph_.actions.end(), own.actions.begin(), own.actions.end());
    vertices_.clear();
    for (const Json& item : list(model, "vertices")) {
      const auto [entry, is_new] = vertices_.try_emplace(text(object(item, model), "id"));
      if (!is_new) refuse(item, fmt::format("two vertices have the id '{}'", abridge(entry->first)));
      if (is_blocked(item)) continue;
      entry->second = static_cast<Index>(graph_.vertices.size());
      graph_.vertices.push_back({element(item), text(item, "sharedState"), false, entry->first == start});
    }
    std::unordered_set<std::string> edge_ids;
    const Json& path = list(model, "predefinedPathEdgeIds");
    for (const Json& item : list(model, "edges")) {
      read_edge(object(item, model), start);
      if (!path.empty()) edge_ids.insert(text(item, "id"));
    }
    for (const Json& step : path) {
      if (const std::string id = as_text(step, model, "predefinedPathEdgeIds"); !edge_ids.contains(id))
        refuse(model,
               fmt::format("the predefined path names '{}', which no edge of the model has", abridge(id)));
    }
    if (!start.empty() && !std::exchange(has_start_, true) && !graph_.start_edge) {
      if (!vertices_[start])
        refuse(model, fmt::format("the start '{}' is blocked, or is no vertex or edge", abridge(start)));
      graph_.start_vertex = *vertices_[start];
    }
    graph_.model_names.push_back(own.name);
  }

  std::string_view file_;
  WalkerGraph graph_;
  Index common_scope_ = 0;
  bool has_start_ = false;
  std::unordered_map<std::string, std::optional<Index>> vertices_;  // of the model being read, by id
};

}  // namespace

WalkerGraph parse_graphwalker(std::string_view text, std::string_view file) {
  return WalkerReader(file).read(text);
}

}  // namespace manx::model
