#include "cli/ctest.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <unordered_set>

#include "support/text.hpp"
#include "system/files.hpp"

namespace manx {
namespace {

// SKIP_RETURN_CODE in ManxDiscoverTests.cmake.
constexpr auto exit_skipped = static_cast<ExitCode>(77);

// CMake reads nothing inside a bracket argument, and drops a newline that opens it.
std::string bracket_argument(std::string_view text) {
  const std::string followed = std::string(text) + ']';
  std::string fence;
  while (contains(followed, ']' + fence + ']')) fence += '=';
  return fmt::format("[{0}[{1}{2}]{0}]", fence, text.starts_with('\n') ? "\n" : "", text);
}

std::string labels_of(const std::vector<const Job*>& jobs) {
  std::set<std::string_view> labels;
  const auto add = [&](const Test& test) {
    for (const std::string_view tag : test.options->tags) labels.insert(tag.substr(1));
  };
  for (const Job* job : jobs) {
    add(*job->test);
    for (const Step& step : job->steps) add(*step.test);
  }
  return fmt::format("{}", fmt::join(labels, ";"));
}

class SkipWatcher : public Listener {
 public:
  explicit SkipWatcher(bool& all_skipped) : all_skipped_(all_skipped) {}

  void on_start(const RunStart& /*start*/) override {}
  void on_result(const Result& /*result*/) override {}
  void on_problem(const Problem& /*problem*/) override {}
  void on_finish(const Summary& summary) override {
    const size_t results = std::reduce(summary.counts.begin(), summary.counts.end());
    all_skipped_ = results != 0 && results == summary.count(Verdict::skip);
  }

 private:
  bool& all_skipped_;
};

}  // namespace

std::string ctest_script(const Plan& plan, std::string_view lock, const IsUnderLimit& is_under_limit) {
  std::string script;
  const auto add = [&](std::string_view name, const std::vector<const Job*>& jobs) {
    script += fmt::format("_manx_add_ctest({} {} {} {})\n", bracket_argument(name),
                          bracket_argument(fmt::format("{}:{}", jobs[0]->test->file, jobs[0]->test->line)),
                          bracket_argument(labels_of(jobs)), bracket_argument(lock));
  };
  std::vector<const Job*> under_limits;
  std::unordered_set<std::string_view> names;
  for (const Job& job : plan) {
    if (!names.insert(job.name()).second) continue;
    add(job.name(), {&job});
    if (is_under_limit(job)) under_limits.push_back(&job);
  }
  if (under_limits.size() > 1) add(ctest_of_limits, under_limits);
  return script;
}

std::string ctest_of_steps(bool must_fail) {
  return fmt::format("_manx_add_ctest_of_steps({})\n", must_fail);
}

Option CtestChoice::option() { return text_option("--ctest-test", "NAME", "", name_); }

void CtestChoice::refuse_reports(const ReportOptions& reports) const {
  if (is_asked()) refuse_reports_in_arguments(reports);
}

void refuse_reports_in_arguments(const ReportOptions& reports) {
  for (const std::string& path :
       {reports.junit, reports.junit_gitlab, reports.tap, reports.html, reports.json}) {
    if (path.empty() || path.starts_with("/dev/std")) continue;
    throw InputError({path}, "CTest runs each test alone, so this report would hold only the last",
                     "take its option out of ARGS, and use 'ctest --output-junit FILE' or 'manx run'");
  }
}

Keeping CtestChoice::keeping_for(const std::string& image) const {
  const std::optional<FileStatus> file = is_asked() ? status_of(image) : std::nullopt;
  if (!file) return {};
  return {parent_named("ctest"), fmt::format("{} {} {} {} {}", file->device, file->inode, file->size,
                                             file->modified_ns, file->changed_ns)};
}

void CtestChoice::narrow(Plan& plan, const IsUnderLimit& is_under_limit, Keeping& keeping) const {
  if (name_.empty()) return;
  // Whatever CTest runs after an image's tests, or comes after CTest, finds the probe free at once.
  keeping.is_last = !plan.empty() && plan.back().name() == name_;
  std::erase_if(plan, [&](const Job& job) {
    return name_ == ctest_of_limits ? !is_under_limit(job) : job.name() != name_;
  });
  if (plan.empty()) {
    throw InputError({}, fmt::format("the plan has no test '{}'", abridge(name_)),
                     "run ctest again, so that it lists the tests afresh");
  }
}

void CtestChoice::listen_to(EventStream& events) {
  if (!name_.empty()) events.add(std::make_unique<SkipWatcher>(all_skipped_));
}

ExitCode CtestChoice::exit_code(ExitCode usual) const {
  return usual == exit_nothing_ran && all_skipped_ ? exit_skipped : usual;
}

}  // namespace manx
