// child_process.hpp: a process that cannot outlive the runner, even if the runner is killed outright.
//
// That takes a call between fork and exec, for which neither posix_spawn nor libuv has a place.
#pragma once
#include <sys/types.h>

#include <cstdint>
#include <string>
#include <vector>

#include "support/duration.hpp"
#include "system/descriptor.hpp"

namespace manx {

// Both ends close on exec. `ours` does not block.
struct Pipe {
  Descriptor ours;
  Descriptor theirs;

  static Pipe to_child();
  static Pipe from_child();
  static Pipe both_ways();
};

class ChildProcess {
 public:
  // A child in the runner's own group can use the terminal. With `own_with_lifeline`, the last descriptor is
  // a pipe that nothing writes to. The kernel kills the whole group when the other end closes, even if the
  // runner was killed outright.
  enum class Group : uint8_t { own, own_with_lifeline, shared };

  // `descriptors` become the child's 0, 1, 2 and so on. `variables` are NAME=VALUE, added to the
  // environment. In a group of its own, the child is out of reach of the terminal's Ctrl-C. It dies
  // with the calling thread. Throws std::system_error.
  ChildProcess(const std::vector<std::string>& command, const std::vector<int>& descriptors,
               const std::vector<std::string>& variables = {}, Group group = Group::own,
               const std::string& folder = "");
  ChildProcess(const ChildProcess&) = delete;
  ~ChildProcess() { stop(); }

  [[nodiscard]] pid_t id() const { return id_; }

  // Waits for the child to end. Returns its exit status, or the negated signal that killed it.
  int wait() const;

  // Returns whether it has ended by then. An interruption does not cut the wait short.
  [[nodiscard]] bool has_ended(Instant deadline = Instant::min()) const;

  // Sends SIGTERM, and gives the child a moment to act on it.
  void ask_to_end() const;

  // Kills its whole group, and returns as wait() does.
  int stop();

 private:
  pid_t id_ = -1;
  Group group_;
  int status_ = 0;
};

}  // namespace manx
