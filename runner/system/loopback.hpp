// loopback.hpp: TCP sockets that only this computer can reach. None blocks, and each closes on exec.
#pragma once
#include <cstdint>
#include <string_view>

#include "system/descriptor.hpp"

namespace manx {

// Port 0 picks a free one. Each throws RigError.
Descriptor listen_on_loopback(uint16_t port);
Descriptor connect_to_loopback(uint16_t port);

// Empty if nobody is waiting.
Descriptor accept_from(const Descriptor& listener);

uint16_t port_of(const Descriptor& listener);

// A free port for another program to listen on. While this lives, no other run of Manx chooses it.
class ReservedPort {
 public:
  ReservedPort();  // throws RigError
  [[nodiscard]] uint16_t number() const { return number_; }

 private:
  Descriptor claim_;
  uint16_t number_ = 0;
};

// The port in a server's whole line "Listening on port N" + `rest`, or 0.
uint16_t announced_port(std::string_view messages, std::string_view rest);

}  // namespace manx
