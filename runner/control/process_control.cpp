#include "control/process_control.hpp"

#include <fmt/format.h>
#include <manx/fork_server.h>

#include <cstdlib>
#include <exception>
#include <filesystem>

#include <sstream>
#include <system_error>
#include <utility>
#include "support/error.hpp"
#include "support/text.hpp"
#include "system/interruption.hpp"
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

// The name of the program that has replaced a child of the fork server, which may be a zombie.
std::optional<std::string> executed_program(ProcessId process) try {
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

ProcessControl::ProcessControl(const Image& image, const Board& board, PipeChannel& pipes)
    : image_(image),
      pipes_(pipes),
      folder_(board.working_folder),
      may_attach_(board.may_attach),
      spare_(board.spare_process) {}

ProcessControl::~ProcessControl() {
  // An image that started this runner serves the run itself.
  const bool is_wanted =
      spare_ && std::exchange(spare_->is_wanted, false) && getenv(MANX_ATTACHED_VARIABLE) == nullptr;
  if (is_wanted && server_ && has_forked_ && std::uncaught_exceptions() == 0) leave_spare();
}

void ProcessControl::leave_spare() {
  ProcessControl::reset();
  pipes_.discard();
  if (!control_ || !status_ || !write_all(control_.get(), "f")) return;
  *spare_ = {false, std::move(server_), std::move(control_), std::move(pipes_.input),
             std::move(pipes_.output)};
}

void ProcessControl::take_spare() {
  server_ = std::move(spare_->server);
  control_ = std::move(spare_->control);
  pipes_.input = std::move(spare_->input);
  pipes_.output = std::move(spare_->output);
  has_forked_ = true;
}

bool ProcessControl::started_by_image() const {
  std::error_code gone;
  return may_attach_ && getenv(MANX_ATTACHED_VARIABLE) != nullptr &&
         std::filesystem::equivalent(image_.path(), fmt::format("/proc/{}/exe", parent_process()), gone);
}

// The image started this runner, and waits at the other end of these descriptors.
void ProcessControl::attach() {
  int number = MANX_FORK_SERVER_FD;
  for (Descriptor* end : {&control_, &pipes_.input.ours, &pipes_.output.ours, &pipes_.input.theirs})
    *end = Descriptor::inherit(number++, end == &pipes_.input.theirs);
  is_attached_ = true;
}

void ProcessControl::start_server() {
  if (is_attached_)
    throw RigError("the process that runs the tests has gone",
                   "run the image with 'manx run', which can restart it");
  if (started_by_image()) return attach();
  server_.reset();
  refuse_changed_image(image_);
  if (spare_ && spare_->server) return take_spare();
  static_assert(MANX_FORK_SERVER_FD == 3);
  try {
    pipes_.open();
    Pipe control = Pipe::both_ways();
    std::string path = contains(image_.path(), "/") ? image_.path() : "./" + image_.path();
    if (!folder_.empty()) path = std::filesystem::absolute(path);
    const int output = pipes_.output.theirs.get();
    server_ = std::make_unique<ChildProcess>(
        std::vector{path}, std::vector{pipes_.input.theirs.get(), output, output, control.theirs.get()},
        variables(), ChildProcess::Group::own, folder_);
    control_ = std::move(control.ours);
  } catch (const std::system_error& error) {
    throw RigError(fmt::format("cannot start {}: {}", image_.path(), error.what()),
                   "check that it is executable (chmod +x), and built for this computer");
  }
  has_forked_ = false;
}

// The constructors of shared libraries run in the server itself.
std::optional<ProcessId> ProcessControl::process() const {
  return server_ && !has_forked_ ? server_->id() : child_;
}

std::optional<std::string> ProcessControl::read_memory(Address address, size_t size) {
  return process() && !status_ ? read_process_memory(*process(), address, size) : std::nullopt;
}

void ProcessControl::read_news() {
  for (;;) {
    std::string bytes;
    if (read_available(control_.get(), bytes, sizeof(ManxNews)) && bytes.empty()) return;
    auto news = manx::load<ManxNews>(bytes);
    if (bytes.size() != sizeof news) {
      child_.reset();
      control_ = Descriptor();
      if (is_attached_) start_server();
      // A server that has closed its end is about to give its own status.
      news = {MANX_NEWS_ENDED, bytes.empty() && server_->has_ended(Clock::now() + std::chrono::seconds(5))
                                   ? server_->wait()
                                   : server_->stop()};
    }
    if (news.kind == MANX_NEWS_ENDED) {
      status_ = news.number;
      return;
    }
    if (news.number > 0) child_ = news.number;
    has_forked_ = true;
  }
}

bool ProcessControl::reset() {
  const Instant deadline = Clock::now() + std::chrono::seconds(5);
  while (control_ && !status_ && Clock::now() < deadline && !was_interrupted()) {
    read_news();
    if (status_ || is_attached_) break;
    if (child_) kill_process(*child_);
    wait_readable({control_.get()}, deadline);
  }
  return true;
}

void ProcessControl::run() {
  const bool can_fork = control_ && (status_ || is_attached_);
  child_.reset();
  status_.reset();
  if (!can_fork || !write_all(control_.get(), "f")) return start_server();
  // An image that started this runner replaces itself when asked, and then says so.
  while (is_attached_ && !child_ && !was_interrupted()) {
    if (wait_readable({control_.get()}, Clock::now() + std::chrono::seconds(1))) read_news();
    status_.reset();
  }
}

void ProcessControl::watch(Poller& poller) {
  if (!status_) poller.watch(control_.get());
}

bool ProcessControl::poll(const Poller& poller) {
  if (!poller.is_ready(control_.get())) return false;
  read_news();
  return status_.has_value();
}

Termination ProcessControl::explain_end() {
  const std::optional<std::string> program =
      child_ && !is_attached_ ? executed_program(*child_) : std::nullopt;
  const std::string who = program ? fmt::format("exec was called, and then {}", *program) : "the process";
  if (*status_ < 0) return {who + " was killed by " + signal_name(-*status_)};
  return {fmt::format("{} exited with status {}", who, *status_), *status_ == 0 && !program};
}

}  // namespace manx
