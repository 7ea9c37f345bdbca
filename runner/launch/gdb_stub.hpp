// gdb_stub.hpp: the runner's end of QEMU's gdb socket.
//
// One socket stops the core, reads it, resets it, and brings the firmware's semihosting calls here to be
// served or refused. The socket is local and lossless, so nothing is acknowledged or sent twice.
#pragma once
#include <optional>
#include <string>

#include "support/bytes.hpp"
#include "support/descriptor.hpp"

namespace manx {

class GdbStub {
 public:
  explicit GdbStub(Descriptor socket = Descriptor()) : socket_(std::move(socket)) {}

  [[nodiscard]] int descriptor() const { return socket_.get(); }
  [[nodiscard]] bool is_open() const { return static_cast<bool>(socket_); }

  void send(std::string_view packet);
  void interrupt();

  // Reads what has arrived, and closes if QEMU has.
  void pump();
  [[nodiscard]] bool has_packet() const;
  std::optional<std::string> take_packet();

  // Each gives nothing if QEMU has gone, or does not answer in time.
  std::optional<std::string> await_packet();
  std::optional<std::string> ask(std::string_view packet);
  std::optional<std::string> read_memory(Address address, size_t size);
  bool write_memory(Address address, std::string_view bytes);
  bool monitor(std::string_view command);

 private:
  Descriptor socket_;
  std::string unread_;
};

std::string to_hex(std::string_view bytes);
std::string from_hex(std::string_view digits);

}  // namespace manx
