// vectors.cpp: the vector table of the shipped Cortex-M boards, with the CMSIS names.
#include <manx/arch.h>
#include <manx/port.h>

#include "../../../board/common/start.hpp"

extern "C" {

extern uint8_t manx_stack_top[];

// An exception that nobody handles is a fault.
MANX_KEEP __attribute__((naked)) void Default_Handler() {
  __asm__ volatile("ldr r0, 1f\nbx r0\n.balign 4\n1: .word manx_fault_entry");
}

MANX_KEEP __attribute__((weak)) void Reset_Handler() { manx_board_start(); }

void HardFault_Handler();
void MemManage_Handler();
void BusFault_Handler();
void UsageFault_Handler();
void SecureFault_Handler();

#define MANX_WEAK_HANDLER(name) \
  MANX_KEEP __attribute__((weak, nothrow, alias("Default_Handler"))) void name();
MANX_EACH(MANX_WEAK_HANDLER, NMI_Handler, SVC_Handler, DebugMon_Handler, PendSV_Handler, SysTick_Handler)

#define MANX_TEN(f, stem)                                                                           \
  MANX_EACH(f, stem##0_Handler, stem##1_Handler, stem##2_Handler, stem##3_Handler, stem##4_Handler, \
            stem##5_Handler, stem##6_Handler, stem##7_Handler, stem##8_Handler, stem##9_Handler)
// clang-format off
#define MANX_30_INTERRUPTS(f) MANX_TEN(f, IRQ) MANX_TEN(f, IRQ1) MANX_TEN(f, IRQ2)
#define MANX_130_INTERRUPTS(f)                                                                    \
  MANX_30_INTERRUPTS(f) MANX_TEN(f, IRQ3) MANX_TEN(f, IRQ4) MANX_TEN(f, IRQ5) MANX_TEN(f, IRQ6)   \
  MANX_TEN(f, IRQ7) MANX_TEN(f, IRQ8) MANX_TEN(f, IRQ9) MANX_TEN(f, IRQ10) MANX_TEN(f, IRQ11)     \
  MANX_TEN(f, IRQ12)
// clang-format on

// The board's file lists its interrupts, as MANX_EACH lists of up to 16. Without one they go by number.
#if __has_include("interrupts.hpp")
#include "interrupts.hpp"
#else
#define MANX_INTERRUPTS(f) MANX_30_INTERRUPTS(f) MANX_EACH(f, IRQ30_Handler, IRQ31_Handler)
#endif
MANX_INTERRUPTS(MANX_WEAK_HANDLER)

#define MANX_VECTOR(name) name,
#define MANX_ONE_MORE(name) +1  // NOLINT(bugprone-macro-parentheses)

struct ManxVectors {
  using Handler = void (*)();

  void* stack;
  Handler reset_and_faults[7];
  void (*forwarded_fault)(uint32_t status, uint32_t address);  // the architecture does not use this vector
  Handler system_handlers[7];
  Handler interrupts[0 MANX_INTERRUPTS(MANX_ONE_MORE)];
};

#if __ARM_ARCH >= 8
#define MANX_ON_ARMV8(handler) handler
#else
#define MANX_ON_ARMV8(handler) nullptr
#endif

// clang-format off
#define MANX_VECTORS                                                                                     \
  {manx_stack_top,                                                                                       \
   {Reset_Handler, NMI_Handler, HardFault_Handler, MemManage_Handler, BusFault_Handler,                  \
    UsageFault_Handler, MANX_ON_ARMV8(SecureFault_Handler)},                                             \
   MANX_ON_ARMV8(manx_secure_fault_entry),                                                               \
   {nullptr, nullptr, SVC_Handler, DebugMon_Handler, nullptr, PendSV_Handler, SysTick_Handler},          \
   {MANX_INTERRUPTS(MANX_VECTOR)}}
// clang-format on

#ifdef MANX_GUARDS
// guards.ld puts this at the start. It is the whole table, since a core may have no VTOR and a vendor's code
// may set VTOR back, unless the board knows better.
#ifdef MANX_SHORT_BOOT_TABLE
__attribute__((used, section(".boot_vectors"))) static const struct {
  void* stack;
  ManxVectors::Handler handlers[3];
} boot_vectors = {manx_stack_top, {Reset_Handler, NMI_Handler, HardFault_Handler}};
#else
__attribute__((used, section(".boot_vectors"))) static const ManxVectors boot_vectors = MANX_VECTORS;
#endif
// This puts it past the null guard, and is as much as VTOR asks.
#define MANX_TABLE_ALIGNMENT (sizeof(ManxVectors) > 1024 ? 2048 : 1024)
#else
#define MANX_TABLE_ALIGNMENT 4
#endif

extern const ManxVectors manx_vectors;
__attribute__((used, section(".vectors"), aligned(MANX_TABLE_ALIGNMENT))) const ManxVectors manx_vectors =
    MANX_VECTORS;
}
