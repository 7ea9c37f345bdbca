// interrupts.hpp: the interrupts of the nRF51, in vector order.
#pragma once

#define MANX_INTERRUPTS(f)                                                                             \
  MANX_EACH(f, POWER_CLOCK_IRQHandler, RADIO_IRQHandler, UART0_IRQHandler, SPI0_TWI0_IRQHandler,       \
            SPI1_TWI1_IRQHandler, Reserved5_IRQHandler, GPIOTE_IRQHandler, ADC_IRQHandler,             \
            TIMER0_IRQHandler, TIMER1_IRQHandler, TIMER2_IRQHandler, RTC0_IRQHandler, TEMP_IRQHandler, \
            RNG_IRQHandler, ECB_IRQHandler, CCM_AAR_IRQHandler)                                        \
  MANX_EACH(f, WDT_IRQHandler, RTC1_IRQHandler, QDEC_IRQHandler, LPCOMP_IRQHandler, SWI0_IRQHandler,   \
            SWI1_IRQHandler, SWI2_IRQHandler, SWI3_IRQHandler, SWI4_IRQHandler, SWI5_IRQHandler)
