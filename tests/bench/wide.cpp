#include "wide.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <functional>

#include "boards.hpp"
#include "part.hpp"
#include "projects.hpp"

namespace bench {
namespace {

constexpr int growth_rounds = 5;
// For ten times the input. The rest is room for noise and for caches.
constexpr double max_growth = 14;

Path suite(size_t tests) { return build({.tests = tests, .tests_in_file = 1'000, .can_fail = true}); }

// In `entry`, {0} is the number of the row and {1} twice that.
Job listed(size_t rows, std::string_view entry, const std::string& board = "pc") {
  std::string list;
  for (size_t row = 0; row < rows; ++row) list += fmt::format(fmt::runtime(entry), row, row * 2) + '\n';
  return manx_passes(rows, {build_manx_source(own_file("wide_tests.c"), board), "--list",
                            write_if_changed(scratch_file(fmt::format("{}.tests", rows)), list)});
}

Job with_report(Job job, const std::string& option, const std::string& mark, size_t times) {
  const Path file = scratch_file("report" + option);
  job.command.insert(job.command.end(), {option, file});
  job.proofs.push_back({mark, times, file});
  return job;
}

Job passing(size_t tests) { return manx_passes(tests, {suite(tests)}); }

Job failing(size_t tests) {
  return {passing(tests).command,
          {{fmt::format("0 passed, {} failed", tests)}, {": error: ", tests}},
          1,
          {"BENCH_FAIL=1"}};
}

Job faulting(size_t tests, const std::string& board) {
  return {listed(tests, "wide.faults {0}", board).command, {{fmt::format("0 failed, {} faulted", tests)}}, 1};
}

Job many_images(size_t count) {
  const Path image = suite(10);
  Words copies;
  for (size_t index = 0; index < count; ++index) {
    copies.push_back(scratch_file(fmt::format("image{}", index)));
    copy_file(image, copies.back(), std::filesystem::copy_options::update_existing);
  }
  return manx_passes(count * 10, copies);
}

Job merging(size_t tests) {
  Job job{{runner(), "report"}, passing(tests).proofs};
  const Path image = suite(tests);
  for (const char* shard : {"1", "2"}) {
    job.command.push_back(scratch_file(fmt::format("{}-{}.jsonl", tests, shard)));
    measure(
        manx_passes(tests / 2, {image, "--shard", fmt::format("{}/2", shard), "--json", job.command.back()}));
  }
  return job;
}

// Each test is given a requirement of its own.
Job tracing(size_t tests) {
  const Path results = scratch_file(fmt::format("{}-tagged.jsonl", tests));
  measure(manx_passes(tests, {suite(tests), "--json", results}));
  std::ifstream file(results);
  std::string tagged;
  std::string requirements = "ID,Text\n";
  size_t count = 0;
  for (std::string line; std::getline(file, line); tagged += line + '\n') {
    if (!line.starts_with(R"({"event":"result")")) continue;
    line.insert(line.size() - 1, fmt::format(R"(,"tags":["REQ-{}"])", ++count));
    requirements += fmt::format("REQ-{0},The product handles case {0}\n", count);
  }
  const Job job{{runner(), "report", write_if_changed(results, tagged), "--requirements",
                 write_if_changed(scratch_file(fmt::format("{}.csv", tests)), requirements)},
                {{fmt::format("{0} of {0} requirements verified", tests)}}};
  return with_report(job, "--html", R"(class="requirement")", tests);
}

Job discovering(size_t tests) {
  return {{"ctest", "--test-dir", suite(tests).parent_path(), "-N"}, {{".handles_case_", tests}}};
}

Job with_unity_layer(size_t tests) {
  return manx_passes(tests, {build({.dialect = &unity_layer, .tests = tests, .tests_in_file = tests})});
}

Job over_serial_port(size_t tests) {
  const Path image = build({&manx_c, tests, 1, "qemu-m3"});
  Job job = manx_passes(tests, {image, "--port", paced_port});
  job.start_board = [=] { return start_serial_board(image); };
  return job;
}

Job through_openocd(size_t tests) {
  Job job = manx_passes(tests, {build({&manx_semihosting, tests, 1, jtag_board_folder()})});
  job.start_board = start_jtag_board;
  return job;
}

void add_report_cases(std::vector<WideCase>& cases) {
  const std::array<std::string, 3> reports[] = {{"junit", "<testcase ", "<failure "},
                                                {"json", R"("verdict":"pass")", R"("verdict":"fail")"},
                                                {"tap", "\nok ", "\nnot ok "},
                                                {"html", R"(<td class="pass">)", R"(<td class="fail">)"}};
  for (const auto& report : reports) {
    cases.push_back({report[0], "tests", 10'000, [=](size_t size) {
                       return with_report(passing(size), "--" + report[0], report[1], size);
                     }});
    cases.push_back({report[0] + "-failing", "tests", 10'000, [=](size_t size) {
                       return with_report(failing(size), "--" + report[0], report[2], size);
                     }});
  }
  cases.push_back({"unity-lines", "tests", 10'000, [](size_t size) {
                     return Job{manx_passes(size, {suite(size), "--reporter", "unity"}).command,
                                {{":PASS\n", size}}};
                   }});
  cases.push_back({"merge", "results", 10'000, merging});
  cases.push_back({"requirements", "requirements", 10'000, tracing});
}

std::vector<WideCase> all_cases() {
  std::vector<WideCase> cases{
      {"start-up", "tests", 1, passing},
      {"tests", "tests", 10'000, passing},
      {"rows", "rows", 10'000, [](size_t size) { return listed(size, R"(wide.doubles {0} {1} "row")"); }},
      {"failing", "tests", 10'000, failing},
      {"output", "tests of 48 kB", 100,
       [](size_t size) {
         return with_report(listed(size, "wide.prints {0}"), "--junit", " goes on\n", size * 1000);
       }},
      {"faults", "faults", 100, [](size_t size) { return faulting(size, "pc"); }},
      {"qemu-faults", "faults", 100, [](size_t size) { return faulting(size, "qemu-m3"); }},
      {"images", "images", 50, many_images},
      {"qemu-isolate", "tests", 100,
       [](size_t size) { return manx_passes(size, {build({&manx_c, size, 1, "qemu-m3"}), "--isolate"}); }},
      {"serial", "tests", 100, over_serial_port},
      {"openocd", "tests", 10, through_openocd},
      {"ctest", "tests", 1'000, discovering},
      {"unity-layer", "tests", 1'000, with_unity_layer},
      {"list", "tests", 10'000,
       [](size_t size) { return Job{{runner(), "list", suite(size)}, {{".handles_case_", size}}}; }}};
  add_report_cases(cases);
  return cases;
}

}  // namespace

Words wide_case_names() {
  Words names;
  for (const WideCase& wide : all_cases()) names.push_back(wide.name);
  return names;
}

void measure_wide_case(const std::string& name, Scoreboard& scores) {
  const std::vector<WideCase> cases = all_cases();
  measure_growth(*std::ranges::find(cases, name, &WideCase::name), scores);
}

std::pair<double, double> measure_growth(const WideCase& wide, Scoreboard& scores) {
  const std::array jobs{wide.prepare(wide.usual_size), wide.prepare(wide.usual_size * 10)};
  std::array<std::vector<double>, 2> times;
  std::array<double, 2> peaks{};
  for (int turn = 0; turn < growth_rounds * 2; ++turn) {
    const Cost cost = measure(jobs[turn % 2]);
    times[turn % 2].push_back(cost.seconds * 1000);
    peaks[turn % 2] = std::max(peaks[turn % 2], cost.peak_bytes / 1e6);
  }
  const double usual = spread_of(times[0]).middle;
  const double large = spread_of(times[1]).middle;
  const bool grows_too_fast = std::max(large / usual, peaks[1] / peaks[0]) > max_growth;
  fmt::print(
      "{:<19}{:>6} {:<15}{:9.1f} ms {:6.1f} MB   ten times that:{:9.1f} ms {:6.1f} MB   {:4.1f}x "
      "{:4.1f}x{}\n",
      wide.name, wide.usual_size, wide.unit, usual, peaks[0], large, peaks[1], large / usual,
      peaks[1] / peaks[0], grows_too_fast ? "  GROWS TOO FAST" : "");
  if (grows_too_fast) scores.misses.push_back("Growth of " + wide.name);
  return {usual / 1000, large / 1000};
}

}  // namespace bench
