#include "tools/farm/night/running_job.hpp"

#include <fmt/format.h>

#include <system_error>

#include "support/text.hpp"
#include "system/processes.hpp"

namespace manx::farm {

RunningJob::RunningJob(const Words& command, const Order& order, TextPool& pool)
    : follow_(follow_stored_run(name_, pool)), unsent_(order_line(order)) {
  try {
    Pipe input = Pipe::to_child();
    Pipe output = Pipe::from_child();
    Pipe messages = Pipe::from_child();
    process_.emplace(command, std::vector{input.theirs.get(), output.theirs.get(), messages.theirs.get()});
    input_ = std::move(input.ours);
    output_ = std::move(output.ours);
    messages_ = std::move(messages.ours);
  } catch (const std::system_error& error) {
    messages_text_ = fmt::format("cannot start {}: {}", command[0], error.what());
  }
}

// srun must be let finish, or Slurm would keep the job's board until it noticed.
RunningJob::~RunningJob() {
  input_ = Descriptor();
  if (process_ && !process_->has_ended(Clock::now() + 5s)) process_->ask_to_end();
}

void RunningJob::watch(Poller& poller) const {
  poller.watch(output_.get());
  poller.watch(messages_.get());
  if (!unsent_.empty()) poller.wake_by(Instant::min());
}

void RunningJob::ask_to_stop() {
  if (kill_time_) return;
  input_ = Descriptor();
  // One that waits in Slurm's queue reads no input.
  kill_time_ = Clock::now() + (has_started_ ? 20s : 0s);
}

void RunningJob::take_line(std::string_view line, std::vector<Result>& results) {
  if (const std::optional<Note> note = read_note(line)) {
    has_started_ |= note->kind == NoteKind::started;
    is_done_ |= note->kind == NoteKind::done;
    if (note->kind == NoteKind::remark) remarks_.push_back(*note);
    if (note->kind == NoteKind::no_baseline) tests_without_baseline_.insert(note->text);
    if (note->kind > NoteKind::done) troubles_.push_back(*note);
  } else if (line.starts_with("{\"event\"")) {
    // A site's prolog may print other lines.
    StoredRun& run = follow_(line);
    std::ranges::move(std::exchange(run.start.images, {}), std::back_inserter(images_));
    std::ranges::move(std::exchange(run.results, {}), std::back_inserter(results));
  }
}

std::vector<Result> RunningJob::pump() {
  std::vector<Result> results;
  if (has_ended()) return results;
  write_available(input_.get(), unsent_);
  const bool is_overdue = kill_time_ && Clock::now() >= *kill_time_;
  if (is_overdue) process_->ask_to_end();
  const bool is_open = read_available(output_.get(), unread_);
  read_messages(messages_, messages_text_);
  size_t begin = 0;
  for (size_t end = 0; (end = unread_.find('\n', begin)) != std::string::npos; begin = end + 1)
    take_line(std::string_view(unread_).substr(begin, end - begin), results);
  unread_.erase(0, begin);
  if (!is_open || is_overdue) output_ = Descriptor();
  return results;
}

std::vector<Note> RunningJob::troubles() {
  if (is_done_ || !troubles_.empty()) return troubles_;
  const int status = process_ && process_->has_ended(Clock::now() + 1s) ? process_->wait() : 0;
  read_messages(messages_, messages_text_);
  const std::string text = fmt::format("the job {}{}\n{}", has_started_ ? "was lost" : "could not start",
                                       status < 0   ? ", killed by " + signal_name(-status)
                                       : status > 0 ? fmt::format(", with status {}", status)
                                                    : "",
                                       indent(messages_text_, "    | "));
  return {{has_started_ ? NoteKind::silent : NoteKind::dead, 0, printable(trim(text))}};
}

}  // namespace manx::farm
