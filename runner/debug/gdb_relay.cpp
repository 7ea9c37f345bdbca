#include "debug/gdb_relay.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include "system/interruption.hpp"
#include "system/loopback.hpp"

namespace manx {

GdbRelay::GdbRelay(uint16_t port) : listener_(listen_on_loopback(port)), port_(port_of(listener_)) {}

void GdbRelay::watch(Poller& poller) const {
  poller.watch(listener_.get());
  poller.watch(gdb_.descriptor());
}

void GdbRelay::take_from_gdb(const std::string& packet, GdbServer& target) {
  if (acknowledges_) gdb_.acknowledge();
  if (packet == "QStartNoAckMode") {
    acknowledges_ = false;
    gdb_.send("OK");
  } else if (packet.starts_with('D') || packet.starts_with("vKill") || packet == "k") {
    // The control stops the target in its own way.
    gdb_.send("OK");
  } else {
    awaits_stop_ = resumes_target(packet);
    target.send_packet(packet);
  }
}

void GdbRelay::pass_packets(GdbServer& target) {
  if (Descriptor connection = listener_ ? accept_from(listener_) : Descriptor()) {
    gdb_ = GdbStub(std::move(connection));
    listener_ = Descriptor();
  }
  if (!gdb_.is_open()) return;
  gdb_.pump();
  while (const std::optional<std::string> packet = target.take_packet()) {
    awaits_stop_ = awaits_stop_ && packet->starts_with('O');
    gdb_.send(*packet);
  }
  // The protocol keeps a Ctrl-C that comes while the target is stopped for its next run.
  wants_stop_ |= gdb_.take_interrupt();
  while (const std::optional<std::string> packet = gdb_.take_packet()) take_from_gdb(*packet, target);
  if (awaits_stop_ && std::exchange(wants_stop_, false)) target.interrupt();
}

void GdbRelay::finish(int status) {
  if (awaits_stop_ && gdb_.is_open()) {
    gdb_.send(fmt::format("W{:02x}", status));
    // Closing first would reset the connection, and gdb could lose the packet.
    for (const Instant limit = Clock::now() + std::chrono::seconds(2);
         gdb_.is_open() && wait_readable({gdb_.descriptor()}, limit);) {
      gdb_.pump();
      if (!gdb_.take_packet()) continue;
      if (acknowledges_) gdb_.acknowledge();
      gdb_.send("");
    }
  }
  gdb_ = GdbStub();
  listener_ = Descriptor();
}

}  // namespace manx
