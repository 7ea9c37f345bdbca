// serial_port.hpp: a serial port in raw mode, held exclusively, that may vanish and return.
//
// libserialport cannot open a pseudo-terminal, so it only lists the ports. One path through termios
// serves both kinds, and so the path that tests take is the one that hardware takes.
#pragma once
#include "board/board.hpp"

namespace manx {

// Any call may throw RigError.
class SerialPort {
 public:
  explicit SerialPort(const SerialSettings& settings) : settings_(settings) {}
  SerialPort(const SerialPort&) = delete;
  ~SerialPort() { close(); }

  [[nodiscard]] bool exists() const;
  [[nodiscard]] std::string advice_on_silence() const;

  void open();
  // Waits for a USB port, which leaves at a reset, and is at first closed to all but root.
  void open_when_back();
  void close();

  void discard();
  void send(std::string_view bytes);
  // Waits, at most until `deadline`, unless the port has vanished: that wait has a limit of its own.
  void receive(std::string& bytes, Instant deadline);

 private:
  [[nodiscard]] std::string find_path() const;
  void flush();

  const SerialSettings& settings_;
  Descriptor device_;
  std::string unsent_;
};

}  // namespace manx
