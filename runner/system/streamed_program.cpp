#include "system/streamed_program.hpp"

#include <fmt/format.h>
#include <poll.h>

#include <csignal>
#include <optional>
#include <system_error>

#include "support/error.hpp"
#include "support/text.hpp"
#include "system/child_process.hpp"
#include "system/files.hpp"
#include "system/interruption.hpp"

namespace manx {
namespace {

void hand_over_lines(std::string& bytes, const StreamOptions& options) {
  size_t first = 0;
  for (size_t end = 0; (end = bytes.find('\n', first)) != npos; first = end + 1)
    options.on_line(std::string_view(bytes).substr(first, end - first));
  bytes.erase(0, first);
}

}  // namespace

int run_streamed(const std::vector<std::string>& command, const StreamOptions& options) try {
  using Group = ChildProcess::Group;
  const Group group = options.lines == StreamOptions::Lines::of_output ? Group::own : Group::shared;
  Pipe pipe = Pipe::from_child();
  const Descriptor nothing = open_to_read("/dev/null");
  std::vector descriptors{nothing.get(), pipe.theirs.get(), pipe.theirs.get()};
  if (group == Group::shared) descriptors = {stdin_fd, stdout_fd, stderr_fd};
  if (options.lines == StreamOptions::Lines::of_descriptor_3) descriptors.push_back(pipe.theirs.get());
  const ChildProcess child(command, descriptors, options.variables, group, options.folder);
  pipe.theirs = Descriptor();

  std::string bytes;
  std::optional<Instant> deadline;
  // What it leaves running, such as a compiler's server, may hold the pipe open.
  while (!child.has_ended() && Clock::now() < deadline.value_or(Instant::max())) {
    if (was_interrupted() && !deadline) {
      kill(group == Group::own ? -child.id() : child.id(), SIGTERM);
      deadline = Clock::now() + std::chrono::seconds(5);
    }
    pollfd watched{pipe.ours.get(), POLLIN, 0};
    const int wait_ms = pipe.ours || options.lines == StreamOptions::Lines::none ? 20 : 1;
    if (poll(&watched, 1, wait_ms) > 0 && !read_available(pipe.ours.get(), bytes)) pipe.ours = Descriptor();
    hand_over_lines(bytes, options);
    if (options.on_tick) options.on_tick();
  }
  // `cmake --build` ends at once, and leaves the cleaning up to Make or Ninja, which still hold the pipe.
  while (deadline && pipe.ours && Clock::now() < *deadline) {
    pollfd watched{pipe.ours.get(), POLLIN, 0};
    if (poll(&watched, 1, 20) > 0 && !read_available(pipe.ours.get(), bytes)) pipe.ours = Descriptor();
  }
  if (pipe.ours) read_pending(pipe.ours.get(), bytes);
  if (!bytes.empty() && !bytes.ends_with('\n')) bytes += '\n';
  hand_over_lines(bytes, options);
  return child.has_ended() ? child.wait() : -SIGKILL;
} catch (const std::system_error& error) {
  throw InputError({}, fmt::format("cannot start {}: {}", command.front(), error.code().message()),
                   "see what 'manx doctor' says");
}

}  // namespace manx
