// run.cpp: runs the images of a plan side by side, into one event stream.
#include "cli/run.hpp"

#include <algorithm>
#include <atomic>
#include <functional>
#include <iterator>
#include <map>
#include <memory>
#include <semaphore>
#include <set>
#include <thread>
#include <utility>

#include "cli/earlier_options.hpp"
#include "cli/failed_reports.hpp"
#include "cli/run_history.hpp"
#include "cli/run_plan.hpp"
#include "coverage/recorder.hpp"
#include "history/recorder.hpp"
#include "manual/operators.hpp"
#include "manual/stepper.hpp"
#include "project/image_list.hpp"
#include "project/story_part.hpp"
#include "run/provenance.hpp"
#include "run/spread.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"
#include "system/interruption.hpp"
#include "system/notices.hpp"

namespace manx {
namespace {

class ResultFeed : public Listener {
 public:
  explicit ResultFeed(std::function<void(const Result&)> take) : take_(std::move(take)) {}

  void on_start(const RunStart& /*start*/) override {}
  void on_result(const Result& result) override { take_(result); }
  void on_problem(const Problem& /*problem*/) override {}
  void on_finish(const Summary& /*summary*/) override {}

 private:
  std::function<void(const Result&)> take_;
};

// Passes on every event, but only some of the results.
class ResultFilter : public Listener {
 public:
  ResultFilter(std::unique_ptr<Listener> listener, std::function<bool(const Result&)> keeps)
      : listener_(std::move(listener)), keeps_(std::move(keeps)) {}

  void on_start(const RunStart& start) override { listener_->on_start(start); }
  void on_result(const Result& result) override {
    if (keeps_(result)) listener_->on_result(result);
  }
  void on_problem(const Problem& problem) override { listener_->on_problem(problem); }
  void on_waiting(std::string_view test) override { listener_->on_waiting(test); }
  void on_finish(const Summary& summary) override { listener_->on_finish(summary); }

 private:
  std::unique_ptr<Listener> listener_;
  std::function<bool(const Result&)> keeps_;
};

class Run {
 public:
  explicit Run(RunOptions& options) : options_(options), must_stop_(options.part == RunOptions::Part::plan) {
    all_options_.push_back(&options);
    for (const ProjectImage& image : options.project) all_options_.push_back(image.options.get());
    for (RunOptions* own : all_options_) {
      options.fails_fast |= own->fails_fast;
      options.reports.verbose |= own->reports.verbose;
      engage_operator(*own);
    }
    for (RunOptions* own : all_options_) {
      if (options.fails_fast || must_stop_) own->settings.repetition.must_stop = &must_stop_;
    }
  }

  ExitCode run(Instant began) {
    RunPlan plan(options_);
    require_history_for_drift(options_, plan);
    RunStart start = start_of(plan);
    const auto has_none = [&](auto count) {
      return std::ranges::all_of(start.images, [&](const ImageInfo& it) { return it.*count == 0; });
    };
    const bool selection_is_empty = has_none(&ImageInfo::selected);
    const bool shard_is_empty = !selection_is_empty && has_none(&ImageInfo::planned);
    for (Plan& jobs : plan.plans) {
      if (options_.extension.amend_job) std::ranges::for_each(jobs, options_.extension.amend_job);
    }
    record_coverage(plan);
    EventStream events;
    if (options_.extension.before_start) options_.extension.before_start(start, events);
    add_listeners(plan, events);
    load_earlier_values(options_, plan, baselines_);
    events.start(start);
    for (const std::string& error : options_.missing_images) events.problem({std::nullopt, error});
    // Alone it gives the code for nothing to do. The others' passes must not hide it.
    for (const auto& [index, error] : plan.idle) {
      if (!selection_is_empty) events.problem({index, error});
    }

    run_images(plan, events);
    images_have_run_ = true;
    if (options_.extension.after_images) options_.extension.after_images(events);
    for (const LimitAudit& audit : plan.audits) {
      for (const InputError& error : audit.unmet()) events.problem({std::nullopt, error.what()});
    }
    for (const auto& [file, tests] : baselines_.tests)
      events.problem({std::nullopt, no_baseline_error(file, tests)});
    for (const std::unique_ptr<LineOperator>& person : operators_) {
      if (const auto complaint = was_interrupted() || must_stop_ ? std::nullopt : person->complaint())
        events.problem({std::nullopt, *complaint});
    }
    const auto code = events.finish(to_seconds(Clock::now() - began), was_interrupted(), shard_is_empty);
    if (options_.part == RunOptions::Part::run && !plan.records.empty())
      tell_parent(plan.records[0].planned());
    return options_.ctest.exit_code(code);
  }

