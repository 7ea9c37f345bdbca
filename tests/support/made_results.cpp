#include "tests/support/made_results.hpp"

#include <map>
#include <nlohmann/json.hpp>

#include "tests/support/paths.hpp"

namespace tests {

std::string write_results(const std::string& path, const std::vector<MadeResult>& results) {
  using Json = nlohmann::json;
  std::map<std::string, size_t> planned;
  std::map<std::string, size_t> counts;
  for (const char* name : {"pass", "skip", "fail", "fault", "timeout", "flaky", "error", "not-run"})
    counts[name] = 0;
  std::string lines;
  for (const MadeResult& result : results) {
    ++planned[result.board];
    ++counts.at(result.verdict);
    Json event{{"event", "result"},
               {"image", "build/" + result.board},
               {"board", result.board},
               {"test", result.test},
               {"suite", "made"},
               {"file", "made_test.c"},
               {"line", 1},
               {"verdict", result.verdict},
               {"attempts", 1},
               {"seconds", 0.001},
               {"output", result.output},
               {"tags", result.tags},
               {"failures", Json::array()}};
    if (result.verdict == "fail") {
      event["failures"].push_back({{"file", "made_test.c"}, {"line", 2}, {"message", result.why}});
    } else {
      event["reason"] = result.why;
    }
    if (result.why == "on=") event["other_board"] = true;
    lines += event.dump() + '\n';
  }
  Json start{{"event", "start"}, {"format", 1}, {"time", "2027-01-02T09:30:00Z"},
             {"shard", 1},       {"shards", 1}, {"properties", Json::object()}};
  for (const auto& [board, count] : planned)
    start["images"].push_back({{"image", "build/" + board},
                               {"board", board},
                               {"planned", count},
                               {"selected", count},
                               {"sha256", std::string(64, 'a')}});
  const int exit_code = counts["fail"] + counts["fault"] + counts["timeout"] + counts["flaky"] != 0 ? 1
                        : counts["error"] + counts["not-run"] != 0                                  ? 3
                                                                                                    : 0;
  const Json summary{
      {"event", "summary"}, {"counts", counts}, {"wire_bytes", 0}, {"seconds", 1}, {"exit_code", exit_code}};
  return write_file(path, start.dump() + '\n' + lines + summary.dump() + '\n');
}

}  // namespace tests
