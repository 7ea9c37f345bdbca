// One row of the micro:bit's display: P0.13 feeds it, and a low on P0.4 to P0.11 lights an LED.
// QEMU models no ADC, so an idle timer's compare register holds the light reading.
#include "led_hardware.h"

#define OUT (*(volatile uint32_t*)0x50000504)
#define DIRECTION_SET (*(volatile uint32_t*)0x50000518)
#define LIGHT (*(volatile uint32_t*)0x40009540)

enum { FIRST_COLUMN = 4, COLUMNS = 0xff << FIRST_COLUMN, ROW = 1 << 13 };

void led_hardware_init(void) {
  OUT |= ROW | COLUMNS;
  DIRECTION_SET = ROW | COLUMNS;
}

void led_hardware_write(uint8_t pins) { OUT = (OUT | COLUMNS) & ~((uint32_t)pins << FIRST_COLUMN); }
unsigned led_hardware_read_light(void) { return LIGHT; }

uint8_t led_probe_pins(void) { return (uint8_t)~(OUT >> FIRST_COLUMN); }
void led_probe_set_light(unsigned light) { LIGHT = light; }
