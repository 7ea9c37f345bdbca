// main.cpp: a simulated board, for testing against the real OpenOCD with no hardware.
//
//   OpenOCD --remote_bitbang--> jtag_board --gdb protocol--> QEMU
//
// It models the JTAG port and the debug unit of a Cortex-M3 or an ARM7TDMI, and QEMU runs the code. The
// model follows what OpenOCD 0.12 sends and expects, and has not been compared with silicon. It has no
// SWD, data watchpoints or realistic timing, and sees only the breakpoint opcodes that OpenOCD wrote.
#include <csignal>
#include <memory>

#include "arm7_ice.hpp"
#include "cortex_m_dap.hpp"
#include "system/child_process.hpp"
#include "system/output_file.hpp"

static void serve(int fd, Chip& chip) {
  Tap tap(chip);
  bool tck = false, srst = false;
  for (std::string input; manx::read_available(fd, input); input.clear()) {
    std::string output;
    for (char c : input) {
      if (c >= '0' && c <= '7') {  // TCK, TMS and TDI as three bits.
        if (c & 4 && !tck) tap.rising_edge(c & 2, c & 1);
        tck = c & 4;
      } else if (c == 'R') {
        output += tap.tdo() ? '1' : '0';
      } else if (c >= 'r' && c <= 'u') {  // TRST and SRST as two bits.
        if ((c - 'r') & 2) tap.reset();
        if (srst && !((c - 'r') & 1)) chip.release_reset();
        srst = (c - 'r') & 1;
      }
    }
    if (!manx::write_all(fd, output)) return;
  }
}

int main(int argc, char** argv) try {
  const std::string core = argc >= 4 ? argv[1] : "";
  if (core != "cortex-m3" && core != "arm7tdmi") {
    std::cerr << "usage: jtag_board cortex-m3|arm7tdmi QEMU_GDB_SOCKET JTAG_SOCKET [HABIT...]\n";
    return 2;
  }
  std::signal(SIGPIPE, SIG_IGN);
  Qemu qemu(argv[2]);
  const Habits habits(argv + 4, argv + argc);
  std::unique_ptr<Chip> chip;
  if (core == "arm7tdmi") {
    chip = std::make_unique<Arm7Ice>(qemu, habits);
  } else {
    chip = std::make_unique<CortexMDap>(qemu, habits);
  }
  const manx::Descriptor listener = listen_at(argv[3]);
  for (;;) {
    const manx::Descriptor connection(checked(accept(listener.get(), nullptr, nullptr), "accept"));
    serve(connection.get(), *chip);
  }

} catch (const std::exception& error) {
  std::cerr << "jtag_board: " << error.what() << '\n';
  return 1;
}
