// run.cpp: plans each image, then runs them side by side into one event stream.
#include "cli/run.hpp"

#include <fmt/format.h>

#include <random>

#include "cli/failed_reports.hpp"
#include "cli/image_warnings.hpp"
#include "coverage/recorder.hpp"
#include "generate/generation.hpp"
#include "host_checks/limit_audit.hpp"
#include "manual/operators.hpp"
#include "manual/stepper.hpp"
#include "plan/board_names.hpp"
#include "plan/order.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"
#include "system/interruption.hpp"
#include "system/notices.hpp"

namespace manx {
namespace {

// Null if the run has none. One person attends to one board at a time.
std::unique_ptr<LineOperator> engage_operator(RunOptions& options) {
  if (!options.manual && !options.step && options.answers.empty()) return nullptr;
  std::unique_ptr<LineOperator> person =
      options.answers.empty() ? make_terminal_operator() : make_file_operator(options.answers);
  options.settings.person = person.get();
  options.jobs = 1;
  options.reports.shares_terminal = options.answers.empty() || options.step;
  options.reports.verbose |= options.reports.shares_terminal;
  return person;
}

class AuditFeed : public Listener {
 public:
  AuditFeed(LimitAudit& audit, const std::deque<Image>& images) : audit_(audit), images_(images) {}

  void on_start(const RunStart& /*start*/) override {}
  void on_result(const Result& result) override {
    if (result.image < images_.size()) audit_.take_result(images_[result.image], result);
  }
  void on_problem(const Problem& /*problem*/) override {}
  void on_finish(const Summary& /*summary*/) override {}

