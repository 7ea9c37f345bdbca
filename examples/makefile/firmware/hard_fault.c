/* hard_fault.c: the firmware keeps its own handler, and hands over to Manx at the end. Without this file,
   Manx's handler takes its place. */
#include <manx/port.h>

#define WARNING_LED (*(volatile uint32_t*)0x40028000)

void HardFault_Handler(void) {
  WARNING_LED = 1;
  manx_fault_entry();
}
