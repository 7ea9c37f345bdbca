#include "events/event_stream.hpp"

#include <algorithm>

#include "support/error.hpp"

namespace manx {
namespace {

ExitCode exit_code_for(const Summary& summary, bool rig_failed, bool empty_is_fine) {
  const auto any = [&](auto... verdicts) { return (summary.count(verdicts) + ...) != 0; };
  if (any(Verdict::fail, Verdict::fault, Verdict::timeout, Verdict::flaky)) return exit_failed;
  if (rig_failed || any(Verdict::error)) return exit_rig;
  if (any(Verdict::pass)) return any(Verdict::not_run) ? exit_rig : exit_passed;
  return empty_is_fine ? exit_passed : exit_nothing_ran;
}

}  // namespace

template <class Call>
void EventStream::tell_all(const Call& call) {
  for (std::unique_ptr<Listener>& listener : listeners_) {
    try {
      if (listener) call(listener);
    } catch (const RigError& error) {
      listener.reset();
      problem({std::nullopt, error.what()});
    }
  }
}

void EventStream::add(std::unique_ptr<Listener> listener) { listeners_.push_back(std::move(listener)); }

void EventStream::start(const RunStart& start) {
  const std::lock_guard lock(mutex_);
  // The terminal must be ready first, to tell of a report that cannot even begin.
  std::ranges::reverse(listeners_);
  tell_all([&](auto& listener) { listener->on_start(start); });
  std::ranges::reverse(listeners_);
}

void EventStream::result(const Result& result) {
  const std::lock_guard lock(mutex_);
  ++summary_.counts[static_cast<size_t>(result.verdict)];
  tell_all([&](auto& listener) { listener->on_result(result); });
}

void EventStream::problem(const Problem& problem) {
  const std::lock_guard lock(mutex_);
  (problem.fails_run ? has_failed_ : rig_failed_) = true;
  tell_all([&](auto& listener) { listener->on_problem(problem); });
}

void EventStream::waiting(std::string_view test) {
  const std::lock_guard lock(mutex_);
  tell_all([&](auto& listener) { listener->on_waiting(test); });
}

void EventStream::count_wire_bytes(uint64_t count) {
  const std::lock_guard lock(mutex_);
  summary_.wire_bytes += count;
}

ExitCode EventStream::finish(double seconds, bool interrupted, bool empty_is_fine) {
  const std::lock_guard lock(mutex_);
  summary_.seconds = seconds;
  const auto decide = [&] {
    summary_.exit_code = interrupted   ? exit_interrupted
                         : has_failed_ ? exit_failed
                                       : exit_code_for(summary_, rig_failed_, empty_is_fine);
    return summary_.exit_code;
  };
  tell_all([&](auto& listener) {
    decide();
    listener->on_finish(summary_);
    listener.reset();
  });
  return decide();
}

}  // namespace manx
