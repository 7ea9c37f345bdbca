#include "tests/support/emulated_board.hpp"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>

#include <algorithm>

#include "system/output_file.hpp"

namespace tests {
namespace fs = std::filesystem;

SerialCable::SerialCable(Noise noise) : noise_(std::move(noise)) {
  plug_in();
  thread_ = std::jthread([this](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      std::unique_lock lock(mutex_);
      carry(uart_.ours.get(), master_.get(), true);
      carry(master_.get(), uart_.ours.get(), false);
      pollfd ends[] = {{uart_.ours.get(), POLLIN, 0}, {master_.get(), POLLIN, 0}};
      lock.unlock();
      poll(ends, 2, baud_ != 0 ? 2 : 10);
    }
  });
}

void SerialCable::carry(int from, int to, bool from_board) {
  std::string bytes;
  manx::read_available(from, bytes);
  if (noise_ && !bytes.empty()) noise_(bytes, from_board);
  Wire& wire = wires_[from_board ? 1 : 0];
  const auto now = std::chrono::steady_clock::now();
  if (wire.bytes.empty()) wire.free_at = std::max(wire.free_at, now);
  wire.bytes += bytes;
  const unsigned baud = baud_;
  size_t count = baud == 0 ? wire.bytes.size() : 0;
  for (; count < wire.bytes.size() && wire.free_at <= now; ++count)
    wire.free_at += std::chrono::microseconds(10'000'000 / baud);
  manx::write_all(to, wire.bytes.substr(0, count));
  wire.bytes.erase(0, count);
}

void SerialCable::unplug() {
  const std::lock_guard lock(mutex_);
  fs::remove(port);
  master_ = manx::Descriptor();
  slave_ = manx::Descriptor();
}

void SerialCable::plug_in() {
  const std::lock_guard lock(mutex_);
  master_ = manx::Descriptor(posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC));
  REQUIRE_EQ(unlockpt(master_.get()), 0);
  const std::string name = ptsname(master_.get());
  slave_ = manx::Descriptor(open(name.c_str(), O_RDWR | O_NOCTTY | O_CLOEXEC));
  fs::create_symlink(name, port);
}

unsigned SerialCable::speed() const {
  termios modes{};
  tcgetattr(slave_.get(), &modes);
  return cfgetospeed(&modes);
}

EmulatedBoard::EmulatedBoard(const Words& qemu_arguments, SerialCable::Noise noise)
    : cable(std::move(noise)),
      qemu_(Words{"qemu-system-arm", "-nodefaults", "-display", "none", "-serial", "stdio"} + qemu_arguments,
            {cable.board_end(), cable.board_end()}) {}

static Words machine_for(const std::string& core) {
  const Words waiting{"-S", "-gdb", "unix:gdb.sock,server=on,wait=off"};
  if (core == "cortex-m3") return waiting + Words{"-M", "lm3s6965evb"};
  return waiting + Words{"-M",        "versatilepb",  "-cpu",    "ti925t",
                         "-audiodev", "none,id=mute", "-global", "pl041.audiodev=mute"};
}

JtagBoard::JtagBoard(const std::string& core, const Words& habits) : EmulatedBoard(machine_for(core)) {
  port_.emplace(Words{JTAG_BOARD, core, "gdb.sock", "jtag.sock"} + habits);
  wait_until([] { return fs::exists("jtag.sock"); });
}

Build jtag_build(const std::string& core, const std::string& flags) {
  return {source_folder() / "tests/jtag_board" / core, flags};
}

Words jtag_board_with(const std::string& arguments, const std::string& keys) {
  std::string text = file_text(source_folder() / "tests/jtag_board/cortex-m3/board.toml");
  return {"--board", write_file("board.toml", text.insert(text.rfind(']'), arguments) + keys)};
}

std::string firmware(const std::string& name, const Build& build) {
  return build_image("tests/fixtures/firmware", name, build);
}

Words led_suite(const Build& build, const std::string& back_end) {
  const std::string target = back_end == "uart" ? "led_tests" : "led_tests_" + back_end;
  return {build_image("examples/led", target, build), "--list",
          source_folder() / "examples/led/test/led.tests"};
}

}  // namespace tests
