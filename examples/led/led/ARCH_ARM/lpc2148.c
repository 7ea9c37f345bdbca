// Eight LEDs on P1.16 to P1.23, as on the MCB2140. An idle timer's match register holds the light reading.
#include "led_hardware.h"

#define PINS (*(volatile uint32_t*)0xe0028010)
#define SET (*(volatile uint32_t*)0xe0028014)
#define DIRECTION (*(volatile uint32_t*)0xe0028018)
#define CLEAR (*(volatile uint32_t*)0xe002801c)
#define LIGHT (*(volatile uint32_t*)0xe0008018)

enum { FIRST_LED = 16, LEDS = 0xff << FIRST_LED };

void led_hardware_init(void) {
  CLEAR = LEDS;
  DIRECTION |= LEDS;
}

void led_hardware_write(uint8_t pins) {
  CLEAR = (uint32_t)(uint8_t)~pins << FIRST_LED;
  SET = (uint32_t)pins << FIRST_LED;
}

unsigned led_hardware_read_light(void) { return LIGHT; }

uint8_t led_probe_pins(void) { return (uint8_t)(PINS >> FIRST_LED); }
void led_probe_set_light(unsigned light) { LIGHT = light; }
