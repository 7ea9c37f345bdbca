#include "system/kept_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <system_error>
#include <utility>

#include "support/bytes.hpp"
#include "support/ci_log.hpp"
#include "system/interruption.hpp"
#include "system/local_socket.hpp"

namespace manx {
namespace {

// A pool has this many names for idle keepers. One that finds none free ends.
constexpr unsigned pool_size = 16;
// A runner ends the idle children in its pool that are of no use to it. So however many images there are,
// few emulators are left idle, and the tests of several images can still take turns.
constexpr size_t emulator_pools = 8;
constexpr Duration keeper_patience = std::chrono::seconds(5);

// Jobs with temporary folders of their own leave each other alone.
std::string slot_name(const std::string& pool, unsigned slot) {
  return fmt::format("manx-{}-{:x}-{}-{}", user_id(),
                     std::hash<std::string_view>()(environment_value("TMPDIR")), pool, slot);
}

// It can be read once the process has ended.
Descriptor watch_process(ProcessId process) {
  return Descriptor(static_cast<int>(syscall(SYS_pidfd_open, process, 0)));
}

// The first that is ready, or -1. An interruption does not cut it short.
int first_ready(int first, int second = -1, std::optional<Duration> limit = std::nullopt) {
  std::array<pollfd, 2> watched{{{first, POLLIN, 0}, {second, POLLIN, 0}}};
  const auto limit_ms = limit ? std::chrono::ceil<std::chrono::milliseconds>(*limit).count() : -1;
  TEMP_FAILURE_RETRY(poll(watched.data(), watched.size(), static_cast<int>(limit_ms)));
  return watched[0].revents != 0 ? first : watched[1].revents != 0 ? second : -1;
}

// Empty if the other end has closed, or is silent.
std::string next_message(const Descriptor& socket) {
  std::string message;
  if (first_ready(socket.get(), -1, keeper_patience) >= 0) read_available(socket.get(), message);
  return message;
}

void send_number(const Descriptor& socket, int number) { write_all(socket.get(), bytes_of(number)); }

// CTest waits for a test's output to close, and a lock must end with the runner that took it.
void close_all_but(const std::vector<int>& wanted) {
  std::vector<int> numbers;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd"))
    numbers.push_back(std::stoi(entry.path().filename()));
  const Descriptor nothing(open("/dev/null", O_RDWR));
  for (const int number : numbers) {
    if (number != nothing.get() && std::ranges::count(wanted, number) == 0)
      number <= stderr_fd ? dup2(nothing.get(), number) : close(number);
  }
}

// It tells the first runner whether the child started, and any runner the status with which it ended. A
// runner gives its key to take the child over, and any message to give it back.
class Keeper {
 public:
  Keeper(const KeptProcess::Launch& launch, Descriptor runner, Descriptor owner)
      : launch_(launch), runner_(std::move(runner)), owner_(std::move(owner)) {
    for (const Descriptor* end : launch.ends) ends_.push_back(end->get());
  }

  void serve(const std::string& pool, const std::string& key) {
    if (!start_child()) return;
    while (await_return() && lend_again(pool, key)) {
    }
    if (!launch_.last_words.empty() && write_all(ends_.front(), launch_.last_words))
      first_ready(child_end_.get(), -1, std::chrono::seconds(2));
    // Whoever waits for the sockets to close finds the child gone.
    child_.reset();
  }

 private:
  bool start_child() try {
    child_.emplace(launch_.command, launch_.descriptors);
    std::vector<int> wanted = ends_;
    wanted.insert(wanted.end(), {runner_.get(), owner_.get()});
    close_all_but(wanted);
    child_end_ = watch_process(child_->id());
    if (launch_.prepare) launch_.prepare(child_->id());
    send_number(runner_, 0);
    return true;
  } catch (const std::system_error& error) {
    send_number(runner_, error.code().value());
    return false;
  }

  bool await_return() {
    if (first_ready(child_end_.get(), runner_.get()) == runner_.get()) return !next_message(runner_).empty();
    send_number(runner_, child_->stop());
    return false;
  }

  bool lend_again(const std::string& pool, const std::string& key) {
    for (unsigned slot = 0; slot < pool_size && !listener_; ++slot)
      listener_ = listen_locally(slot_name(pool, slot));
    if (!listener_) return false;
    runner_ = Descriptor();
    if (launch_.renew && !launch_.renew()) return false;
    for (; !runner_; runner_ = accept_own_user(listener_)) {
      if (first_ready(owner_.get(), listener_.get()) != listener_.get()) return false;
    }
    if (next_message(runner_) != key || child_->has_ended()) return false;
    listener_ = Descriptor();
    return send_descriptors(runner_, ends_);
  }

