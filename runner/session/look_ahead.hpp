// look_ahead.hpp: decides how long a test in an RTOS waits for the tasks that it leaves at work.
//
// After the usual wait, the target runs the kernel's clock fast. What goes wrong then may be the fault of
// that speed, so it is no verdict. The test runs again, and waits that long in real time.
#pragma once
#include <manx/wire.h>

#include <cstdint>
#include <utility>

namespace manx {

class LookAhead {
 public:
  [[nodiscard]] wire::LongerWait answer(bool has_failed) const {
    return {has_failed ? 0 : seconds_to_wait_, !has_failed && seconds_to_wait_ == 0};
  }

  // They count from 1.
  void on_second(uint32_t second) { second_ = second; }
  [[nodiscard]] bool is_running() const { return second_ != 0; }

  // The margin covers one jump of a kernel with 50 ticks a second.
  void on_trouble() { seconds_to_wait_ = std::exchange(second_, 0) + 2; }
  void on_restart() { second_ = 0; }

 private:
  uint32_t second_ = 0;
  uint32_t seconds_to_wait_ = 0;
};

}  // namespace manx
