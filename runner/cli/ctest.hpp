// ctest.hpp: the runner's half of the CTest support. cmake/ManxDiscoverTests.cmake is the other.
//
// A pattern cannot name exactly one job, and exit code 4 does not prove a skip. So CTest has its own of each.
#pragma once
#include <functional>

#include "cli/command.hpp"
#include "cli/report_options.hpp"
#include "events/event_stream.hpp"
#include "plan/plan.hpp"
#include "system/kept_process.hpp"

namespace manx {

// Stands for all the jobs under the limits that no single test can show to be unmet.
constexpr std::string_view ctest_of_limits = "(limits)";
using IsUnderLimit = std::function<bool(const Job&)>;

// One call of _manx_add_ctest for each name in the plan. `lock` is empty if tests can run side by side.
std::string ctest_script(const Plan& plan, std::string_view lock, const IsUnderLimit& is_under_limit);

// For an image whose steps are in no list, a test that says so. It is skipped, unless it `must_fail`.
std::string ctest_of_steps(bool must_fail);

// Throws InputError for a report file among the ARGS of manx_add_tests.
void refuse_reports_in_arguments(const ReportOptions& reports);

// The one test that CTest asked for. If it asked for none, this changes nothing.
class CtestChoice {
 public:
  Option option();
  [[nodiscard]] bool is_asked() const { return !name_.empty(); }

  [[nodiscard]] const std::string& name() const { return name_; }

  // Each test would replace the last one's report. Throws InputError.
  void refuse_reports(const ReportOptions& reports) const;

  // Lets the tests of one `ctest` share a QEMU or an OpenOCD, as long as the image's file stays the same.
  [[nodiscard]] Keeping keeping_for(const std::string& image) const;

  // Call it after sharding. Throws InputError if the plan lacks the test.
  void narrow(Plan& plan, const IsUnderLimit& is_under_limit, Keeping& keeping) const;

  void listen_to(EventStream& events);
  [[nodiscard]] ExitCode exit_code(ExitCode usual) const;

 private:
  std::string name_;
  bool all_skipped_ = false;
};

}  // namespace manx
