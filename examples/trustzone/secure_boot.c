// secure_boot.c: divides the MPS2 AN505, starts the non-secure image, and forwards the faults that it cannot
// get.
#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t*)(address))

enum { code_start = 0x00200000, ram_start = 0x28000000, bank_bytes = 2 << 20 };

static void set_non_secure_region(uint32_t number, uint32_t first, uint32_t bytes) {
  REGISTER(0xe000edd8) = number;  // the SAU
  REGISTER(0xe000eddc) = first;
  REGISTER(0xe000ede0) = (first + bytes - 32) | 1;
}

// A memory protection controller has a bit for each block of the memory behind it.
static void open_memory(uint32_t controller, uint32_t offset) {
  const uint32_t bytes_for_word = 32 * (32U << REGISTER(controller + 0x14));
  for (uint32_t at = offset; at < offset + bank_bytes; at += bytes_for_word) {
    REGISTER(controller + 0x18) = at / bytes_for_word;
    REGISTER(controller + 0x1c) = UINT32_MAX;
  }
}

void reset(void) {
  set_non_secure_region(0, code_start, bank_bytes);
  set_non_secure_region(1, ram_start, bank_bytes);
  set_non_secure_region(2, 0x40000000, 0x10000000);
  REGISTER(0xe000edd0) = 1;
  open_memory(0x58007000, code_start);
  open_memory(0x58008000, 0);
  REGISTER(0x50080084) = 1 << 5;      // APBNSPPCEXP1: the first UART
  REGISTER(0xe000e380) = UINT32_MAX;  // NVIC_ITNS0: the first 32 interrupts
  REGISTER(0xe000ed24) = 0xa << 16;   // SHCSR: SecureFault and BusFault
  REGISTER(0xe002ed08) = code_start;  // VTOR_NS
  __asm__ volatile("dsb\nisb\nmsr msp_ns, %0\nbxns %1" ::"r"(REGISTER(code_start)),
                   "r"(REGISTER(code_start + 4) & ~1U));
}

// Vector 8 of the non-secure table is manx_secure_fault_entry. It takes SFSR in r0, SFAR in r1 and EXC_RETURN
// in lr. This tells the non-secure side more than a product should, so keep it to builds for testing.
__attribute__((naked)) static void forward_fault(void) {
  __asm__ volatile(
      "ldr r2, =0xe000ed00\n"
      "ldr r0, =0x05fa2000\n"  // AIRCR.BFHFNMINS, so that the non-secure side can read a BusFault's status
      "str r0, [r2, #0x0c]\n"
      "ldrd r0, r1, [r2, #0xe4]\n"
      "mrs r2, control_ns\n"  // bit 2 of EXC_RETURN must tell which non-secure stack has the frame
      "lsrs r2, r2, #1\n"
      "bfi lr, r2, #2, #1\n"
      "ldr r2, =0xe002ed08\n"
      "ldr r2, [r2]\n"
      "ldr r2, [r2, #32]\n"
      "bic r2, r2, #1\n"
      "bxns r2\n"
      ".ltorg");
}

__attribute__((used, section(".vectors"))) static const struct {
  uint32_t stack_top;
  void (*handlers[7])(void);
} vectors = {
    0x30008000,
    {reset, forward_fault, forward_fault, forward_fault, forward_fault, forward_fault, forward_fault}};
