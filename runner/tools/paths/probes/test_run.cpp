#include "tools/paths/counters/test_run.hpp"

#include <fmt/format.h>

#include "cli/run.hpp"
#include "coverage/counter_reader.hpp"
#include "elf/debug_info.hpp"
#include "support/shown_path.hpp"
#include "tools/paths/source/real_path.hpp"

namespace manx::paths {
namespace {

// These stop the target in a call, where the counters expect that control may leave.
bool stopped_in_call(const Attempt& attempt) {
  return attempt.ending == Attempt::Ending::crashed &&
         std::ranges::any_of(std::array{"abort()", "assert", "exit(", "uncaught exception"},
                             [&](const char* start) { return attempt.crash.cause.starts_with(start); });
}

class CountKeeper : public AttemptObserver {
 public:
  CountKeeper(const Image& image, const coverage::CounterMap& map, std::vector<CountedTest>& tests)
      : image_(image), debug_info_(image.elf()), map_(map), reader_(map), tests_(tests) {}

  void on_stopped(const ReadMemory& read, Address load_offset) override {
    reader_.read_stopped_target(read, load_offset);
  }

  void on_rerun(const Job& job, const Attempt& run) override {
    Result unjudged;
    on_attempt(job, run, unjudged);
  }

  void on_attempt(const Job& job, const Attempt& attempt, Result& result) override {
    coverage::AttemptCounts counts = reader_.take(attempt);
    if (job.test->entry == 0 || (result.verdict == Verdict::skip && counts.own.empty())) return;
    if (tests_.empty() || tests_.back().name != job.name()) {
      const Test* body = image_.find(job.test->base_name);
      if (body == nullptr) body = job.test;
      tests_.push_back({&map_, std::string(job.name()),
                        real_path(debug_info_.full_path(body->file, image_.function_of(*job.test))),
                        body->line});
    }
    tests_.back().has_failed |= blames_test(result.verdict);
    tests_.back().attempts.push_back(
        {std::move(counts.own), attempt.ending == Attempt::Ending::proved || stopped_in_call(attempt)});
  }

 private:
  const Image& image_;
  DebugInfo debug_info_;
  const coverage::CounterMap& map_;
  coverage::CounterReader reader_;
  std::vector<CountedTest>& tests_;
};

}  // namespace

TestRun::TestRun(const std::vector<std::string>& images) {
  for (const std::string& path : images) {
    std::set<std::string> files;
    for (const coverage::Unit& unit : maps_.emplace_back(images_.emplace_back(path)).units())
      files.insert(unit.notes.files.begin(), unit.notes.files.end());
    files_.emplace_back();
    for (const std::string& file : files) files_.back().insert(real_path(file));
  }
}

void TestRun::refuse_stale(const std::string& file) const {
  for (size_t index = 0; index < images_.size(); ++index) {
    if (!files_[index].contains(file) || !images_[index].elf().is_older_than(file)) continue;
    throw InputError({shown_path(file)},
                     fmt::format("the file has changed since {} was built", images_[index].path()),
                     "build the image again, so that its lines are the file's");
  }
}

ExitCode TestRun::run(RunOptions& options) {
  std::vector<std::vector<CountedTest>> by_image(images_.size());
  options.settings.hooks.insert(coverage::hook_name);
  options.settings.observers.emplace_back([&](const Image& image, const Board& /*board*/) {
    const auto index =
        static_cast<size_t>(std::ranges::find(images_, image.path(), &Image::path) - images_.begin());
    return std::make_unique<CountKeeper>(image, maps_[index], by_image[index]);
  });
  const ExitCode status = run_tests(options);
  for (std::vector<CountedTest>& tests : by_image) std::ranges::move(tests, std::back_inserter(tests_));
  return status;
}

}  // namespace manx::paths
