#include <csignal>

#include "tests/support/small_image.hpp"

namespace {

std::string describe_signal(int number, int code, uint64_t address) {
  const manx::Halt halt{MANX_CAUSE_SIGNAL, static_cast<uint64_t>(number | (code & 0xff) << 8), address,
                        0x401000, 0x7ffe00000000};
  const std::string text = tests::processor_named("pc").describe_fault(halt, {});
  return text.substr(0, text.rfind(" ("));
}

}  // namespace

TEST(pc, tells_the_causes_of_one_signal_apart) {
  CHECK_EQ(describe_signal(SIGSEGV, SEGV_MAPERR, 4),
           "bad memory access at address 0x00000004 (a null pointer): SIGSEGV");
  CHECK_EQ(describe_signal(SIGSEGV, SEGV_MAPERR, 0x401000),
           "jump to nowhere, at address 0x00401000: SIGSEGV");
  CHECK_EQ(describe_signal(SIGSEGV, SEGV_MAPERR, 0x7ffdfffffff8),
           "stack overflow at address 0x7ffdfffffff8: SIGSEGV");
  CHECK_EQ(describe_signal(SIGSEGV, SI_TKILL, 0), "signal SIGSEGV");
  CHECK_EQ(describe_signal(SIGFPE, FPE_INTDIV, 0), "division by zero: SIGFPE");
}
