// serial_port.hpp: a serial port in raw mode, held exclusively, that may vanish and return.
//
// libserialport cannot open a pseudo-terminal, so it only lists the ports. One path through termios
// serves both kinds, and so the path that tests take is the one that hardware takes.
#pragma once
#include <string>
#include <string_view>

#include "support/duration.hpp"
#include "system/descriptor.hpp"

namespace manx {

struct SerialSettings {
  static constexpr unsigned min_baud = 300;
  static constexpr unsigned max_baud = 12'000'000;

  std::string port;  // a path, a glob that one path must match, or tcp://HOST:PORT
  unsigned baud = 115200;
  bool dtr = true;
  bool rts = true;
};

// In raw mode. Empty if it cannot be opened.
Descriptor open_pseudo_terminal(const std::string& path);

// Writes what `descriptor` takes without blocking, and keeps the rest, up to a bound, for the next call.
void write_or_keep(int descriptor, std::string_view bytes, std::string& unsent);

// Any call may throw RigError.
class SerialPort {
 public:
  explicit SerialPort(const SerialSettings& settings) : settings_(settings) {}
  SerialPort(const SerialPort&) = delete;
  ~SerialPort() { close(); }

  [[nodiscard]] bool exists() const;

  void open();
  // Waits for a USB port, which leaves at a reset, and is at first closed to all but root.
  void open_when_back();
  void close();

  void discard();
  void send(std::string_view bytes);
  [[nodiscard]] int descriptor() const { return device_.get(); }
  // A driver may take less than it was given, so send() must be called again, with no bytes.
  [[nodiscard]] bool has_unsent_bytes() const { return !unsent_.empty(); }
  // Only once the descriptor is ready. It waits if the port has vanished.
  void read(std::string& bytes);

 private:
  [[nodiscard]] std::string find_path() const;

  const SerialSettings& settings_;
  Descriptor device_;
  std::string unsent_;
};

}  // namespace manx
