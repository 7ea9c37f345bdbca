#include "tools/model/graphwalker/graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <unordered_set>
#include <utility>

#include "support/text.hpp"
#include "system/notices.hpp"
#include "tools/model/graphwalker/documents.hpp"

namespace manx::model {
namespace {

class WalkerReader {
 public:
  using Json = nlohmann::json;

  explicit WalkerReader(const std::string& chosen_start) : chosen_start_(chosen_start) {}

  void read(const WalkerFile& file) {
    file_ = file.path;
    const bool is_graphml = lower_case(file_).ends_with(".graphml") || trim(file.text).starts_with('<');
    const Json root = is_graphml ? parse_graphml(file.text, file_) : parse_walker_json(file.text, file_);
    if (!root.is_object() || list(root, "models").empty())
      throw InputError({file_, 1}, "the file has no \"models\"", give_graphwalker);
    for (const Json& model : root["models"]) read_model(object(model, root));
  }

  WalkerGraph finish(std::string_view first_file) {
    if (!has_start_ && !chosen_start_.empty()) {
      throw InputError(
          {first_file},
          fmt::format("--start names '{}', which is no open vertex or edge", abridge(chosen_start_)),
          "give the name or id of one that is not blocked");
    }
    if (!has_start_ && start_error_) throw InputError(*start_error_);
    if (!has_start_ && loose_edges_.empty()) {
      throw InputError(
          {first_file, 1}, "no model has a start",
          "name a vertex or an edge with --start, or add the file that has the start with --with");
    }
    if (!has_start_) graph_.start_edge = loose_edges_[0];
    for (const Index edge : loose_edges_) {
      if (edge != graph_.start_edge)
        warn(graph_.edges[edge].place, "the edge has no source and is not the start, so no case takes it");
    }
    return std::move(graph_);
  }

 private:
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
    Script made{"", place_of(item), static_cast<Index>(graph_.model_names.size() + 1)};
    for (size_t at = 0; at < source.size(); ++at) {
      if (source.compare(at, mark.size(), mark) == 0 && (at == 0 || !is_word_byte(source[at - 1]))) {
        made.scope = 0;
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

  // GraphWalker lets the start edge name a source that is not there.
  void read_edge(const Json& item, bool is_start) {
    const std::string source_id = text(item, "sourceVertexId");
    const bool has_source = !source_id.empty() && (!is_start || vertices_.contains(source_id));
    const std::optional<Index> source = has_source ? vertex_at(item, "sourceVertexId") : std::nullopt;
    const std::optional<Index> target = vertex_at(item, "targetVertexId");
    if (is_blocked(item) || !target || (has_source && !source)) {
      if (source) graph_.vertices[*source].has_blocked_edge = true;
      return;
    }
    if (!source && !is_start) loose_edges_.push_back(static_cast<Index>(graph_.edges.size()));
    if (source && is_start) graph_.vertices[*source].is_other_start = true;
    Edge& edge = graph_.edges.emplace_back(Edge{element(item), source, *target, std::nullopt, weight(item)});
    if (!trim(text(item, "guard")).empty()) edge.guard = script(text(item, "guard"), item);
  }

  // Looks among the open elements of the model just read. GraphWalker Studio gives every model of a file the
  // same start, which only one of them has.
  void find_start(const std::string& start, size_t first_vertex, size_t first_edge) {
    const auto is_start = [&](const Element& own) {
      return chosen_start_.empty() ? !start.empty() && own.id == start
                                   : own.id == chosen_start_ || own.name == chosen_start_;
    };
    for (size_t edge = first_edge; edge < graph_.edges.size() && !has_start_; ++edge) {
      has_start_ = is_start(graph_.edges[edge]);
      if (has_start_) graph_.start_edge = static_cast<Index>(edge);
    }
    for (size_t vertex = first_vertex; vertex < graph_.vertices.size() && !has_start_; ++vertex) {
      has_start_ = is_start(graph_.vertices[vertex]);
      if (has_start_) graph_.start_vertex = static_cast<Index>(vertex);
    }
  }

  void read_model(const Json& model) {
    const std::string start = text(model, "startElementId");
    const Element own = element(model);
    graph_.actions.insert(graph_.actions.end(), own.actions.begin(), own.actions.end());
    vertices_.clear();
    const size_t first_vertex = graph_.vertices.size();
    const size_t first_edge = graph_.edges.size();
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
      const std::string& id = *edge_ids.insert(text(object(item, model), "id")).first;
      read_edge(item, !start.empty() && id == start);
    }
    for (const Json& step : path) {
      if (const std::string id = as_text(step, model, "predefinedPathEdgeIds"); !edge_ids.contains(id))
        refuse(model,
               fmt::format("the predefined path names '{}', which no edge of the model has", abridge(id)));
    }
    find_start(start, first_vertex, first_edge);
    if (!has_start_ && !start.empty() && chosen_start_.empty()) {
      if (vertices_.contains(start) || edge_ids.contains(start)) {
        throw InputError(
            place_of(model),
            fmt::format("the start '{}' is blocked, or leads to a blocked vertex", abridge(start)),
            "unblock it, or choose another with --start");
      }
      start_error_.emplace(place_of(model),
                           fmt::format("the start '{}' is no vertex or edge of the model", abridge(start)),
                           "correct \"startElementId\", or choose another with --start");
    }
    graph_.model_names.push_back(own.name);
  }

  const std::string& chosen_start_;
  std::string_view file_;
  WalkerGraph graph_;
  bool has_start_ = false;
  std::optional<InputError> start_error_;  // if no later model has the start either
  std::vector<Index> loose_edges_;         // that have no source, and are not their model's start
  std::unordered_map<std::string, std::optional<Index>> vertices_;  // of the model being read, by id
};

}  // namespace

WalkerGraph parse_graphwalker(const std::vector<WalkerFile>& files, const std::string& start) {
  WalkerReader reader(start);
  for (const WalkerFile& file : files) reader.read(file);
  return reader.finish(files.at(0).path);
}

}  // namespace manx::model
