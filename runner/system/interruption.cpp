#include "system/interruption.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/prctl.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>

#include "system/awake_clock.hpp"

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

bool was_interrupted() { return interrupted; }

unsigned wait_readable(std::initializer_list<int> descriptors, Instant deadline) {
  std::array<pollfd, 8> watched{};
  size_t count = 0;
  for (const int descriptor : descriptors) watched.at(count++) = {descriptor, POLLIN, 0};
  watched.at(count) = {wake_up, POLLIN, 0};

  for (int result = 0; result == 0;) {
    awake_now();
    const Instant now = Clock::now();
    const Duration wait = deadline <= now ? Duration() : std::min(deadline - now, awake_clock_period);
    const timespec timeout{0, std::chrono::nanoseconds(wait).count()};
    result = ppoll(watched.data(), count + 1, &timeout, nullptr);
    if (result < 0 || (result == 0 && wait < awake_clock_period)) return 0;
  }
  unsigned ready = 0;
  for (size_t index = 0; index < count; ++index) ready |= watched[index].revents != 0 ? 1U << index : 0;
  return ready;
}

}  // namespace manx
