// boards.hpp: QEMU standing in for hardware, which the runner does not start itself.
//
// Each runs while its handle lives, and makes the scratch folder the working folder meanwhile.
#pragma once
#include <chrono>
#include <memory>

#include "process.hpp"

namespace bench {

constexpr const char* paced_port = "./port";

// A Cortex-M3 that runs `image`. Its UART leads to `paced_port`, and bytes take as long as at 115200 baud.
// Those from the board come `latency` late, as through a USB adapter.
std::shared_ptr<void> start_serial_board(const Path& image, std::chrono::milliseconds latency = {});

// A blank Cortex-M3 behind the simulated JTAG port that OpenOCD's tests use.
std::shared_ptr<void> start_jtag_board();

// What MANX_BOARD must be for it.
std::string jtag_board_folder();

}  // namespace bench
