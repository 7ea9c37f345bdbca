#include "cli/run_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <memory>
#include <numeric>
#include <random>
#include <set>

#include "cli/earlier_options.hpp"
#include "cli/image_warnings.hpp"
#include "control/process_control.hpp"
#include "generate/generation.hpp"
#include "plan/board_names.hpp"
#include "plan/order.hpp"
#include "run/job_queue.hpp"
#include "run/left_out.hpp"
#include "support/text.hpp"
#include "system/files.hpp"
#include "system/notices.hpp"

namespace manx {
namespace {

bool selects_tests(const RunOptions& options) {
  return !options.plan.selection.sources.empty() || !options.plan.selection.patterns.empty();
}

bool is_narrowed(const RunOptions& options) {
  return !options.plan.selection.patterns.empty() || !options.extension.selection.empty() ||
         options.ctest.is_asked();
}

bool has_failed(const LastFailures& failures, const Job& job) {
  const auto found = failures.tests.find(job.name());
  return found != failures.tests.end() && blames_test(found->second);
}

}  // namespace

RunPlan::RunPlan(RunOptions& options) : options_(options), given_seed_(options.seed) {
  load_images();
  make_audits();
  left_out.resize(images.size());
  for (size_t index = 0; index < images.size(); ++index)
    recorded_options_.push_back(options_to_record(options.of_image(index)));
  // A part has been given them by its parent.
  if (options.only_failed && options.part == RunOptions::Part::none) {
    for (size_t index = 0; index < images.size(); ++index)
      failures_[index].options.merge(story_failures_[index].options);
    restore_earlier_options(failures_, recorded_options_);
  }
  if (options.step && (images.size() != 1 || selects_tests(options) || options.only_failed ||
                       options.of_image(0).settings.isolate)) {
    throw InputError({}, "--step runs what is typed, on one image that stays alive",
                     "give one image, and no -t, --list, --table, --failed or --isolate");
  }
  if (options.step) {
    plans.resize(1);
    left_out[0] = possible_tests(images[0], boards[0].name, {});
  } else {
    select();
  }
  settle_seed();
  options.layouts.resize(options.layouts.empty() && !options.keeps_tests_before ? 0 : images.size());
  for (size_t index = 0; index < images.size(); ++index) finish_plan(index);
  for (size_t index = 0; index < images.size(); ++index) prepare_records(index);
  const auto is_empty = [](const LastFailures& it) { return it.tests.empty(); };
  if (options.only_failed && std::ranges::all_of(failures_, is_empty) &&
      std::ranges::all_of(story_failures_, is_empty))
    notify("--failed: no failure is on record\n");
}

void RunPlan::load_images() {
  for (const std::string& path : options_.plan.images) {
    if (std::ranges::count(images, path, &Image::path) != 0)
      throw InputError({path}, "the image is given twice", "to run it again, use --repeat");
    const size_t index = images.size();
    RunOptions& own = options_.of_image(index);
    Board& board = boards.emplace_back(own.launch.board_for(images.emplace_back(path)));
    if (!options_.project.empty()) board.working_folder = options_.project[index].folder;
    // The parts of a split image are files of their own, whose changes would go unseen.
    if (!own.settings.isolate && options_.plan.images.size() == 1 && images.back().parts().empty())
      board.keeping = options_.ctest.keeping_for(path);
    // Its commands may flash or reset it through a probe.
    if (board.launcher == Board::Launcher::serial) release_kept_hardware();
    // An image that waits for its turn could hold something that the others need.
    if (images.back().dispatcher() && options_.plan.images.size() == 1 && !own.parallel)
      board.spare_process = std::make_shared<SpareProcess>();
    list_dispatched_tests(
        images.back(), [&] { return board; }, selects_tests(options_) || selects_tests(own));
    subjects.push_back({&images.back(), board.name});
    failures_.push_back(options_.only_failed || options_.runs_failed_first
                            ? read_last_failures(path, options_.extension.record)
                            : LastFailures());
    const bool has_stories = !options_.project.empty() && options_.project[index].has_stories;
    story_failures_.push_back(has_stories && options_.only_failed
                                  ? read_last_failures(path, FailureRecord::of_stories)
                                  : LastFailures());
    // A generated case is found again only by the same search.
    if (options_.only_failed && own.plan.selection.generated == 0)
      own.plan.selection.generated = failures_.back().generated;
  }
}

void RunPlan::make_audits() {
  std::vector<std::string> platforms;
  for (const Board& board : boards) platforms.push_back(board.name);
  for (size_t index = 0; index < images.size(); ++index) {
    for (const std::string_view name : split(options_.of_image(index).launch.own_boards, ", "))
      platforms.emplace_back(name);
    std::ranges::move(declared_boards(images[index]), std::back_inserter(platforms));
  }
  const Limits& common = options_.settings.host_checks.limits;
  if (!options_.shares_limits) check_platforms(common, platforms);
  audits.emplace_back(common);
  for (size_t index = 0; index < images.size(); ++index) {
    check_board_names(images[index], platforms);
    Limits& own = options_.of_image(index).settings.host_checks.limits;
    if (common.file.empty() && !own.file.empty()) {
      check_platforms(own, platforms);
      audit_of.push_back(&audits.emplace_back(own));
    } else {
      if (&own != &common) own = common;
      audit_of.push_back(&audits.front());
    }
  }
}

void RunPlan::select() {
  const auto audit_plan = [&](const PlanSubject& subject, const Plan& plan) {
    const auto index = static_cast<size_t>(&subject - subjects.data());
    audit_of[index]->add_image(*subject.image, {std::string(subject.board)}, plan);
    if (!options_.reports.json.empty()) left_out[index] = possible_tests(*subject.image, subject.board, plan);
  };
  Selection selection = options_.plan.selection;
  if (options_.project.empty() || !selection.sources.empty()) {
    plans = make_plans(subjects, selection, audit_plan);
  } else {
    for (size_t index = 0; index < images.size(); ++index) {
      const RunOptions& own = options_.of_image(index);
      plans.push_back(std::move(make_plans({&subjects[index], 1}, own.plan.selection, audit_plan).front()));
      if (plans.back().empty() && !options_.project[index].has_stories) {
        idle[index] = diagnostic({}, "error", "the image has only steps, or its LIST and ARGS select no test",
                                 "give its manx_add_tests a LIST or STORIES with something to run");
      }
      if (!plans.back().empty()) refuse_reports_in_arguments(own.reports);
      selection.generated = std::max(selection.generated, own.plan.selection.generated);
    }
    plans = narrow_plans(subjects, std::move(plans), selection);
  }
  for (const std::string& name : options_.extension.unselected) audits.front().add_scenario(name);
  for (size_t index = 0; index < options_.project.size(); ++index) {
    for (const std::string& title : options_.project[index].story_titles)
      audit_of[index]->add_scenario(title);
  }
  if (!options_.shares_limits) std::ranges::for_each(audits, &LimitAudit::refuse_idle);
  for (size_t index = 0; index < images.size(); ++index) {
    if (options_.of_image(index).settings.person == nullptr) skip_manual_tests(plans[index]);
    if (is_without_tests(images[index])) idle[index] = no_tests_error({}).what();
    warn_of_steps(index);
  }
}

void RunPlan::warn_of_steps(size_t index) const {
  if (selects_tests(options_) || selects_tests(options_.of_image(index)) || options_.ctest.is_asked() ||
      (!options_.project.empty() && options_.project[index].has_stories))
    return;
  const auto steps =
      static_cast<size_t>(std::ranges::count(images[index].tests(), TestKind::step, &Test::kind));
  if (steps == 0) return;
  warn({images[index].path()},
       plans[index].empty() ? "the image has only steps"
                            : fmt::format("this run leaves out its {}", count_of(steps, "step")),
       options_.project.empty() ? "run them in scenarios, with --list FILE or 'manx story run'"
                                : "give its manx_add_tests a LIST or STORIES");
}

void RunPlan::settle_seed() {
  const auto is_random = [](const RunOptions& own) {
    return own.shuffle || own.plan.selection.generated != 0;
  };
  bool has_random = is_random(options_);
  for (size_t index = 0; index < images.size(); ++index) {
    RunOptions& own = options_.of_image(index);
    std::optional<uint64_t> seed = &own != &options_ ? own.seed : given_seed_;
    if (!seed && options_.only_failed)
      seed = failures_[index].seed ? failures_[index].seed : story_failures_[index].seed;
    records.push_back({.path = images[index].path(),
                       .record = options_.extension.record,
                       .generated = own.plan.selection.generated,
                       .seed = seed,
                       .options = recorded_options_[index]});
    has_random |= is_random(own);
    if (!options_.seed) options_.seed = seed;
  }
  if (!has_random) options_.seed.reset();
  if (has_random && !options_.seed) options_.seed = std::random_device()() % 1'000'000;
  for (RecordedImage& record : records) {
    if (!record.seed || !has_random) record.seed = options_.seed;
  }
}

// Nothing if all must run.
std::optional<RunPlan::Names> RunPlan::choose_failed(size_t index, const LastFailures& failures,
                                                     const Names& known, const Names& generated) {
  if (failures.has_mixed_targets && options_.keeps_tests_before) {
    throw InputError({images[index].path()},
                     "its tests failed in several runs, which gave them different targets",
                     "run once without --failed");
  }
  // A test may fail only with, or without, another on its own target.
  options_.needs_confirming |=
      !failures.targets.empty() && !options_.keeps_tests_before && options_.shard_count == 1;
  if (failures.needs_all()) return std::nullopt;
  Names wanted;
  const Names unselected(options_.extension.unselected.begin(), options_.extension.unselected.end());
  for (const auto& [name, verdict] : failures.tests) {
    const std::string_view base = std::string_view(name).substr(0, name.find('('));
    if (unselected.contains(name) && !known.contains(name)) continue;
    if (known.contains(name) || generated.contains(base)) {
      wanted.insert(known.contains(name) ? std::string_view(name) : base);
    } else if (images[index].dispatcher()) {
      // Its main may run more than it lists.
      return std::nullopt;
    } else if (!is_narrowed(options_)) {
      throw InputError(
          {images[index].path()},
          fmt::format("'{}' did not pass last time, and this run has no such test", abridge(name)),
          "give the same --list or --table again, or run once without --failed");
    }
  }
  Names planned = known;
  planned.insert(generated.begin(), generated.end());
  consider_tests_before(index, failures, planned, wanted);
  return wanted;
}

void RunPlan::keep_failed(size_t index) {
  // Their StoryPart has made the same choice.
  if (!options_.project.empty()) {
    const std::vector<std::string>& titles = options_.project[index].story_titles;
    choose_failed(index, story_failures_[index], Names(titles.begin(), titles.end()), {});
  }
  const LastFailures& failures = failures_[index];
  Names known;
  Names generated;
  for (const Job& job : plans[index]) (job.source ? generated : known).insert(job.name());
  const std::optional<Names> wanted = choose_failed(index, failures, known, generated);
  if (!wanted) return;
  std::erase_if(plans[index], [&](const Job& job) { return !wanted->contains(job.name()); });
  for (const Job& job : plans[index]) {
    if (job.skip == Job::Skip::no_operator && has_failed(failures, job)) {
      throw InputError({images[index].path()},
                       fmt::format("'{}' failed last time, and needs a person", abridge(job.name())),
                       "give --manual or --answers again, or leave it out with -t");
    }
  }
}

// A test may fail only after another has run, on the same target.
void RunPlan::consider_tests_before(size_t index, const LastFailures& failures, const Names& planned,
                                    Names& wanted) {
  const auto& before = failures.before;
  const auto lacking =
      std::ranges::find_if(before, [&](const std::string& name) { return !planned.contains(name); });
  if (lacking != before.end() && is_narrowed(options_)) {
    warn({images[index].path()},
         fmt::format("this run leaves out '{}', which ran before a failure, so the failure stays on record",
                     abridge(*lacking)),
         "run --failed without -t");
  } else if (lacking != before.end() && options_.keeps_tests_before) {
    throw InputError(
        {images[index].path()},
        fmt::format("'{}' ran before a failure, and this run has no such test", abridge(*lacking)),
        "give the same --list or --table again, or run once without --failed");
  }
  if (options_.keeps_tests_before) return wanted.insert(before.begin(), before.end());
  // A shard never has them all, so its passes leave the record as it is.
  if (options_.shard_count > 1) return;
  for (const std::string& name : before) {
    if (planned.contains(name) || !is_narrowed(options_))
      options_.needs_confirming |= !wanted.contains(name) || options_.of_image(index).parallel;
  }
}

void RunPlan::prepare_records(size_t index) {
  const Plan& plan = plans[index];
  if (options_.keeps_tests_before) {
    std::vector<std::string_view> names;
    std::ranges::transform(plan, std::back_inserter(names), &Job::name);
    options_.layouts[index] = failures_[index].layout_for(names);
  }
  RecordedImage& record = records[index];
  record.is_whole = !is_narrowed(options_) && options_.shard_count == 1;
  record.is_provisional = options_.needs_confirming;
  record.repeats_targets = options_.keeps_tests_before;
  record.planned = [this, &plan, index] {
    const std::string targets =
        targets_of(index < options_.layouts.size() ? options_.layouts[index] : "", plan.size());
    std::vector<PlannedJob> jobs;
    jobs.reserve(plan.size());
    for (const Job& job : plan) jobs.push_back({job.name(), targets[jobs.size()]});
    return jobs;
  };
  if (options_.project.empty()) return;
  RecordedImage& stories = story_records.emplace_back(record);
  stories.record = FailureRecord::of_stories;
  stories.generated = 0;
  stories.planned = options_.project[index].story_jobs;
  if (!options_.project[index].has_stories) stories.path.clear();
}

void RunPlan::finish_plan(size_t index) {
  const RunOptions& own = options_.of_image(index);
  const Image& image = images[index];
  Plan& plan = plans[index];
  const RecordedImage& record = records[index];
  refuse_unmeasurable(own.settings.host_checks, own.settings.hooks.contains("stack"), image,
                      boards[index].name);
  if (record.generated != 0) add_generated_cases(plan, image, record.generated, *record.seed);
  if (&own != &options_) keep_shard(plan, own.shard, own.shard_count);
  if (options_.only_failed) keep_failed(index);
  selected.push_back(plan.size());
  keep_left_out(left_out[index], plan, options_.shard, options_.shard_count);
  audit_of[index]->note_shard(image, plan, options_.shard, options_.shard_count);
  keep_shard(plan, options_.shard, options_.shard_count);
  options_.ctest.narrow(
      plan, [&](const Job& job) { return audit_of[index]->needs_run_of(image, job); }, boards[index].keeping);
  warn_about(image);
  if (own.shuffle) shuffle(plan, *record.seed);
  // A main of the user's has its own order.
  if (!options_.runs_failed_first || options_.only_failed || image.dispatcher()) return;
  const auto failed = [&](const Job& job) { return has_failed(failures_[index], job); };
  options_.was_reordered |= !std::ranges::is_partitioned(plan, failed);
  std::stable_partition(plan.begin(), plan.end(), failed);
}

std::vector<size_t> RunPlan::order() const {
  std::vector<size_t> indexes(images.size());
  std::iota(indexes.begin(), indexes.end(), 0);
  if (!options_.runs_failed_first) return indexes;
  std::vector<std::pair<bool, int64_t>> urgency;
  for (const size_t index : indexes) {
    urgency.emplace_back(
        std::ranges::any_of(failures_[index].tests, [](const auto& it) { return blames_test(it.second); }),
        status_of(images[index].path()).value_or(FileStatus()).modified_ns);
  }
  std::ranges::stable_sort(indexes, std::greater(), [&](size_t index) { return urgency[index]; });
  return indexes;
}

}  // namespace manx
