#include "tests/support/report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace tests {
namespace {

using Json = nlohmann::json;

std::vector<Located> places(const Json& list, const char* key) {
  std::vector<Located> found;
  for (const Json& item : list) found.push_back({item.at(key), item.at("file"), item.at("line")});
  return found;
}

std::string joined(const std::vector<TestResult>& results, std::string TestResult::* field) {
  std::string text;
  for (const TestResult& result : results) text += (text.empty() ? "" : " ") + result.*field;
  return text;
}

}  // namespace

double TestResult::figure(const std::string& name) const {
  REQUIRE(measurements.contains(name));
  return measurements.find(name)->second;
}

const TestResult& Report::operator[](std::string_view test) const {
  const auto found = std::ranges::find(results, test, &TestResult::test);
  if (found == results.end())
    FAIL(fmt::format("no result for {}; the run printed: {}", test, output).c_str());
  return *found;
}

std::string Report::names() const { return joined(results, &TestResult::test); }
std::string Report::verdicts() const { return joined(results, &TestResult::verdict); }

Report read_report(const Path& json, Outcome outcome) {
  Report report{std::move(outcome)};
  const std::string text = file_text(json);
  bool is_first = true;
  for (const std::string_view line : manx::split(text, "\n")) {
    const Json event = Json::parse(line);
    if (std::exchange(is_first, false)) CHECK_EQ(event.value("format", 0), 1);
    CHECK(report.counts.empty());
    if (event.at("event") == "result") {
      CHECK_GE(event.at("seconds").get<double>(), 0);
      report.results.push_back({event.at("image"), event.at("test"), event.at("verdict"), event.at("output"),
                                event.value("reason", ""), event.at("file"), event.at("line"),
                                event.at("attempts"), places(event.at("failures"), "message"),
                                places(event.value("backtrace", Json::array()), "function")});
      for (const Json& item : event.value("measurements", Json::array()))
        report.results.back().measurements.emplace(item.at("name"), item.at("value"));
    } else if (event.at("event") == "summary") {
      event.at("counts").get_to(report.counts);
      report.wire_bytes = event.at("wire_bytes");
    }
  }
  for (const auto& [verdict, count] : report.counts)
    CHECK_EQ(std::ranges::count(report.results, verdict, &TestResult::verdict), count);
  return report;
}

Outcome call_manx(const Words& words) { return run(Words{runner_program()} + words); }

Report manx_run(const Words& words) {
  const Path json = std::filesystem::temp_directory_path() / fmt::format("manx-test-{}.jsonl", getpid());
  Report report = read_report(json, call_manx(Words{"run", "--json", json} + words));
  std::filesystem::remove(json);
  return report;
}

}  // namespace tests
