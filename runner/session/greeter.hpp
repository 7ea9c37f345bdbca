// greeter.hpp: numbers the greetings that ask a target for its state, so that a stale reply is known.
#pragma once
#include <cstdint>
#include <string>

#include "wire/frame_decoder.hpp"
#include "wire/messages.hpp"

namespace manx {

class Greeter {
 public:
  // The base outlasts restarts, so that late replies are never taken for output.
  Greeter(uint32_t random, size_t word_bytes) : base_(random << 8 | 0x80000000), word_bytes_(word_bytes) {}

  [[nodiscard]] uint32_t token_base() const { return base_; }

  // A target that was not reset may be in the middle of a command.
  void on_connecting(bool was_reset) {
    always_pads_ = !was_reset;
    forget_earlier();
  }

  void forget_earlier() { first_fresh_ = next_; }
  [[nodiscard]] bool has_greeted() const { return next_ != first_fresh_; }

  std::string greet() {
    std::string bytes = has_greeted() || always_pads_ ? command_padding(word_bytes_) : "";
    bytes += encode({MANX_COMMAND_GREET, base_ + next_++}, word_bytes_);
    if (age_of(next_) > max_fresh) ++first_fresh_;
    return bytes;
  }

  [[nodiscard]] bool is_fresh(const Frame& reply) const { return age_of(reply.sequence) < age_of(next_); }

 private:
  static constexpr uint8_t max_fresh = 100;

  [[nodiscard]] uint8_t age_of(uint8_t number) const { return static_cast<uint8_t>(number - first_fresh_); }

  uint32_t base_;
  size_t word_bytes_;
  uint8_t next_ = 0;
  uint8_t first_fresh_ = 0;
  bool always_pads_ = false;
};

}  // namespace manx
