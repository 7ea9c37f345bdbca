// emulated_board.hpp: boards that the runner does not start itself, as it does not start hardware.
//
// Each works in the current folder, which should be a Scratch.
#pragma once
#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>

#include "system/child_process.hpp"
#include "tests/support/builds.hpp"

namespace tests {

// A board's UART at one end, and a pseudo-terminal at the other, which a link named `port` leads to.
class SerialCable {
 public:
  // Changes bytes on their way. It is called on the cable's own thread.
  using Noise = std::function<void(std::string& bytes, bool from_board)>;

  static constexpr const char* port = "./port";

  explicit SerialCable(Noise noise = nullptr);

  // For QEMU's standard input and output.
  [[nodiscard]] int board_end() const { return uart_.theirs.get(); }

  // As a USB port: the terminal and its name go, and a new one comes.
  void unplug();
  void plug_in();

  // From now on, bytes take as long as they do on a wire.
  void slow_down_to(unsigned baud) { baud_ = baud; }

  // The rate that the port was last set to, as a termios constant.
  [[nodiscard]] unsigned speed() const;

 private:
  void carry(int from, int to, bool from_board);

  Noise noise_;
  std::atomic<unsigned> baud_ = 0;
  struct Wire {
    std::string bytes;
    std::chrono::steady_clock::time_point free_at;
  } wires_[2];
  manx::Pipe uart_ = manx::Pipe::both_ways();
  std::mutex mutex_;
  manx::Descriptor master_;
  manx::Descriptor slave_;  // kept open, so that the master never sees a hang-up
  std::jthread thread_;
};

// QEMU, with its first UART on a cable.
class EmulatedBoard {
 public:
  explicit EmulatedBoard(const Words& qemu_arguments, SerialCable::Noise noise = nullptr);

  SerialCable cable;

 private:
  manx::ChildProcess qemu_;
};

// A blank chip behind a simulated JTAG port, for the real OpenOCD. `core` is "cortex-m3" or "arm7tdmi".
// An image that is built with jtag_build(core) finds it with no option. jtag_board/habits.hpp lists the
// habits.
class JtagBoard : public EmulatedBoard {
 public:
  explicit JtagBoard(const std::string& core, const Words& habits = {});

 private:
  std::optional<Command> port_;
};

Build jtag_build(const std::string& core, const std::string& flags = "-O0");

// The words that choose the Cortex-M3 board, with more `arguments` for OpenOCD and more `keys` for its
// section.
Words jtag_board_with(const std::string& arguments, const std::string& keys = "");

// An image of tests/fixtures/firmware.
std::string firmware(const std::string& name, const Build& build);

// The LED example and the words that run its list, in which `led_passes` tests pass.
Words led_suite(const Build& build, const std::string& back_end = "uart");
constexpr size_t led_passes = 12;

}  // namespace tests
