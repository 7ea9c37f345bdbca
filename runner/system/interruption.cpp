#include "system/interruption.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>

#include "system/awake_clock.hpp"
#include "system/turn.hpp"

namespace manx {
namespace {

std::atomic<bool> interrupted;

// Never read, so it wakes every waiter.
int wake_up = -1;

void on_signal(int /*number*/) {
  interrupted = true;
  eventfd_write(wake_up, 1);
}

}  // namespace

void handle_signals() {
  wake_up = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  signal(SIGINT, on_signal);
  signal(SIGTERM, on_signal);
  // Under nohup it stays ignored.
  if (signal(SIGHUP, on_signal) == SIG_IGN) signal(SIGHUP, SIG_IGN);
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  signal(SIGCHLD, SIG_DFL);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void stop_handling_signals() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) signal(number, SIG_DFL);
  wake_up = -1;
}

bool was_interrupted() { return interrupted; }

void ignore_control_c() { signal(SIGINT, SIG_IGN); }

void interrupt_self() { kill(getpid(), SIGTERM); }

bool Poller::wait() {
  std::vector<pollfd> watched(descriptors_.size() + 1, {wake_up, POLLIN, 0});
  for (size_t index = 0; index < descriptors_.size(); ++index) watched[index].fd = descriptors_[index];
  descriptors_.clear();

  for (int result = 0; result == 0;) {
    awake_now();
    const Instant now = Clock::now();
    const Duration wait = deadline_ <= now ? Duration() : std::min(deadline_ - now, awake_clock_period);
    timespec timeout{0, std::chrono::nanoseconds(wait).count()};
    const auto look = [&] { result = ppoll(watched.data(), watched.size(), &timeout, nullptr); };
    // More may have come while another thread had the turn.
    if (Turn::give_up_during(look)) timeout = {};
    look();
    if (result < 0 || (result == 0 && wait < awake_clock_period)) return false;
  }
  watched.pop_back();
  for (const pollfd& entry : watched) {
    if (entry.revents != 0) descriptors_.push_back(entry.fd);
  }
  return !descriptors_.empty();
}

bool wait_readable(std::initializer_list<int> descriptors, Instant deadline) {
  Poller poller(deadline);
  for (const int descriptor : descriptors) poller.watch(descriptor);
  return poller.wait();
}

}  // namespace manx
