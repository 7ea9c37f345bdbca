#include "control/process_control.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <manx/fork_server.h>
#include <sys/ioctl.h>

#include <csignal>
#include <filesystem>

#include <algorithm>
#include <sstream>
#include <system_error>
#include "crash/causes.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "system/interruption.hpp"
#include "system/output_file.hpp"
#include "system/text_file.hpp"

namespace manx {
namespace {

std::vector<std::string> variables() {
  std::vector<std::string> list{MANX_FORK_SERVER_VARIABLE "=1"};
  for (const char* name : {MANX_SANITIZER_VARIABLES}) {
    const char* own = getenv(name);
    list.push_back(fmt::format("{}=" MANX_SANITIZER_OPTIONS "{}", name, own != nullptr ? own : ""));
  }
  return list;
}

// Only what is there now, since a process that the test left behind could write for ever.
void drain(int descriptor, std::string& bytes) {
  int waiting = 0;
  ioctl(descriptor, FIONREAD, &waiting);
  const size_t earlier = bytes.size();
  bytes.resize(earlier + static_cast<size_t>(waiting));
  const ssize_t count =
      waiting > 0 ? read(descriptor, bytes.data() + earlier, static_cast<size_t>(waiting)) : 0;
  bytes.resize(earlier + static_cast<size_t>(std::max<ssize_t>(count, 0)));
}

// The name of the program that has replaced a child of the fork server, which may be a zombie.
std::optional<std::string> executed_program(pid_t process) try {
  const std::string status = read_file(fmt::format("/proc/{}/stat", process));
  const size_t name = status.find('(') + 1;
  const size_t name_end = status.rfind(')');
  std::istringstream fields(status.substr(name_end + 1));
  std::string skipped;
  for (int field = 0; field != 6; ++field) fields >> skipped;
  constexpr unsigned forked_with_no_exec = 0x40;
  unsigned flags = 0;
  if (!(fields >> flags) || (flags & forked_with_no_exec) != 0) return std::nullopt;
  return printable(status.substr(name, name_end - name));
} catch (const InputError&) {
  return std::nullopt;
}

}  // namespace

bool ProcessLauncher::started_by_image() const {
  std::error_code gone;
  return getenv(MANX_ATTACHED_VARIABLE) != nullptr &&
         std::filesystem::equivalent(image_.path(), fmt::format("/proc/{}/exe", getppid()), gone);
}

// The image started this runner, and waits at the other end of these descriptors.
void ProcessLauncher::attach() {
  int number = MANX_FORK_SERVER_FD;
  for (Descriptor* end : {&control_, &commands_.ours, &output_, &commands_.theirs}) {
    if (end != &commands_.theirs) fcntl(number, F_SETFL, O_NONBLOCK);
    fcntl(number, F_SETFD, FD_CLOEXEC);
    *end = Descriptor(number++);
  }
  is_attached_ = true;
}

bool ProcessLauncher::start() {
  if (is_attached_)
    throw RigError("the process that runs the tests has gone",
                   "run the image with 'manx run', which can restart it");
  if (started_by_image()) {
    attach();
    return true;
  }
  server_.reset();
  refuse_changed_image(image_);
  static_assert(MANX_FORK_SERVER_FD == 3);
  try {
    commands_ = Pipe::to_child();
    Pipe output = Pipe::from_child();
    Pipe control = Pipe::both_ways();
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
  child_has_ended_ = has_forked_ = false;
  return true;
}

// The constructors of shared libraries run in the server itself.
std::optional<pid_t> ProcessLauncher::process() const {
  return server_ && !has_forked_ ? server_->id() : child_;
}

std::optional<int> ProcessLauncher::read_news() {
  for (;;) {
    ManxNews news{};
    const ssize_t count = read(control_.get(), &news, sizeof news);
    if (count < 0 && (errno == EAGAIN || errno == EINTR)) return std::nullopt;
    if (count != sizeof news) {
      child_.reset();
      control_ = Descriptor();
      if (is_attached_) start();
      news = {MANX_NEWS_ENDED, count == 0 ? server_->wait() : server_->stop()};
    }
    if (news.kind == MANX_NEWS_ENDED) {
      child_has_ended_ = true;
      return news.number;
    }
    if (news.number > 0) child_ = news.number;
    has_forked_ = true;
  }
}

void ProcessLauncher::drop_unread_bytes() {
  std::string stale;
  drain(output_.get(), stale);
  drain(commands_.theirs.get(), stale);
}

// An image that started this runner replaces itself when asked, and then says so.
bool ProcessLauncher::restart_attached() {
  read_news();
  child_.reset();
  drop_unread_bytes();
  write_all(control_.get(), "f");
  while (!child_ && !was_interrupted()) {
    if (wait_readable({control_.get()}, Clock::now() + std::chrono::seconds(1)) != 0) read_news();
  }
  child_has_ended_ = false;
  return true;
}

bool ProcessLauncher::restart() {
  if (is_attached_) return restart_attached();
  const Instant deadline = Clock::now() + std::chrono::seconds(5);
  while (control_ && !child_has_ended_ && Clock::now() < deadline && !was_interrupted()) {
    if (read_news()) break;
    if (child_) kill(*child_, SIGKILL);
    wait_readable({control_.get()}, deadline);
  }
  if (!control_ || !child_has_ended_) return start();
  drop_unread_bytes();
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
  const std::optional<std::string> program =
      child_ && !is_attached_ ? executed_program(*child_) : std::nullopt;
  const std::string who = program ? fmt::format("exec was called, and then {}", *program) : "the process";
  if (*status < 0) return Death{who + " was killed by " + signal_name(-*status), false, {}};
  return Death{fmt::format("{} exited with status {}", who, *status), *status == 0 && !program, {}};
}

std::string ProcessLauncher::advice_on_silence() const {
  return "look for a loop in a static constructor, or in main before manx_main";
}

}  // namespace manx
