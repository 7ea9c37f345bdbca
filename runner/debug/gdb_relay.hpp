// gdb_relay.hpp: passes packets between one gdb at a time and a target.
#pragma once
#include <cstdint>

#include "control/gdb_stub.hpp"
#include "target/target.hpp"

namespace manx {

class GdbRelay {
 public:
  // Takes the next gdb that connects. Port 0 picks a free one. Throws RigError.
  explicit GdbRelay(uint16_t port);

  [[nodiscard]] uint16_t port() const { return port_; }
  [[nodiscard]] bool has_left() const { return !listener_ && !gdb_.is_open(); }

  void watch(Poller& poller) const;
  void pass_packets(GdbServer& target);

  // Tells a gdb that waits for a stop that the program has exited, and hangs up.
  void finish(int status);

 private:
  void take_from_gdb(const std::string& packet, GdbServer& target);

  Descriptor listener_;
  uint16_t port_;
  GdbStub gdb_;
  bool acknowledges_ = true;
  bool awaits_stop_ = false;
  bool wants_stop_ = false;
};

}  // namespace manx
