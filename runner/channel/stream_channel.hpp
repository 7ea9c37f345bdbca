// stream_channel.hpp: a socket or pseudo-terminal that somebody else opens, and that the other end may close.
#pragma once
#include <chrono>
#include <utility>

#include "channel/channel.hpp"
#include "system/descriptor.hpp"
#include "system/serial_port.hpp"

namespace manx {

class StreamChannel : public Channel {
 public:
  explicit StreamChannel(std::string advice_on_silence) : advice_(std::move(advice_on_silence)) {}

  // `stream` must not block.
  void attach(Descriptor stream) {
    stream_ = std::move(stream);
    unsent_.clear();
  }

  [[nodiscard]] bool is_open() const { return static_cast<bool>(stream_); }
  void close() override { attach(Descriptor()); }

  void send(std::string_view bytes) override { write_or_keep(stream_.get(), bytes, unsent_); }

  void watch(Poller& poller) const override {
    poller.watch(stream_.get());
    if (!unsent_.empty()) poller.wake_by(Clock::now() + std::chrono::milliseconds(5));
  }

  void receive(const Poller& poller, std::string& bytes) override {
    send("");
    if (poller.is_ready(stream_.get()) && !read_available(stream_.get(), bytes)) close();
  }

  // The other end may hold bytes back for some milliseconds.
  void drain(std::string& bytes) override {
    if (stream_ && wait_readable({stream_.get()}, Clock::now() + std::chrono::milliseconds(50)))
      read_available(stream_.get(), bytes);
  }

  void discard() override { take_stale_bytes(); }

  [[nodiscard]] std::optional<Port> port() const override { return Port{0, advice_}; }

 protected:
  // A pseudo-terminal gives a few kilobytes at a time, and the firmware may never stop writing.
  std::string take_stale_bytes() {
    constexpr size_t max_bytes = 1 << 20;
    unsent_.clear();
    std::string stale;
    while (stale.size() < max_bytes && wait_readable({stream_.get()}, Instant::min()) &&
           read_available(stream_.get(), stale)) {
    }
    return stale;
  }

 private:
  std::string advice_;
  Descriptor stream_;
  std::string unsent_;
};

}  // namespace manx
