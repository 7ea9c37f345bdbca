// port_link.hpp: what a session must allow for when its link is a real UART.
//
// Bytes take time. A receiver that nobody reads overruns, and some then stay deaf. A reset destroys what is
// still in the transmitter, which may be the end of one test and so hide that the next one is guilty.
#pragma once
#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "session/timing.hpp"
#include "verdict/attempt.hpp"

namespace manx {

class PortLink {
 public:
  // No `baud` if the link is no port, and 0 if its rate is unknown.
  explicit PortLink(std::optional<unsigned> baud) : baud_(baud) {}

  [[nodiscard]] bool exists() const { return baud_.has_value(); }

  [[nodiscard]] Duration time_of(size_t bytes) const {
    constexpr int bits_in_byte = 10;
    const unsigned baud = baud_.value_or(0);
    return baud == 0 ? Duration() : Duration(std::chrono::seconds(bits_in_byte * bytes)) / baud;
  }
  // Of a padded greeting and the longest reply.
  [[nodiscard]] Duration round_trip() const { return time_of(128); }

  // The time that Manx's frames take is not the test's. There is a bound, or a loop of checks would never
  // end.
  void on_call_begun() { frame_bytes_ = credited_bytes_ = 0; }
  void on_bytes(size_t count) { frame_bytes_ += static_cast<int64_t>(count); }
  void on_output(size_t count) { frame_bytes_ -= static_cast<int64_t>(count); }
  size_t take_new_frame_bytes() {
    constexpr int64_t max_credited_bytes = 8192;
    const int64_t total = std::clamp(frame_bytes_, credited_bytes_, max_credited_bytes);
    return exists() ? static_cast<size_t>(total - std::exchange(credited_bytes_, total)) : 0;
  }

  // How long to stay silent for a target that is starting. A port that comes back after a reset loses the
  // hello.
  Duration await_hello(Duration boot_limit) {
    hello_ = Hello::awaited;
    return exists() && !loses_hello_ ? boot_limit / 4 : timing::between_greetings + round_trip();
  }
  void on_hello() { hello_ = Hello::heard; }
  void on_timed_greeting() { loses_hello_ |= hello_ == Hello::awaited; }
  void expect_no_hello() { hello_ = Hello::not_due; }
  [[nodiscard]] bool has_heard_hello() const { return exists() && hello_ == Hello::heard; }

  // A reset that may have been a later test's. It fails the run, unless a test is then found to reset.
  std::optional<Attempt> unclaimed_reset;

 private:
  enum class Hello : uint8_t { not_due, awaited, heard };

  std::optional<unsigned> baud_;
  int64_t frame_bytes_ = 0;
  int64_t credited_bytes_ = 0;
  Hello hello_ = Hello::not_due;
  bool loses_hello_ = false;
};

}  // namespace manx
