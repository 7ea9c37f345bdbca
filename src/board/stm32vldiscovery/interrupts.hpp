// interrupts.hpp: the interrupts of the STM32F100RB, in vector order.
#pragma once

#define MANX_INTERRUPTS(f)                                                                                   \
  MANX_EACH(f, WWDG_IRQHandler, PVD_IRQHandler, TAMPER_IRQHandler, RTC_IRQHandler, FLASH_IRQHandler,         \
            RCC_IRQHandler, EXTI0_IRQHandler, EXTI1_IRQHandler, EXTI2_IRQHandler, EXTI3_IRQHandler,          \
            EXTI4_IRQHandler, DMA1_Channel1_IRQHandler, DMA1_Channel2_IRQHandler, DMA1_Channel3_IRQHandler,  \
            DMA1_Channel4_IRQHandler, DMA1_Channel5_IRQHandler)                                              \
  MANX_EACH(f, DMA1_Channel6_IRQHandler, DMA1_Channel7_IRQHandler, ADC1_IRQHandler, Reserved19_IRQHandler,   \
            Reserved20_IRQHandler, Reserved21_IRQHandler, Reserved22_IRQHandler, EXTI9_5_IRQHandler,         \
            TIM1_BRK_TIM15_IRQHandler, TIM1_UP_TIM16_IRQHandler, TIM1_TRG_COM_TIM17_IRQHandler,              \
            TIM1_CC_IRQHandler, TIM2_IRQHandler, TIM3_IRQHandler, TIM4_IRQHandler, I2C1_EV_IRQHandler)       \
  MANX_EACH(f, I2C1_ER_IRQHandler, I2C2_EV_IRQHandler, I2C2_ER_IRQHandler, SPI1_IRQHandler, SPI2_IRQHandler, \
            USART1_IRQHandler, USART2_IRQHandler, USART3_IRQHandler, EXTI15_10_IRQHandler,                   \
            RTC_Alarm_IRQHandler, CEC_IRQHandler, Reserved43_IRQHandler, Reserved44_IRQHandler,              \
            Reserved45_IRQHandler, Reserved46_IRQHandler, Reserved47_IRQHandler)                             \
  MANX_EACH(f, Reserved48_IRQHandler, Reserved49_IRQHandler, Reserved50_IRQHandler, Reserved51_IRQHandler,   \
            Reserved52_IRQHandler, Reserved53_IRQHandler, TIM6_DAC_IRQHandler, TIM7_IRQHandler)
