// cases_json.cpp: the cases as JSON, one a line.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <unordered_map>

#include "tools/story/output/case_files.hpp"

namespace manx::story {
namespace {

using Json = nlohmann::ordered_json;

Json step_json(const Sentence& step, const Unit& unit) {
  constexpr const char* types[] = {"Unknown", "Context", "Action", "Outcome"};
  Json json = Json::object();
  json["text"] = step.text;
  json["keyword"] = step.keyword;
  json["type"] = types[static_cast<size_t>(step.role)];
  json["file"] = unit.story->file;
  json["line"] = step.line;
  if (!step.table.empty()) json["table"] = step.table;
  if (step.doc_string) json["doc_string"] = step.doc_string->content;
  if (step.doc_string && !step.doc_string->media_type.empty())
    json["media_type"] = step.doc_string->media_type;
  return json;
}

Json case_json(const Case& test) {
  Json json = Json::object();
  json["id"] = test.id;
  json["name"] = test.is_end_to_end ? test.test_name() : std::string_view(test.parts[0]->name);
  json["priority"] = name_of(test.priority);
  json["title"] = test.title;
  json["logical_id"] = test.logical_id();
  json["tags"] = test.tags();
  if (test.is_end_to_end) json["epic"] = test.source->name;
  Json& path = json["path"];
  for (const Unit* unit : test.parts) {
    Json part = Json::object();
    part["story"] = unit->story->name;
    part["scenario"] = unit->name;
    part["file"] = unit->story->file;
    part["line"] = unit->line;
    for (const auto& [column, value] : unit->values) part["example"][std::string(column)] = value;
    path.push_back(std::move(part));
  }
  return json;
}

}  // namespace

void write_cases_json(const std::string& path, const Cases& cases) {
  // A unit case may be part of thousands on paths, so its steps are kept.
  std::unordered_map<const Sentence*, std::string> written;
  const auto line_for = [&](size_t index) {
    const Case& test = *cases[index];
    if (index != 0 && test.source != cases[index - 1]->source) written.clear();
    std::vector<std::string_view> steps;
    for (const Case::Step& step : test.steps()) {
      std::string& text = written[step.sentence];
      if (text.empty()) text = step_json(*step.sentence, *step.unit).dump();
      steps.emplace_back(text);
    }
    std::string open = case_json(test).dump();
    open.pop_back();
    return fmt::format(R"({}{},"steps":[{}]}})", index == 0 ? "\n" : ",\n", open, fmt::join(steps, ","));
  };
  write_in_pieces(path, R"({"format": 1, "cases": [)", cases.size(), line_for, [] { return "\n]}\n"; });
}

}  // namespace manx::story
