// The two LEDs of the STM32VLDISCOVERY, on PC8 and PC9. It has no light sensor, and QEMU models none of its
// pins, so variables hold what was written and what is to be read.
#include "led_hardware.h"

#define APB2_CLOCKS (*(volatile uint32_t*)0x40021018)
#define MODES (*(volatile uint32_t*)0x40011004)
#define SET_AND_RESET (*(volatile uint32_t*)0x40011010)

enum { PORT_C = 1 << 4, FIRST_LED = 8, FITTED = 0x03, OUTPUTS = 0x22 };

static uint8_t written_pins;
static unsigned injected_light;

void led_hardware_init(void) {
  APB2_CLOCKS |= PORT_C;
  MODES = (MODES & ~0xffU) | OUTPUTS;
  led_hardware_write(0);
}

// Setting wins over resetting.
void led_hardware_write(uint8_t pins) {
  SET_AND_RESET = (uint32_t)FITTED << (16 + FIRST_LED) | (uint32_t)(pins & FITTED) << FIRST_LED;
  written_pins = pins;
}

unsigned led_hardware_read_light(void) { return injected_light; }

uint8_t led_probe_pins(void) { return written_pins; }
void led_probe_set_light(unsigned light) { injected_light = light; }
