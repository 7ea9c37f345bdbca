#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <unordered_map>
#include "frameworks/unity/main_course.hpp"
#include "frameworks/unity/own_main.hpp"
#include "frameworks/unity/run_records.hpp"
#include "run/trouble_listener.hpp"
#include "verdict/verdict.hpp"

namespace manx {
namespace {

struct MainCourse {
  std::vector<CheckEvent> tests;
  std::optional<std::string> trouble;
};

// Each job takes main on to its next UNITY_END, until it returns.
MainCourse run_main(const Image& image, const Board& board) {
  MainCourse listing;
  size_t ends = 0;
  size_t idle_ends = 0;
  bool is_over = false;
  RunSettings settings;
  settings.plan_may_grow = true;
  settings.observe = [&](const Attempt& attempt) {
    listing.tests.insert(listing.tests.end(), attempt.announcements.begin(), attempt.announcements.end());
    is_over = verdict_of(attempt) != Verdict::pass;
    // What main does after its tests may need them to have run.
    if (is_over && ends == 0 && (!exit_status_of(attempt) || attempt.failure_count != 0)) {
      listing.trouble = fmt::format("main went wrong outside its tests: {} {}", name_of(verdict_of(attempt)),
                                    attempt.crash.cause);
    }
    ++ends;
    idle_ends = attempt.announcements.empty() ? idle_ends + 1 : 0;
  };

  Test entry = *image.dispatcher();
  TestOptions options;
  entry.options = &options;
  Plan plan;
  plan.reserve(max_calls_into_main);
  EventStream events;
  events.add(std::make_unique<TroubleListener>(listing.trouble));
  ImageRunner runner({0, image, board, plan}, settings, events);
  while (!is_over && !listing.trouble && idle_ends < max_idle_ends) {
    if (ends >= std::max<size_t>(image.elf().section(unity::ends_section).size(), 1))
      options.timeout = wait_after_last_end;
    plan.push_back(call_into_main(entry, MANX_UNITY_LIST));
    if (!runner.run_rest() && !listing.trouble) listing.trouble = "the run was interrupted";
    if (plan.size() == max_calls_into_main)
      listing.trouble = fmt::format("main calls UNITY_END more than {} times", max_calls_into_main);
  }
  return listing;
}

}  // namespace

Listing list_tests_of_main(const Image& image, const Board& board) {
  const MainCourse course = run_main(image, board);
  Listing listing{.trouble = course.trouble};
  TestNamer namer(image);
  std::unordered_map<std::string, int> times_seen;
  for (const CheckEvent& announcement : course.tests) {
    const StackFrame test = namer.identify(announcement);
    const int time = ++times_seen[test.function];
    listing.tests.push_back(
        {time > 1 ? fmt::format("{}#{}", test.function, time) : test.function, test.file, test.line});
  }
  return listing;
}

}  // namespace manx
