// interruption.hpp: Ctrl-C and SIGTERM end a run in good order, whichever thread is waiting.
#pragma once
#include <algorithm>
#include <initializer_list>
#include <vector>

#include "support/duration.hpp"

namespace manx {

// Also makes a closed pipe or a file-size limit an ordinary write error, and adopts orphaned children.
void handle_signals();
// For a fork that lives on by itself.
void stop_handling_signals();

bool was_interrupted();

// Leaves Ctrl-C to a debugger.
void ignore_control_c();

// Ends the run as a signal would.
void interrupt_self();

// Waits until one of several descriptors can be read or has closed, or the run is interrupted.
class Poller {
 public:
  explicit Poller(Instant deadline) : deadline_(deadline) { descriptors_.reserve(8); }

  // A negative descriptor is passed over.
  void watch(int descriptor) { descriptors_.push_back(descriptor); }
  void wake_by(Instant time) { deadline_ = std::min(deadline_, time); }

  // Returns false if no descriptor became ready.
  bool wait();
  [[nodiscard]] bool is_ready(int descriptor) const {
    return std::ranges::count(descriptors_, descriptor) != 0;
  }

 private:
  Instant deadline_;
  std::vector<int> descriptors_;  // after the wait, those that are ready
};

bool wait_readable(std::initializer_list<int> descriptors, Instant deadline);

}  // namespace manx
