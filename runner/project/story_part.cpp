#include "project/story_part.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "report/rerun.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "system/descriptor.hpp"
#include "system/interruption.hpp"
#include "system/streamed_program.hpp"

namespace manx {
namespace {

// Starts a line of the child that is no event.
constexpr std::string_view job_mark = "job ";

}  // namespace

StoryPart::StoryPart(std::vector<std::string> command, std::string folder, std::string image_path)
    : command_(std::move(command)), folder_(std::move(folder)), image_path_(std::move(image_path)) {
  std::string said;
  std::optional<std::vector<Result>> cases = plan({}, said);
  if (!cases)
    throw InputError({image_path_},
                     "its stories cannot run\n" + std::string(indent(said, "    | ")) + "  no test was run",
                     "");
  cases_ = std::move(*cases);
  whole_count_ = cases_.size();
}

std::optional<std::vector<Result>> StoryPart::plan(const std::vector<std::string>& patterns,
                                                   std::string& said) {
  std::vector<std::string> command = command_;
  for (const std::string& pattern : patterns) command.push_back("--test=" + pattern);
  command.insert(command.end(), {"--json", "-", "--part", "plan"});
  const auto read = follow_stored_run(image_path_, pool_);
  StoredRun* stored = nullptr;
  const auto take_line = [&](std::string_view line) {
    if (line.starts_with(R"({"event":)")) {
      stored = &read(line);
    } else {
      said.append(line) += '\n';
    }
  };
  const int status = run_streamed(command, {.folder = folder_, .on_line = take_line});
  if (was_interrupted()) throw RigError("the run was interrupted", "");
  if (status == exit_usage || stored == nullptr || !stored->summary) return std::nullopt;
  return std::move(stored->results);
}

void StoryPart::leave_out_if(const std::function<bool(const Result&)>& is_unwanted) {
  std::ranges::copy_if(cases_, std::back_inserter(left_out_), is_unwanted);
  std::erase_if(cases_, is_unwanted);
}

std::vector<std::string> StoryPart::keep_matching(const std::vector<std::string>& patterns) {
  std::vector<std::string> matching;
  std::set<std::string_view> wanted;
  std::set<std::string_view> left_out;
  bool wants_all = true;
  for (const std::string& pattern : patterns) {
    const bool leaves_out = pattern.starts_with('!');
    wants_all &= leaves_out;
    std::string said;
    const std::optional<std::vector<Result>> cases = plan({pattern.substr(leaves_out ? 1 : 0)}, said);
    if (!cases) continue;
    matching.push_back(pattern.substr(leaves_out ? 1 : 0));
    for (const Result& test : *cases) (leaves_out ? left_out : wanted).insert(test.test);
  }
  leave_out_if([&](const Result& test) {
    return left_out.contains(test.test) || (!wants_all && !wanted.contains(test.test));
  });
  return matching;
}

void StoryPart::keep_failed(const LastFailures& failures, bool in_order) {
  is_in_order_ = in_order;
  if (failures.needs_all()) return;
  leave_out_if([&](const Result& test) {
    return !failures.tests.contains(test.test) && !(in_order && failures.before.contains(test.test));
  });
}

void StoryPart::keep_shard(unsigned shard, unsigned count) {
  std::vector<Result> kept;
  for (size_t index = shard - 1; index < cases_.size(); index += count)
    kept.push_back(std::move(cases_[index]));
  cases_ = std::move(kept);
}

std::vector<std::string> StoryPart::titles() const {
  std::vector<std::string> all;
  all.reserve(cases_.size());
  for (const Result& test : cases_) all.emplace_back(test.test);
  return all;
}

std::vector<PlannedJob> StoryPart::jobs() const {
  std::vector<PlannedJob> all;
  all.reserve(jobs_.size());
  for (const auto& [name, target] : jobs_) all.push_back({name, target});
  return all;
}

void tell_parent(const std::vector<PlannedJob>& jobs) {
  std::string text;
  for (const PlannedJob& job : jobs) text += fmt::format("{}{}{}\n", job_mark, job.target, quote(job.name));
  write_all(3, text);
}

std::string StoryPart::follow_child(size_t image, std::optional<uint64_t> seed, EventStream& events) {
  const bool is_whole = cases_.size() == whole_count_;
  std::vector<std::string> command = command_;
  for (size_t index = 0; !is_whole && index < cases_.size(); ++index)
    command.push_back("--test=" + pattern_for(cases_[index].test));
  if (is_in_order_) command.emplace_back("--failed-in-order");
  if (seed) command.insert(command.end(), {"--seed", std::to_string(*seed)});
  command.insert(command.end(), {"--json", "/dev/fd/3", "--part", "run"});

  const auto read = follow_stored_run(image_path_, pool_);
  std::set<std::string_view> reported;
  bool has_told_of_trouble = false;
  const auto take_line = [&](std::string_view line) {
    if (line.starts_with(job_mark) && line.size() > job_mark.size()) {
      jobs_.emplace_back(unquote(trim(line.substr(job_mark.size() + 1))).value_or(""), line[job_mark.size()]);
      return;
    }
    StoredRun& stored = read(line);
    for (Result& result : std::exchange(stored.results, {})) {
      result.image = image;
      reported.insert(result.test);
      has_told_of_trouble |= blames_test(result.verdict) || is_unproved(result.verdict);
      events.result(result);
    }
    for (const Problem& problem : std::exchange(stored.problems, {})) {
      has_told_of_trouble = true;
      events.problem({image, problem.message});
    }
    if (stored.summary) events.count_wire_bytes(stored.summary->wire_bytes);
    events.waiting("");
  };
  std::string trouble;
  try {
    const int status = run_streamed(command, {StreamOptions::Lines::of_descriptor_3, folder_, {}, take_line});
    if (status == exit_nothing_ran) {
      if (is_whole) trouble = "no case of its stories was run";
    } else if (status != exit_passed && !has_told_of_trouble && !was_interrupted()) {
      trouble = fmt::format("'manx story run' ended with status {}", status);
    }
  } catch (const InputError& error) {
    trouble = fmt::format("'manx story run' gave no results: {}", error.what());
  }
  std::erase_if(cases_, [&](const Result& test) { return reported.contains(test.test); });
  return trouble;
}

void StoryPart::run(size_t image, std::optional<uint64_t> seed, std::string_view reason_to_stop,
                    EventStream& events) {
  if (reason_to_stop.empty() && (!cases_.empty() || whole_count_ == 0)) {
    const std::string trouble = follow_child(image, seed, events);
    if (!trouble.empty()) events.problem({image, diagnostic({}, "error", trouble, "")});
  }
  for (const Result& test : cases_) {
    Result result{
        .image = image, .test = test.test, .suite = test.suite, .file = test.file, .line = test.line};
    result.reason = reason_to_stop.empty() ? "'manx story run' did not reach it" : reason_to_stop;
    result.tags = test.tags;
    events.result(result);
  }
}

}  // namespace manx
