// gdb_stub.hpp: the runner's end of a socket that speaks gdb's remote protocol.
//
// Under QEMU, one socket stops the core, reads it, resets it, and brings the firmware's semihosting calls
// here to be served or refused. The socket is local and lossless, so nothing is acknowledged or sent twice.
#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/bytes.hpp"
#include "system/descriptor.hpp"

namespace manx {

class GdbStub {
 public:
  explicit GdbStub(Descriptor socket = Descriptor()) : socket_(std::move(socket)) {}

  [[nodiscard]] int descriptor() const { return socket_.get(); }
  [[nodiscard]] bool is_open() const { return static_cast<bool>(socket_); }

  void send(std::string_view packet);
  void interrupt();
  // For a peer that waits for a plus sign after each packet.
  void acknowledge();
  // Asks such a peer to stop. Returns whether it agreed.
  bool stop_acknowledging();

  // Reads what has arrived, and closes if the peer has.
  void pump();
  [[nodiscard]] bool has_packet() const;
  std::optional<std::string> take_packet();
  // Whether a Ctrl-C has come, between packets.
  bool take_interrupt();

  // Each gives nothing if the peer has gone, or does not answer in time.
  std::optional<std::string> await_packet();
  std::optional<std::string> await_packet_that_starts(std::string_view start);  // any other stays unread
  std::optional<std::string> ask(std::string_view packet);
  std::optional<std::string> read_memory(Address address, size_t size);
  std::vector<uint32_t> read_registers(size_t count);  // the first so many
  uint32_t read_register(size_t number);               // 0 in place of nothing

  bool write_memory(Address address, std::string_view bytes);
  bool monitor(std::string_view command);

 private:
  Descriptor socket_;
  std::string unread_;
};

std::string to_hex(std::string_view bytes);
std::string from_hex(std::string_view digits);

// Whether a packet from gdb sets the target going, so that its answer comes only with the next stop.
bool resumes_target(std::string_view packet);
// Whether it does so for one instruction only.
bool steps_target(std::string_view packet);

}  // namespace manx
