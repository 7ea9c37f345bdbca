#include "control/openocd.hpp"
#include "tests/support/command.hpp"

using namespace manx;
using namespace tests;

// Without a probe, the real OpenOCD cannot be made to log the first two.
TEST_WITH(openocd_errors, tell_mishaps_apart, (const char*, log), (const char*, message)) {
  CHECK(has(explain_openocd_failure("reset the chip", log, {}).what(), message));
}
CASE(openocd_errors, tell_mishaps_apart,
     "Error: libusb_open() failed with LIBUSB_ERROR_ACCESS\nError: open failed",
     "you have no permission to use the debug probe");
CASE(openocd_errors, tell_mishaps_apart, "Error: claim interface failed", "the debug probe is busy");
CASE(openocd_errors, tell_mishaps_apart, "Error: open failed", "no debug probe was found");
CASE(openocd_errors, tell_mishaps_apart, "Error: Can't find interface/x.cfg",
     "did not accept the board's configuration");
CASE(openocd_errors, tell_mishaps_apart, "Info : clock speed\nError: \x1b[2J",
     "OpenOCD could not reset the chip | Error: \\x1b[2J next:");
