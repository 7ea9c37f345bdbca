// On a PC the pins are captured, and the sensor reads what a test injects.
#include "led_hardware.h"

static uint8_t captured_pins;
static unsigned injected_light;

void led_hardware_init(void) { captured_pins = 0; }
void led_hardware_write(uint8_t pins) { captured_pins = pins; }
unsigned led_hardware_read_light(void) { return injected_light; }

uint8_t led_probe_pins(void) { return captured_pins; }
void led_probe_set_light(unsigned light) { injected_light = light; }