 private:
  // One person attends to one board at a time.
  void engage_operator(RunOptions& own) {
    own.settings.person = options_.settings.person;
    if (own.settings.person != nullptr || must_stop_ || (!own.manual && !own.step && own.answers.empty()))
      return;
    own.settings.person =
        operators_
            .emplace_back(own.answers.empty() ? make_terminal_operator() : make_file_operator(own.answers))
            .get();
    options_.jobs = 1;
    options_.reports.shares_terminal |= own.answers.empty() || own.step;
    options_.reports.verbose |= options_.reports.shares_terminal;
  }

  [[nodiscard]] RunStart start_of(const RunPlan& plan) const {
    RunStart start{{}, std::chrono::system_clock::now(), options_.seed, options_.shard, options_.shard_count};
    for (const RunOptions* own : all_options_) {
      for (const auto& property : own->properties) {
        const auto has_key = [&](const auto& other) { return other.first == property.first; };
        if (own == &options_ || std::ranges::none_of(start.properties, has_key))
          start.properties.push_back(property);
      }
    }
    const ReportOptions& reports = options_.reports;
    const bool is_kept = !reports.json.empty() || !reports.html.empty() ||
                         std::ranges::any_of(all_options_, [](const RunOptions* own) {
                           return !own->reports.history.empty();
                         });
    const bool has_junit = !reports.junit.empty() || !reports.junit_gitlab.empty();
    ProvenanceFinder finder(is_kept);
    for (size_t index = 0; index < plan.images.size(); ++index) {
      start.images.push_back({printable(plan.images[index].path()), plan.boards[index].name,
                              plan.plans[index].size(), plan.selected[index]});
      if (is_kept || has_junit)
        start.images.back().provenance = finder.find(plan.images[index], plan.boards[index]);
      start.images.back().provenance.left_out = plan.left_out[index];
      if (options_.project.empty()) continue;
      start.images.back().planned += options_.project[index].planned_stories;
      start.images.back().selected += options_.project[index].selected_stories;
    }
    return start;
  }

  void record_coverage(const RunPlan& plan) const {
    std::map<std::string, std::vector<coverage::CountedImage>> by_folder;
    for (size_t index = 0; index < plan.images.size() && !must_stop_; ++index) {
      RunOptions& own = options_.of_image(index);
      if (!own.coverage.empty())
        by_folder[own.coverage].push_back({plan.images[index], plan.boards[index].name, own.settings});
    }
    const bool is_part =
        options_.shard_count > 1 || options_.ctest.is_asked() || options_.part != RunOptions::Part::none;
    for (const auto& [folder, images] : by_folder) coverage::record_coverage(folder, is_part, images);
  }

  // Of the images whose ARGS name one. The story tool writes its own results there.
  void add_histories(EventStream& events) const {
    std::set<std::string> paths;
    for (const ProjectImage& image : options_.project) {
      const std::string& path = image.options->reports.history;
      if (path.empty() || !options_.reports.history.empty() || !paths.insert(path).second) continue;
      events.add(std::make_unique<ResultFilter>(
          history::make_history_report(path, true, options_.reports.scopes),
          [this, &path](const Result& result) {
            return !images_have_run_ && options_.of_image(result.image).reports.history == path;
          }));
    }
  }

