// vectors.cpp: the vector table of the shipped Cortex-M boards, with the CMSIS names.
#include <manx/arch.h>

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

#define MANX_WEAK_HANDLER(name) \
  MANX_KEEP __attribute__((weak, nothrow, alias("Default_Handler"))) void name();
MANX_EACH(MANX_WEAK_HANDLER, NMI_Handler, SVC_Handler, DebugMon_Handler, PendSV_Handler, SysTick_Handler)

// The board's file lists its interrupts, as MANX_EACH lists of up to 16. Without one they go by number.
#if __has_include("interrupts.hpp")
#include "interrupts.hpp"
#else
#define MANX_TEN_INTERRUPTS(f, stem)                                                                \
  MANX_EACH(f, stem##0_Handler, stem##1_Handler, stem##2_Handler, stem##3_Handler, stem##4_Handler, \
            stem##5_Handler, stem##6_Handler, stem##7_Handler, stem##8_Handler, stem##9_Handler)
#define MANX_INTERRUPTS(f)    \
  MANX_TEN_INTERRUPTS(f, IRQ) \
  MANX_TEN_INTERRUPTS(f, IRQ1) MANX_TEN_INTERRUPTS(f, IRQ2) MANX_EACH(f, IRQ30_Handler, IRQ31_Handler)
#endif
MANX_INTERRUPTS(MANX_WEAK_HANDLER)
}

namespace {

using Handler = void (*)();
#define MANX_VECTOR(name) name,
#define MANX_ONE_MORE(name) +1

__attribute__((used, section(".vectors"))) const struct {
  void* stack;
  Handler handlers[15];
  Handler interrupts[0 MANX_INTERRUPTS(MANX_ONE_MORE)];
} vectors = {manx_stack_top,
             {Reset_Handler, NMI_Handler, HardFault_Handler, MemManage_Handler, BusFault_Handler,
              UsageFault_Handler, nullptr, nullptr, nullptr, nullptr, SVC_Handler, DebugMon_Handler, nullptr,
              PendSV_Handler, SysTick_Handler},
             {MANX_INTERRUPTS(MANX_VECTOR)}};

}  // namespace
