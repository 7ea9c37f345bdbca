// serial_channel.hpp: a board's UART, through a serial port.
#pragma once
#include <fmt/format.h>

#include <chrono>

#include "channel/channel.hpp"
#include "system/serial_port.hpp"

namespace manx {

class SerialChannel : public Channel {
 public:
  explicit SerialChannel(const SerialSettings& settings) : settings_(settings), port_(settings) {}

  void open() override { port_.open(); }
  [[nodiscard]] bool exists() const override { return port_.exists(); }
  void close() override { port_.close(); }
  void reopen() override { port_.open_when_back(); }

  void send(std::string_view bytes) override { port_.send(bytes); }

  void watch(Poller& poller) const override {
    poller.watch(port_.descriptor());
    if (port_.has_unsent_bytes()) poller.wake_by(Clock::now() + std::chrono::milliseconds(5));
  }

  void receive(const Poller& poller, std::string& bytes) override {
    port_.send("");
    if (poller.is_ready(port_.descriptor())) port_.read(bytes);
  }

  // An adapter holds bytes back for some milliseconds.
  void drain(std::string& bytes) override {
    if (wait_readable({port_.descriptor()}, Clock::now() + std::chrono::milliseconds(50))) port_.read(bytes);
  }

  void discard() override { port_.discard(); }

  [[nodiscard]] std::optional<Port> port() const override {
    return Port{settings_.baud, fmt::format("check that the board is powered and flashed, that {} is its "
                                            "port, and that its UART runs at {} baud",
                                            settings_.port, settings_.baud)};
  }

 private:
  const SerialSettings& settings_;
  SerialPort port_;
};

}  // namespace manx
