#include "launch/process_launcher.hpp"

#include <fmt/core.h>
#include <manx/fork_server.h>
#include <sys/ioctl.h>

#include <csignal>

#include "judge/causes.hpp"
#include "launch/interruption.hpp"
#include "support/output_file.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

// A sanitizer that printed its report and went on would let the test pass. The user's own settings come
// later, so they win.
std::vector<std::string> variables() {
  std::vector<std::string> list{MANX_FORK_SERVER_VARIABLE "=1"};
  for (const char* name : {"ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS", "MSAN_OPTIONS"}) {
    const char* own = getenv(name);
    list.push_back(fmt::format("{}=halt_on_error=1:abort_on_error=1:{}", name, own != nullptr ? own : ""));
  }
  return list;
}

// Only what is there now, since a process that the test left behind could write for ever.
void drain(int descriptor, std::string& bytes) {
  int waiting = 0;
  ioctl(descriptor, FIONREAD, &waiting);
  const size_t goal = bytes.size() + static_cast<size_t>(waiting);
  while (bytes.size() < goal && read_available(descriptor, bytes)) {
  }
}

}  // namespace

bool ProcessLauncher::start() {
  server_.reset();
  refuse_changed_image(image_);
  static_assert(MANX_FORK_SERVER_FD == 3);
  try {
    commands_ = Channel::to_child();
    Channel output = Channel::from_child();
    Channel control = Channel::both_ways();
    const std::string path = contains(image_.path(), "/") ? image_.path() : "./" + image_.path();
    server_.emplace(
        std::vector{path},
        std::vector{commands_.theirs.get(), output.theirs.get(), output.theirs.get(), control.theirs.get()},
        variables());
    output_ = std::move(output.ours);
    control_ = std::move(control.ours);
  } catch (const std::system_error& error) {
    throw RigError(fmt::format("cannot start {}: {}", image_.path(), error.what()),
                   "check that it is executable (chmod +x), and built for this computer");
  }
  child_.reset();
  child_has_ended_ = false;
  return true;
}

std::optional<int> ProcessLauncher::read_news() {
  int32_t number = 0;
  const ssize_t count = read(control_.get(), &number, sizeof number);
  if (count < 0 && (errno == EAGAIN || errno == EINTR)) return std::nullopt;
  if (count != sizeof number || (!child_ && number <= 0)) {
    child_.reset();
    control_ = Descriptor();
    number = count == 0 ? server_->wait() : server_->stop();
  } else if (!child_) {
    child_ = number;
    return std::nullopt;
  }
  child_has_ended_ = true;
  return number;
}

bool ProcessLauncher::restart() {
  const Instant deadline = Clock::now() + std::chrono::seconds(5);
  while (control_ && !child_has_ended_ && Clock::now() < deadline && !was_interrupted()) {
    if (child_) kill(*child_, SIGKILL);
    if (wait_readable({control_.get()}, deadline) != 0) read_news();
  }
  if (!control_ || !child_has_ended_) return start();
  std::string stale;
  drain(output_.get(), stale);
  drain(commands_.theirs.get(), stale);
  child_.reset();
  child_has_ended_ = false;
  return write_all(control_.get(), "f") || start();
}

void ProcessLauncher::send(std::string_view bytes) { write_all(commands_.ours.get(), bytes); }

std::optional<Death> ProcessLauncher::receive(std::string& bytes, Instant deadline) {
  if (child_has_ended_) return std::nullopt;
  const unsigned ready = wait_readable({output_.get(), control_.get()}, deadline);
  if ((ready & 1) != 0) read_available(output_.get(), bytes);
  const std::optional<int> status = (ready & 2) != 0 ? read_news() : std::nullopt;
  if (!status) return std::nullopt;
  drain(output_.get(), bytes);
  if (*status < 0) return Death{"the process was killed by " + signal_name(-*status), false, {}};
  return Death{fmt::format("the process exited with status {}", *status), *status == 0, {}};
}

std::string ProcessLauncher::advice_on_silence() const {
  return "look for a loop in a static constructor, or in main before manx_main";
}

}  // namespace manx
