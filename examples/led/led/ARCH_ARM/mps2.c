// The MPS2's eight MCC LEDs. It has no light sensor, so an idle timer's reload register holds the reading.
#include "led_hardware.h"

#define LEDS (*(volatile uint32_t*)0x4002f004)
#define LIGHT (*(volatile uint32_t*)0x40001008)

void led_hardware_init(void) { LEDS = 0; }
void led_hardware_write(uint8_t pins) { LEDS = pins; }
unsigned led_hardware_read_light(void) { return LIGHT; }

uint8_t led_probe_pins(void) { return (uint8_t)LEDS; }
void led_probe_set_light(unsigned light) { LIGHT = light; }