  const KeptProcess::Launch& launch_;
  std::vector<int> ends_;
  Descriptor runner_;
  Descriptor owner_;
  Descriptor listener_;
  std::optional<ChildProcess> child_;
  Descriptor child_end_;
};

// The connection to an idle keeper that has `key`, with its `ends`. Those before it have ended by then.
Descriptor find_keeper(const std::string& pool, const std::string& key, std::vector<Descriptor>& ends) {
  for (unsigned slot = 0; slot < pool_size; ++slot) {
    Descriptor keeper = connect_to_own_user(slot_name(pool, slot));
    if (!keeper) continue;
    send(keeper.get(), key.data(), key.size(), MSG_NOSIGNAL);
    first_ready(keeper.get(), -1, keeper_patience);
    ends = receive_descriptors(keeper);
    if (!ends.empty()) return keeper;
  }
  return Descriptor();
}

// Two board files may describe one probe, so all hardware shares a pool.
constexpr const char* hardware_pool = "hardware";

}  // namespace

KeptProcess::KeptProcess(const Keeping& keeping, const Launch& launch) : keeping_(keeping) {
  if (keeping.owner != 0) {
    std::error_code gone;
    const std::string key =
        fmt::format("{}\n{}\n{}\n{}\n{}", keeping.owner, keeping.subject, environment_value("PATH"),
                    std::filesystem::current_path(gone).native(), fmt::join(launch.command, "\n"));
    const std::string pool =
        launch.needs_hardware
            ? hardware_pool
            : fmt::format("{}.{}", keeping.owner, std::hash<std::string>()(key) % emulator_pools);
    if (take_over(pool, key, launch.ends) || (!keeping.is_last && start_keeper(pool, key, launch))) return;
  } else if (launch.needs_hardware) {
    release_kept_hardware();
  }
  child_.emplace(launch.command, launch.descriptors);
}

KeptProcess::~KeptProcess() {
  if (!keeper_) return;
  shutdown(keeper_.get(), SHUT_WR);
  while (!next_message(keeper_).empty()) {
  }
}

bool KeptProcess::take_over(const std::string& pool, const std::string& key,
                            const std::vector<Descriptor*>& ends) {
  std::vector<Descriptor> lent;
  keeper_ = find_keeper(pool, key, lent);
  if (lent.size() != ends.size()) keeper_ = Descriptor();
  if (!keeper_) return false;
  for (size_t index = 0; index < ends.size(); ++index) *ends[index] = std::move(lent[index]);
  return was_taken_over_ = true;
}

bool KeptProcess::start_keeper(const std::string& pool, const std::string& key, const Launch& launch) {
  Descriptor owner = watch_process(keeping_.owner);
  auto [ours, theirs] = local_socket_pair();
  // The number of an owner that has gone may be another process's by now.
  const pid_t keeper = owner && ours && parent_process() == keeping_.owner ? fork() : -1;
  if (keeper < 0) return false;
  if (keeper == 0) {
    // A Ctrl-C reaches it through the runner or the owner, so that the child is ended in good order.
    setpgid(0, 0);
    stop_handling_signals();
    try {
      Keeper(launch, std::move(theirs), std::move(owner)).serve(pool, key);
    } catch (const std::exception&) {
      _exit(EXIT_FAILURE);
    }
    _exit(EXIT_SUCCESS);
  }
  theirs = Descriptor();
  first_ready(ours.get());
  const std::string answer = next_message(ours);
  if (const int error = answer.empty() ? ECHILD : load<int>(answer); error != 0)
    throw std::system_error(error, std::generic_category());
  keeper_ = std::move(ours);
  return true;
}

void KeptProcess::give_back() {
  if (may_be_kept()) send_number(keeper_, 0);
}

int KeptProcess::wait() {
  if (child_) return child_->wait();
  while (!has_ended(Clock::now() + keeper_patience)) {
  }
  return *status_;
}

bool KeptProcess::has_ended(Instant deadline) {
  if (child_) return child_->has_ended(deadline);
  if (!status_ && first_ready(keeper_.get(), -1, std::max(deadline - Clock::now(), Duration())) >= 0) {
    const std::string status = next_message(keeper_);
    // A child dies with its keeper.
    status_ = status.empty() ? -SIGKILL : load<int>(status);
  }
  return status_.has_value();
}

void release_kept_hardware() {
  std::vector<Descriptor> none;
  find_keeper(hardware_pool, "no keeper has this key", none);
}

ProcessId parent_named(std::string_view start) {
  const ProcessId parent = parent_process();
  std::string name;
  std::ifstream(fmt::format("/proc/{}/comm", parent)) >> name;
  return name.starts_with(start) ? parent : 0;
}

}  // namespace manx
