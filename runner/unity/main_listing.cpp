#include "unity/main_listing.hpp"

#include <fmt/core.h>

#include "image/debug_info.hpp"
#include "launch/image_run.hpp"
#include "support/text.hpp"
#include "unity/collector.hpp"

namespace manx {
namespace {

using namespace std::chrono_literals;

constexpr size_t most_groups = 10'000;

// For a main that has passed its last UNITY_END, and on a board may now loop for ever.
constexpr Duration wait_after_last_end = 250ms;

struct Listing {
  std::vector<CheckEvent> tests;
  std::optional<std::string> trouble;
};

class TroubleListener : public Listener {
 public:
  explicit TroubleListener(std::optional<std::string>& trouble) : trouble_(trouble) {}
  void on_start(const RunStart& /*start*/) override {}
  void on_result(const Result& /*result*/) override {}
  void on_problem(const Problem& problem) override { trouble_ = problem.message; }
  void on_finish(const Summary& /*summary*/) override {}

 private:
  std::optional<std::string>& trouble_;
};

// Each job takes main on to its next UNITY_END, until it returns.
Listing run_main(const Image& image, const Board& board) {
  Listing listing;
  size_t ends = 0;
  bool is_over = false;
  RunSettings settings{.plan_may_grow = true};
  settings.observe = [&](const Attempt& attempt) {
    listing.tests.insert(listing.tests.end(), attempt.listed.begin(), attempt.listed.end());
    const bool has_exited =
        attempt.ending == Attempt::Ending::crashed && attempt.crash.cause.starts_with("exit(");
    const bool has_settled =
        attempt.ending == Attempt::Ending::timed_out && ends != 0 && attempt.listed.empty();
    is_over = attempt.verdict() != Verdict::pass;
    if (is_over && ((!has_exited && !has_settled) || attempt.failure_count != 0)) {
      listing.trouble = fmt::format("main went wrong outside its tests: {} {}", name_of(attempt.verdict()),
                                    attempt.crash.cause);
    }
    ++ends;
  };

  Test entry = *image.unity_main();
  TestOptions options;
  entry.options = &options;
  entry.place_in_main = MANX_UNITY_LIST;
  Job job = job_for(entry);
  entry.place_in_main = 0;

  Plan plan;
  plan.reserve(most_groups);
  EventStream events;
  events.add(std::make_unique<TroubleListener>(listing.trouble));
  ImageRunner runner({0, image, board, plan}, settings, events);
  while (!is_over && !listing.trouble) {
    if (ends >= std::max<size_t>(image.unity_end_count(), 1)) options.timeout = wait_after_last_end;
    plan.push_back(job);
    if (!runner.run_rest() && !listing.trouble) listing.trouble = "the run was interrupted";
    if (plan.size() == most_groups)
      listing.trouble = fmt::format("main calls UNITY_END more than {} times", most_groups);
  }
  return listing;
}

}  // namespace

std::optional<std::string> list_tests_of_main(Image& image, const Board& board) {
  const Listing listing = run_main(image, board);
  const Test main = *image.unity_main();
  DebugInfo debug_info(image.elf());
  std::unordered_map<std::string_view, Address> functions;
  for (const Symbol& function : image.elf().functions()) functions.emplace(function.name, function.address);

  std::unordered_map<std::string, int> times_seen;
  uint32_t place = 0;
  for (const CheckEvent& test : listing.tests) {
    std::string name = test.values.empty() ? "" : test.values[0].bytes;
    const auto named = functions.find(std::string_view(name).substr(0, name.find('(')));
    const Address address = image.elf().is_code(test.site) && test.site > 1
                                ? test.site & ~Address{image.elf().is_arm()}
                            : named != functions.end() ? named->second
                                                       : 0;
    const StackFrame function = address != 0 ? debug_info.definition_at(address) : StackFrame();
    if (name.empty()) name = function.function.substr(0, function.function.find_first_of("(."));
    const std::string file = function.file.empty() ? std::string(main.file) : function.file;
    // The fixture add-on names a test with its group.
    if (!contains(name.substr(0, name.find('(')), "."))
      name = fmt::format("{}.{}", suite_for_file(file), name);
    if (const int time = ++times_seen[name]; time > 1) name += fmt::format("#{}", time);
    image.add_test_of_main(name, file, function.line, ++place);
  }
  if (listing.trouble) image.add_test_of_main(main.name, main.file, main.line, MANX_UNITY_LIST - 1);
  return listing.trouble;
}

void require_tests_of_main(Image& image, const std::function<Board()>& board) {
  if (!image.unity_main()) return;
  if (const std::optional<std::string> trouble = list_tests_of_main(image, board())) {
    throw RigError(fmt::format("cannot list the tests of {}: {}", image.path(), *trouble),
                   "run it with no selection, to see where it goes wrong");
  }
}

}  // namespace manx
