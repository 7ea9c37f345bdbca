// interrupts.hpp: the interrupts of the MPS2 AN385, AN386 and AN500, in vector order.
#pragma once

#define MANX_INTERRUPTS(f)                                                                             \
  MANX_EACH(f, UART0RX_Handler, UART0TX_Handler, UART1RX_Handler, UART1TX_Handler, UART2RX_Handler,    \
            UART2TX_Handler, GPIO0ALL_Handler, GPIO1ALL_Handler, TIMER0_Handler, TIMER1_Handler,       \
            DUALTIMER_Handler, SPI_0_1_Handler, UART_0_1_2_OVF_Handler, ETHERNET_Handler, I2S_Handler, \
            TOUCHSCREEN_Handler)                                                                       \
  MANX_EACH(f, GPIO2_Handler, GPIO3_Handler, UART3RX_Handler, UART3TX_Handler, UART4RX_Handler,        \
            UART4TX_Handler, SPI_2_Handler, SPI_3_4_Handler, GPIO0_0_Handler, GPIO0_1_Handler,         \
            GPIO0_2_Handler, GPIO0_3_Handler, GPIO0_4_Handler, GPIO0_5_Handler, GPIO0_6_Handler,       \
            GPIO0_7_Handler)

// Only QEMU runs this board, and the guards set VTOR at once.
#define MANX_SHORT_BOOT_TABLE
