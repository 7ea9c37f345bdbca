#include <fmt/core.h>

#include <atomic>
#include <filesystem>
#include <thread>

#include "cli/commands.hpp"
#include "launch/interruption.hpp"
#include "plan/order.hpp"
#include "report/json_lines.hpp"
#include "report/junit.hpp"
#include "report/terminal.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

bool is_same_file(const std::string& a, const std::string& b) {
  namespace fs = std::filesystem;
  std::error_code missing;
  return fs::equivalent(a, b, missing) ||
         fs::weakly_canonical(fs::absolute(a), missing) == fs::weakly_canonical(fs::absolute(b), missing);
}

void refuse_overwriting(const RunOptions& options) {
  std::vector<std::string> taken = options.plan.images;
  for (const PlanSource& source : options.plan.selection.sources) taken.push_back(source.file);
  if (options.plan.board.ends_with(".toml")) taken.push_back(options.plan.board);
  for (const std::string& report : {options.junit, options.json}) {
    if (report.empty() || report.starts_with("/dev/")) continue;
    if (std::ranges::any_of(taken, [&](const std::string& other) { return is_same_file(report, other); })) {
      throw InputError({report}, "a report would overwrite a file that this run also uses",
                       "give the report a path of its own");
    }
    taken.push_back(report);
  }
}

// The options that a repeat of the failed tests must keep.
std::vector<std::string> lasting_options(const RunOptions& options) {
  std::vector<std::string> words;
  const auto add = [&](bool is_set, std::initializer_list<std::string> option) {
    if (is_set) words.insert(words.end(), option);
  };
  for (const PlanSource& source : options.plan.selection.sources) {
    add(true, {source.test.empty() ? "--list" : "--table",
               source.test.empty() ? source.file : source.test + '=' + source.file});
  }
  const RunSettings& settings = options.settings;
  add(!options.plan.board.empty(), {"--board", options.plan.board});
  add(settings.timeout != RunSettings().timeout,
      {"--timeout", fmt::format("{}s", to_seconds(settings.timeout))});
  add(settings.isolate, {"--isolate"});
  add(settings.repetition.repeat > 1, {"--repeat", std::to_string(settings.repetition.repeat)});
  add(settings.repetition.retries > 0, {"--retries", std::to_string(settings.repetition.retries)});
  add(options.seed.has_value(), {"--shuffle", "--seed", std::to_string(options.seed.value_or(0))});
  return words;
}

void run_in_parallel(size_t count, unsigned jobs, const std::function<void(size_t)>& run) {
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t index = 0; (index = next++) < count;) run(index);
  };
  std::vector<std::jthread> helpers;
  while (helpers.size() + 1 < std::min<size_t>(count, jobs)) helpers.emplace_back(work);
  work();
}

}  // namespace

ExitCode run_tests(const RunOptions& options) {
  const Instant began = Clock::now();
  std::deque<Image> images;
  std::deque<Board> boards;
  std::vector<PlanSubject> subjects;
  for (const std::string& path : options.plan.images) {
    if (std::ranges::count(images, path, &Image::path) != 0)
      throw InputError({path}, "the image is given twice", "to run it again, use --repeat");
    const Image& image = images.emplace_back(path);
    subjects.push_back({&image, boards.emplace_back(find_board(image, options.plan.board)).name});
  }
  std::vector<Plan> plans = make_plans(subjects, options.plan.selection);
  refuse_overwriting(options);

  RunStart start{{},
                 std::chrono::system_clock::now(),
                 options.seed,
                 options.shard,
                 options.shard_count,
                 options.properties};
  const bool selection_is_empty = std::ranges::all_of(plans, &Plan::empty);
  for (size_t index = 0; index < plans.size(); ++index) {
    keep_shard(plans[index], options.shard, options.shard_count);
    if (options.seed) shuffle(plans[index], *options.seed);
    start.images.push_back({printable(images[index].path()), boards[index].name, plans[index].size()});
  }

  handle_signals();
  EventStream events;
  if (!options.junit.empty()) events.add(std::make_unique<JunitReport>(options.junit));
  if (!options.json.empty()) events.add(std::make_unique<JsonLinesReport>(options.json));
  events.add(
      std::make_unique<TerminalReport>(options.verbose, Rerun(options.program, lasting_options(options))));
  events.start(start);
  run_in_parallel(plans.size(), options.jobs, [&](size_t index) {
    run_image({index, images[index], boards[index], plans[index]}, options.settings, events);
  });
  const bool shard_is_empty = !selection_is_empty && std::ranges::all_of(plans, &Plan::empty);
  return events.finish(to_seconds(Clock::now() - began), was_interrupted(), shard_is_empty);
}

}  // namespace manx
