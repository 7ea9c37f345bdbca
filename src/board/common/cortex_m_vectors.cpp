// cortex_m_vectors.cpp: the vector table of the shipped Cortex-M boards, with the CMSIS names.
#include <manx/arch.h>

#include "start.hpp"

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

// The board's file lists its 32 interrupts, as two MANX_EACH lists.
#include "interrupts.hpp"
MANX_INTERRUPTS(MANX_WEAK_HANDLER)
}

namespace {

using Handler = void (*)();
#define MANX_VECTOR(name) name,

__attribute__((used, section(".vectors"))) const struct {
  void* stack;
  Handler handlers[15];
  Handler interrupts[32];
} vectors = {manx_stack_top,
             {Reset_Handler, NMI_Handler, HardFault_Handler, MemManage_Handler, BusFault_Handler,
              UsageFault_Handler, nullptr, nullptr, nullptr, nullptr, SVC_Handler, DebugMon_Handler, nullptr,
              PendSV_Handler, SysTick_Handler},
             {MANX_INTERRUPTS(MANX_VECTOR)}};

}  // namespace
