/* start.c: a vector table and reset code, in the way that a chip's vendor supplies them. Nothing here
   knows of Manx. */
#include <stdint.h>

#ifndef DATA_IN_FLASH
#define DATA_IN_FLASH _sidata
#endif

extern uint32_t DATA_IN_FLASH[], _sdata[], _edata[], _sbss[], _ebss[], _estack[];
int main(void);

void Default_Handler(void) {
  for (;;) {
  }
}

void Reset_Handler(void) {
  const uint32_t* from = DATA_IN_FLASH;
  for (uint32_t* to = _sdata; to != _edata; ++to) *to = *from++;
  for (uint32_t* to = _sbss; to != _ebss; ++to) *to = 0;
  main();
  Default_Handler();
}

#define WEAK_HANDLER(name) void name(void) __attribute__((weak, alias("Default_Handler")))
WEAK_HANDLER(NMI_Handler);
WEAK_HANDLER(HardFault_Handler);
WEAK_HANDLER(MemManage_Handler);
WEAK_HANDLER(BusFault_Handler);
WEAK_HANDLER(UsageFault_Handler);
WEAK_HANDLER(SVC_Handler);
WEAK_HANDLER(PendSV_Handler);
WEAK_HANDLER(SysTick_Handler);

__attribute__((used, section(".isr_vector"))) static const struct {
  uint32_t* stack;
  void (*handlers[15])(void);
} vectors = {_estack,
             {Reset_Handler, NMI_Handler, HardFault_Handler, MemManage_Handler, BusFault_Handler,
              UsageFault_Handler, 0, 0, 0, 0, SVC_Handler, 0, 0, PendSV_Handler, SysTick_Handler}};
