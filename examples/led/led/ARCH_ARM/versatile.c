// The Versatile's eight user LEDs. It has no light sensor, so its flag register holds the reading.
#include "led_hardware.h"

#define LEDS (*(volatile uint32_t*)0x10000008)
#define FLAGS (*(volatile uint32_t*)0x10000030)
#define FLAGS_CLEAR (*(volatile uint32_t*)0x10000034)

void led_hardware_init(void) { LEDS = 0; }
void led_hardware_write(uint8_t pins) { LEDS = pins; }
unsigned led_hardware_read_light(void) { return FLAGS; }

uint8_t led_probe_pins(void) { return (uint8_t)LEDS; }

void led_probe_set_light(unsigned light) {
  FLAGS_CLEAR = UINT32_MAX;
  FLAGS = light;
}
