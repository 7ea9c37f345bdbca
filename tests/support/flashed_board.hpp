// flashed_board.hpp: a simulated JTAG board for tests that are not about flashing.
#pragma once
#include "tests/support/emulated_board.hpp"

namespace tests {

// The Cortex-M3 holds `image` already. The ARM7TDMI runs from RAM, and so is loaded as ever.
inline JtagBoard flashed_board(const std::string& core, const std::string& image, const Words& habits = {}) {
  must_run({"arm-none-eabi-objcopy", "-O", "binary", image, "flash.bin"});
  return JtagBoard(core, habits);
}

}  // namespace tests
