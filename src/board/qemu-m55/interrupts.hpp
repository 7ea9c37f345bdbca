// interrupts.hpp: the interrupts go by number, from IRQ0_Handler.
#pragma once

#define MANX_INTERRUPTS MANX_130_INTERRUPTS

// Only QEMU runs this board, and the guards set VTOR at once.
#define MANX_SHORT_BOOT_TABLE
