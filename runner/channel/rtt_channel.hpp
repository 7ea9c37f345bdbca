// rtt_channel.hpp: the rings of the rtt back end, read and written through a probe while the core runs.
//
// OpenOCD's own RTT would need a TCP port that any user could reach, and searches RAM for a block that may be
// an earlier firmware's. This takes the address from the image. It keeps no offset of its own, since the
// firmware may restart at any moment.
#pragma once
#include <cstdint>
#include <functional>

#include "channel/channel.hpp"
#include "support/bytes.hpp"

namespace manx {

// An access may fail, as while the chip resets itself.
struct ProbeMemory {
  std::function<std::optional<std::string>(Address, size_t)> read;  // from the address of a word
  std::function<bool(Address, std::string_view)> write;
};

class RttChannel : public Channel {
 public:
  static constexpr std::string_view symbol = "manx_rtt";

  // `address` is that of the symbol.
  RttChannel(Address address, ProbeMemory memory) : address_(address), memory_(std::move(memory)) {}

  void send(std::string_view bytes) override;
  void watch(Poller& poller) const override { poller.wake_by(next_poll_); }
  void receive(const Poller& poller, std::string& bytes) override;
  void drain(std::string& bytes) override { take_output(bytes); }
  // The core must be halted at its reset. RAM outlasts that, so the old block is made invalid.
  void discard() override;
  [[nodiscard]] bool has_unread_bytes() const override;

 private:
  struct Offsets {
    uint32_t write = 0;
    uint32_t read = 0;
    bool operator==(const Offsets&) const = default;
  };

  [[nodiscard]] std::optional<Offsets> offsets_of(size_t ring, uint32_t size) const;
  [[nodiscard]] std::optional<Offsets> up_offsets_if_open() const;
  // Each returns whether it moved any bytes.
  bool take_output(std::string& bytes);
  bool give_input();

  Address address_;
  ProbeMemory memory_;
  std::string input_;
  Instant last_activity_ = Clock::now();
  Instant next_poll_;
};

}  // namespace manx
