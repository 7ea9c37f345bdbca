#include "system/helper_program.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>

#include <system_error>

#include <algorithm>
#include "support/text.hpp"
#include "system/interruption.hpp"
#include "system/processes.hpp"
#include "system/waiting.hpp"

namespace manx {

HelperProgram::HelperProgram(const std::vector<std::string>& words, const HelperOptions& options) {
  try {
    Pipe output = Pipe::from_child();
    const Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC));
    process_.emplace(words, std::vector{nothing.get(), output.theirs.get(), output.theirs.get()},
                     options.variables, options.group, options.folder);
    output_ = std::move(output.ours);
  } catch (const std::system_error& error) {
    trouble_ = error.code().message();
    return;
  }
  const auto must_stop = [&] { return was_interrupted() && !options.outlasts_interruption; };
  const Instant deadline = Clock::now() + options.limit;
  Waiting waiting(options.progress);
  while (!process_->has_ended() && Clock::now() < deadline && !must_stop()) {
    pollfd watched{output_.get(), POLLIN, 0};
    if (poll(&watched, 1, output_ ? 20 : 1) > 0) take_output(options);
    waiting.show();
  }
  was_stopped_ = !process_->has_ended();
  if (was_stopped_) {
    trouble_ = must_stop() ? "was interrupted"
                           : fmt::format("did not end within {}", format_duration(options.limit));
  } else if (status_ = process_->wait(); status_ != 0) {
    trouble_ = status_ < 0 ? "was killed by " + signal_name(-status_)
                           : fmt::format("failed with status {}", status_);
  }
  if (!has_succeeded()) process_->stop();
  // What it left running may never stop talking.
  for (int reads = 0; reads < 32 && take_output(options);) ++reads;
}

bool HelperProgram::take_output(const HelperOptions& options) {
  constexpr size_t max_kept_bytes = 8192;
  std::string bytes;
  if (output_ && !read_available(output_.get(), bytes)) output_ = Descriptor();
  if (options.on_output) options.on_output(bytes);
  said_ += bytes;
  said_.erase(0, std::max(said_.size(), max_kept_bytes) - max_kept_bytes);
  return !bytes.empty();
}

std::string HelperProgram::complaint(std::string_view name) const {
  if (!has_started()) return fmt::format("{} could not start: {}", name, trouble_);
  return printable(trim(fmt::format("{} {}\n{}", name, trouble_, indent(said_, "    | "))));
}

CapturedRun run_captured(const std::vector<std::string>& command, const std::string& folder) {
  std::string output;
  const HelperProgram program(command, {.limit = std::chrono::years(1),
                                        .variables = {"LC_ALL=C"},
                                        .on_output = [&](std::string_view bytes) { output += bytes; },
                                        .group = ChildProcess::Group::shared,
                                        .folder = folder});
  if (program.has_started()) return {program.status(), std::move(output)};
  throw InputError({}, fmt::format("cannot start {}: {}", command.front(), program.trouble()),
                   "put it on PATH, or give its full path");
}

}  // namespace manx
