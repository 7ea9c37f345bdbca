// json_text.cpp: the findings in the mutation-testing-report-schema, which Stryker's viewers read.
#include <array>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "support/shown_path.hpp"
#include "tools/mutate/report/findings.hpp"

namespace manx::mutate {
namespace {

using Json = nlohmann::ordered_json;

Json position_json(const SourceText& text, size_t offset) {
  return {{"line", text.line_of(offset)}, {"column", column_of(text, offset)}};
}

Json mutant_json(const Mutant& mutant, size_t id, const SourceFile& file) {
  const SourceText& text = file.text;
  constexpr std::array statuses{"Pending",    "Killed",       "Timeout", "Survived",
                                "NoCoverage", "RuntimeError", "Ignored", "CompileError"};
  Json json{
      {"id", std::to_string(id)},
      {"mutatorName", name_of(mutant.mutator)},
      {"description", change_text(mutant, file)},
      {"location",
       {{"start", position_json(text, mutant.range.begin)}, {"end", position_json(text, mutant.range.end)}}},
      {"replacement", mutant.replacement},
      {"status", statuses[static_cast<size_t>(mutant.fate)]}};
  if (!mutant.reason.empty()) json["statusReason"] = mutant.reason;
  if (mutant.runs_at_start) json["static"] = true;
  for (const size_t test : mutant.reached_by) json["coveredBy"].push_back(std::to_string(test));
  if (mutant.killed_by) json["killedBy"].push_back(std::to_string(*mutant.killed_by));
  json["testsCompleted"] = mutant.tests_run;
  return json;
}

}  // namespace

std::string json_text(const Findings& findings) {
  const Score score(findings.survey.mutants);
  const auto required = static_cast<int>(findings.required_percent.value_or(0));
  // The schema allows the keys of Manx's own.
  Json json{{"format", 1},
            {"schemaVersion", "1"},
            {"framework", {{"name", "Manx"}, {"version", MANX_VERSION}}},
            {"thresholds",
             {{"high", findings.required_percent ? required : 80},
              {"low", findings.required_percent ? required : 60}}},
            {"summary", {{"detected", score.detected()}, {"counted", score.counted()}}},
            {"projectRoot", std::filesystem::current_path()},
            {"files", Json::object()},
            {"testFiles", Json::object()}};
  size_t count = 0;
  for (const auto& [path, file] : findings.survey.files) {
    if (file.is_test_file) continue;
    Json mutants = Json::array();
    for (const Mutant& mutant : mutants_of_file(findings.survey, path))
      mutants.push_back(mutant_json(mutant, ++count, file));
    json["files"][std::string(shown_path(path))] = {
        {"language", file.is_cpp ? "cpp" : "c"},
        {"source", file.text.bytes().substr(file.text.range_of_line(1).begin)},
        {"mutants", std::move(mutants)}};
  }
  for (size_t index = 0; index < findings.tests.size(); ++index) {
    const TestName& test = findings.tests[index];
    Json entry{{"id", std::to_string(index)}, {"name", test.name}};
    if (test.line > 0) entry["location"] = {{"start", {{"line", test.line}, {"column", 1}}}};
    json["testFiles"][std::string(shown_path(test.file))]["tests"].push_back(std::move(entry));
  }
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace manx::mutate