 private:
  LimitAudit& audit_;
  const std::deque<Image>& images_;
};

bool selects_tests(const RunOptions& options) {
  return !options.plan.selection.sources.empty() || !options.plan.selection.patterns.empty();
}

std::vector<Plan> plan_run(const RunOptions& options, const std::deque<Image>& images,
                           std::span<const PlanSubject> subjects, LimitAudit& audit) {
  const Selection& selection = options.plan.selection;
  const bool has_selection = selects_tests(options);
  if (options.step && (images.size() != 1 || has_selection || options.settings.isolate)) {
    throw InputError({}, "--step runs what is typed, on one image that stays alive",
                     "give one image, and no -t, --list, --table or --isolate");
  }
  if (options.step) return std::vector<Plan>(1);
  std::vector<Plan> plans =
      make_plans(subjects, selection, [&](const PlanSubject& subject, const Plan& plan) {
        audit.add_image(*subject.image, {std::string(subject.board)}, plan);
      });
  for (const std::string& name : options.extension.unselected) audit.add_scenario(name);
  audit.refuse_idle();
  if (options.settings.person == nullptr) std::ranges::for_each(plans, skip_manual_tests);
  const auto is_step = [](const Test& test) { return test.kind == TestKind::step; };
  for (size_t index = 0; index < plans.size() && !has_selection && !options.ctest.is_asked(); ++index) {
    const auto steps = static_cast<size_t>(std::ranges::count_if(images[index].tests(), is_step));
    if (steps == 0) continue;
    warn({images[index].path()},
         plans[index].empty() ? "the image has only steps"
                              : fmt::format("this run leaves out its {}", count_of(steps, "step")),
         "run them in scenarios, with --list FILE or 'manx story run'");
  }
  return plans;
}

}  // namespace

ExitCode run_tests(RunOptions& options) {
  const Instant began = Clock::now();
  options.ctest.refuse_reports(options.reports);
  // Under CTest each test has the target to itself.
  options.settings.isolate |= options.ctest.name() == ctest_of_limits;
  withdraw_reports(options.reports, options.inputs());
  handle_signals();
  std::deque<Image> images;
  std::deque<Board> boards;
  std::vector<PlanSubject> subjects;
  for (const std::string& path : options.plan.images) {
    if (std::ranges::count(images, path, &Image::path) != 0)
      throw InputError({path}, "the image is given twice", "to run it again, use --repeat");
    const Board& board = boards.emplace_back(options.launch.board_for(images.emplace_back(path)));
    list_dispatched_tests(images, [&] { return board; }, selects_tests(options));
    subjects.push_back({&images.back(), board.name});
  }
  std::vector<std::string> platforms;
  for (const Board& board : boards) platforms.push_back(board.name);
  for (const std::string_view name : split(options.launch.own_boards, ", ")) platforms.emplace_back(name);
  for (const Image& image : images) std::ranges::move(declared_boards(image), std::back_inserter(platforms));
  check_platforms(options.settings.host_checks.limits, platforms);
  for (const Image& image : images) check_board_names(image, platforms);
  const std::unique_ptr<LineOperator> person = engage_operator(options);

  LimitAudit audit(options.settings.host_checks.limits);
  std::vector<Plan> plans = plan_run(options, images, subjects, audit);

  const unsigned generated = options.plan.selection.generated;
  const bool is_random = options.shuffle || generated != 0;
  if (!is_random) options.seed.reset();
  if (is_random && !options.seed) options.seed = std::random_device()() % 1'000'000;
  RunStart start{{},
                 std::chrono::system_clock::now(),
                 options.seed,
                 options.shard,
                 options.shard_count,
                 options.properties};
  const bool selection_is_empty = std::ranges::all_of(plans, &Plan::empty);
  for (size_t index = 0; index < plans.size(); ++index) {
    refuse_unmeasurable(options.settings.host_checks, options.settings.hooks.contains("stack"), images[index],
                        boards[index].name);
    if (generated != 0) add_generated_cases(plans[index], images[index], generated, *options.seed);
    const size_t selected = plans[index].size();
    audit.note_shard(images[index], plans[index], options.shard, options.shard_count);
    keep_shard(plans[index], options.shard, options.shard_count);
    options.ctest.narrow(plans[index],
                         [&](const Job& job) { return audit.needs_run_of(images[index], job); });
    warn_about(images[index]);
    if (options.shuffle) shuffle(plans[index], *options.seed);
    start.images.push_back(
        {printable(images[index].path()), boards[index].name, plans[index].size(), selected});
  }

  if (!options.coverage.empty()) {
    coverage::record_coverage(options.coverage, options.shard_count > 1 || options.ctest.is_asked(), images,
                              boards, options.settings);
  }
  options.reports.unmet_limits = [&audit] { return audit.unmet_in_shard(); };
  EventStream events;
  if (options.extension.before_start) options.extension.before_start(start, events);
  events.add(std::make_unique<AuditFeed>(audit, images));
  // What was typed at the prompt is repeated with its 'save'.
  add_reports(events, options.reports, options.inputs(),
              options.step ? Rerun() : Rerun([&options] { return options.words(); }));
  options.reports.have_begun = true;
  options.ctest.listen_to(events);
  events.start(start);
  // Alone it gives the code for nothing to do. The others' passes must not hide it.
  for (size_t index = 0; index < images.size() && !selection_is_empty; ++index) {
    if (is_without_tests(images[index])) events.problem({index, no_tests_error({}).what()});
  }
  if (options.step) {
    step_through(images[0], boards[0], plans[0], options.settings, events);
  } else {
    run_in_parallel(plans.size(), options.jobs, [&](size_t index) {
      const bool is_all_wanted = start.images[index].selected >= images[index].tests().size();
      run_image({index, images[index], boards[index], plans[index], is_all_wanted}, options.settings, events);
    });
  }
  for (const std::string& file : options.settings.host_checks.golden->written) say_written(file);
  if (options.extension.after_images) options.extension.after_images(events);
  for (const InputError& error : audit.unmet()) events.problem({std::nullopt, error.what()});
  if (const auto complaint = person && !was_interrupted() ? person->complaint() : std::nullopt)
    events.problem({std::nullopt, *complaint});
  const bool shard_is_empty = !selection_is_empty && std::ranges::all_of(plans, &Plan::empty);
  return options.ctest.exit_code(
      events.finish(to_seconds(Clock::now() - began), was_interrupted(), shard_is_empty));
}

}  // namespace manx
