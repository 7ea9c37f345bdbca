// interrupts.hpp: the interrupts of the nRF52840, in vector order.
#pragma once

#define MANX_INTERRUPTS(f)                                                                              \
  MANX_EACH(f, POWER_CLOCK_IRQHandler, RADIO_IRQHandler, UARTE0_UART0_IRQHandler,                       \
            SPIM0_SPIS0_TWIM0_TWIS0_SPI0_TWI0_IRQHandler, SPIM1_SPIS1_TWIM1_TWIS1_SPI1_TWI1_IRQHandler, \
            NFCT_IRQHandler, GPIOTE_IRQHandler, SAADC_IRQHandler, TIMER0_IRQHandler, TIMER1_IRQHandler, \
            TIMER2_IRQHandler, RTC0_IRQHandler, TEMP_IRQHandler, RNG_IRQHandler, ECB_IRQHandler,        \
            CCM_AAR_IRQHandler)                                                                         \
  MANX_EACH(f, WDT_IRQHandler, RTC1_IRQHandler, QDEC_IRQHandler, COMP_LPCOMP_IRQHandler,                \
            SWI0_EGU0_IRQHandler, SWI1_EGU1_IRQHandler, SWI2_EGU2_IRQHandler, SWI3_EGU3_IRQHandler,     \
            SWI4_EGU4_IRQHandler, SWI5_EGU5_IRQHandler, TIMER3_IRQHandler, TIMER4_IRQHandler,           \
            PWM0_IRQHandler, PDM_IRQHandler, Reserved30_IRQHandler, Reserved31_IRQHandler)              \
  MANX_EACH(f, MWU_IRQHandler, PWM1_IRQHandler, PWM2_IRQHandler, SPIM2_SPIS2_SPI2_IRQHandler,           \
            RTC2_IRQHandler, I2S_IRQHandler, FPU_IRQHandler, USBD_IRQHandler, UARTE1_IRQHandler,        \
            QSPI_IRQHandler, CRYPTOCELL_IRQHandler, Reserved43_IRQHandler, Reserved44_IRQHandler,       \
            PWM3_IRQHandler, Reserved46_IRQHandler, SPIM3_IRQHandler)