  void add_listeners(RunPlan& plan, EventStream& events) {
    events.add(std::make_unique<ResultFeed>([this, &plan](const Result& result) {
      if (!images_have_run_) plan.audit_of[result.image]->take_result(plan.images[result.image], result);
      if (options_.fails_fast && blames_test(result.verdict)) must_stop_ = true;
    }));
    if (!options_.step && options_.part == RunOptions::Part::none) {
      for (const bool is_later : {false, true}) {
        events.add(std::make_unique<ResultFilter>(
            make_failure_recorder(is_later ? plan.story_records : plan.records),
            [this, is_later](const Result& /*result*/) {
              return (images_have_run_ && !options_.project.empty()) == is_later;
            }));
      }
    }
    options_.reports.scopes = scopes_of(options_, plan);
    add_histories(events);
    options_.reports.unmet_limits = [&plan] {
      std::vector<std::string> errors;
      for (const LimitAudit& audit : plan.audits)
        std::ranges::move(audit.unmet_in_shard(), std::back_inserter(errors));
      return errors;
    };
    // What was typed at the prompt is repeated with its 'save'.
    add_reports(events, options_.reports, options_.inputs(),
                options_.step ? Rerun() : Rerun([this] { return options_.words(); }));
    options_.reports.have_begun = true;
    options_.ctest.listen_to(events);
  }

  void run_images(RunPlan& plan, EventStream& events) const {
    if (options_.step) {
      step_through(plan.images[0], plan.boards[0], plan.plans[0], options_.of_image(0).settings, events);
    } else {
      const std::vector<size_t> order = plan.order();
      const unsigned cores =
          options_.jobs != 0 ? options_.jobs : std::max(1U, std::thread::hardware_concurrency());
      std::counting_semaphore<> free_cores(std::min<std::ptrdiff_t>(cores, std::counting_semaphore<>::max()));
      const bool follows_layouts = !options_.layouts.empty();
      options_.layouts.resize(order.size());
      run_in_parallel(order.size(), cores, [&](size_t place) {
        const size_t index = order[place];
        const bool is_all_wanted = plan.selected[index] >= plan.images[index].tests().size();
        const RunOptions& own = options_.of_image(index);
        Spread spread{cores, &free_cores, options_.layouts[index]};
        const bool spreads =
            !options_.ctest.is_asked() && (follows_layouts ? !spread.layout.empty() : own.parallel);
        free_cores.acquire();
        run_image({index, plan.images[index], plan.boards[index], plan.plans[index], is_all_wanted,
                   spreads ? &spread : nullptr},
                  own.settings, events);
        free_cores.release();
        options_.layouts[index] = spread.layout;
      });
    }
    for (const RunOptions* own : all_options_) {
      for (const std::string& file : own->settings.host_checks.golden->written) say_written(file);
    }
  }

  RunOptions& options_;
  std::vector<RunOptions*> all_options_;  // the run's, and then those of each image that has its own
  std::vector<std::unique_ptr<LineOperator>> operators_;
  NewBaselines baselines_;
  std::atomic<bool> must_stop_;
  bool images_have_run_ = false;
};

}  // namespace

ExitCode run_tests(RunOptions& options) {
  const Instant began = Clock::now();
  options.ctest.refuse_reports(options.reports);
  // Under CTest each test has the target to itself.
  options.settings.isolate |= options.ctest.name() == ctest_of_limits;
  withdraw_reports(options.reports, options.inputs());
  handle_signals();
  FoundImages found = find_images(options.plan.images);
  options.plan.images = std::move(found.images);
  std::ranges::move(found.errors, std::back_inserter(options.missing_images));
  const ExitCode code = Run(options).run(began);
  if (code == exit_passed && options.needs_confirming) confirm_in_order(options);
  return code;
}

}  // namespace manx
