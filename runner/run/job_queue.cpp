#include "run/job_queue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <chrono>

#include "support/error.hpp"
#include "support/text.hpp"

namespace manx {

std::vector<std::string> parse_layouts(std::string_view text) {
  std::vector<std::string> layouts(1);
  for (const char next : text) {
    if (next == '/') {
      layouts.emplace_back();
    } else if (contains(target_letters, {&next, 1}) ||
               (next >= '0' && next <= '9' && !layouts.back().empty())) {
      layouts.back() += next;
    } else {
      throw InputError({}, fmt::format("--spread cannot be '{}'", abridge(text)),
                       "copy it from the command that a run with --parallel printed");
    }
  }
  return layouts;
}

std::string targets_of(std::string_view layout, size_t jobs) {
  std::string letters;
  for (const char* at = layout.begin(); at != layout.end();) {
    const char letter = *at;
    size_t count = 1;
    at = std::from_chars(at + 1, layout.end(), count).ptr;
    letters.append(std::min(count, jobs - letters.size()), letter);
  }
  letters.resize(jobs, target_letters[0]);
  return letters;
}

JobQueue::JobQueue(size_t jobs, size_t targets, std::string_view layout)
    : jobs_(jobs),
      targets_(layout.empty() ? std::max<size_t>(1, std::min({targets, jobs, target_letters.size()})) : 1) {
  for (const char* at = layout.begin(); at != layout.end() && next_ < jobs_;) {
    const size_t target = target_letters.find(*at);
    size_t count = 1;
    at = std::from_chars(at + 1, layout.end(), count).ptr;
    if (count == 0) continue;
    targets_.resize(std::max(targets_.size(), target + 1));
    targets_[target].assigned.push_back(assign(target, count));
  }
}

JobQueue::Range JobQueue::assign(size_t target, size_t count) {
  count = std::min(count, jobs_ - next_);
  if (count != 0) {
    if (runs_.empty() || runs_.back().first != target) runs_.emplace_back(target, 0);
    runs_.back().second += count;
  }
  next_ += count;
  return {next_ - count, next_};
}

bool JobQueue::has_jobs_for(size_t target) const {
  return next_ < jobs_ || !targets_[target].assigned.empty();
}

JobQueue::Range JobQueue::take(size_t target, Instant now) {
  constexpr Duration quick = std::chrono::milliseconds(10);
  constexpr size_t fewest_turns = 256;
  constexpr size_t max_at_once = 32;
  Taker& taker = targets_[target];
  if (!taker.assigned.empty()) {
    const Range range = taker.assigned.front();
    taker.assigned.pop_front();
    return range;
  }
  const bool was_quick = now - std::exchange(taker.last_time, now) < quick;
  taker.last_count = std::max<size_t>(
      1, was_quick ? std::min({2 * taker.last_count, jobs_ / fewest_turns, max_at_once}) : 0);
  return assign(target, taker.last_count);
}

std::string JobQueue::layout() const {
  std::string text;
  for (const auto& [target, count] : runs_)
    text += target_letters[target] + (count == 1 ? "" : std::to_string(count));
  return text;
}

}  // namespace manx
