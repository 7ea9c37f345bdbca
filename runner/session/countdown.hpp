// countdown.hpp: a deadline that starts at the next tick.
//
// Reporting can block, as behind a pager. Starting at the tick keeps that time from counting against a test.
#pragma once
#include <optional>
#include <utility>

#include "support/duration.hpp"

namespace manx {

class Countdown {
 public:
  void start(Duration length) {
    length_ = length;
    due_.reset();
  }
  void stop() { *this = {}; }

  [[nodiscard]] bool is_running() const { return length_ || due_; }

  // Returns true once, when the time is up.
  bool tick(Instant now) {
    if (length_) due_ = now + *std::exchange(length_, std::nullopt);
    if (!due_ || now < *due_) return false;
    stop();
    return true;
  }

  [[nodiscard]] Duration left(Instant now) const { return length_.value_or(due_.value_or(now) - now); }

  // When tick() must next be called.
  [[nodiscard]] Instant due() const { return length_ ? Instant::min() : due_.value_or(Instant::max()); }

 private:
  std::optional<Duration> length_;
  std::optional<Instant> due_;
};

}  // namespace manx
