// interrupts.hpp: the interrupts of the STM32F401RE, in vector order.
#pragma once

#define MANX_INTERRUPTS(f)                                                                                   \
  MANX_EACH(f, WWDG_IRQHandler, PVD_IRQHandler, TAMP_STAMP_IRQHandler, RTC_WKUP_IRQHandler,                  \
            FLASH_IRQHandler, RCC_IRQHandler, EXTI0_IRQHandler, EXTI1_IRQHandler, EXTI2_IRQHandler,          \
            EXTI3_IRQHandler, EXTI4_IRQHandler, DMA1_Stream0_IRQHandler, DMA1_Stream1_IRQHandler,            \
            DMA1_Stream2_IRQHandler, DMA1_Stream3_IRQHandler, DMA1_Stream4_IRQHandler)                       \
  MANX_EACH(f, DMA1_Stream5_IRQHandler, DMA1_Stream6_IRQHandler, ADC_IRQHandler, Reserved19_IRQHandler,      \
            Reserved20_IRQHandler, Reserved21_IRQHandler, Reserved22_IRQHandler, EXTI9_5_IRQHandler,         \
            TIM1_BRK_TIM9_IRQHandler, TIM1_UP_TIM10_IRQHandler, TIM1_TRG_COM_TIM11_IRQHandler,               \
            TIM1_CC_IRQHandler, TIM2_IRQHandler, TIM3_IRQHandler, TIM4_IRQHandler, I2C1_EV_IRQHandler)       \
  MANX_EACH(f, I2C1_ER_IRQHandler, I2C2_EV_IRQHandler, I2C2_ER_IRQHandler, SPI1_IRQHandler, SPI2_IRQHandler, \
            USART1_IRQHandler, USART2_IRQHandler, Reserved39_IRQHandler, EXTI15_10_IRQHandler,               \
            RTC_Alarm_IRQHandler, OTG_FS_WKUP_IRQHandler, Reserved43_IRQHandler, Reserved44_IRQHandler,      \
            Reserved45_IRQHandler, Reserved46_IRQHandler, DMA1_Stream7_IRQHandler)                           \
  MANX_EACH(f, Reserved48_IRQHandler, SDIO_IRQHandler, TIM5_IRQHandler, SPI3_IRQHandler,                     \
            Reserved52_IRQHandler, Reserved53_IRQHandler, Reserved54_IRQHandler, Reserved55_IRQHandler,      \
            DMA2_Stream0_IRQHandler, DMA2_Stream1_IRQHandler, DMA2_Stream2_IRQHandler,                       \
            DMA2_Stream3_IRQHandler, DMA2_Stream4_IRQHandler, Reserved61_IRQHandler, Reserved62_IRQHandler,  \
            Reserved63_IRQHandler)                                                                           \
  MANX_EACH(f, Reserved64_IRQHandler, Reserved65_IRQHandler, Reserved66_IRQHandler, OTG_FS_IRQHandler,       \
            DMA2_Stream5_IRQHandler, DMA2_Stream6_IRQHandler, DMA2_Stream7_IRQHandler, USART6_IRQHandler,    \
            I2C3_EV_IRQHandler, I2C3_ER_IRQHandler, Reserved74_IRQHandler, Reserved75_IRQHandler,            \
            Reserved76_IRQHandler, Reserved77_IRQHandler, Reserved78_IRQHandler, Reserved79_IRQHandler)      \
  MANX_EACH(f, Reserved80_IRQHandler, FPU_IRQHandler, Reserved82_IRQHandler, Reserved83_IRQHandler,          \
            SPI4_IRQHandler)
