// led_hardware.h: all that the driver knows of the hardware. ARCH_PC and ARCH_ARM each provide it.
#ifndef LED_HARDWARE_H
#define LED_HARDWARE_H
#include <stdint.h>

enum { LED_MOST_LIGHT = 1023 };

void led_hardware_init(void);
void led_hardware_write(uint8_t pins);
unsigned led_hardware_read_light(void);

// For tests: what the pins show, and what the sensor is to read.
uint8_t led_probe_pins(void);
void led_probe_set_light(unsigned light);

#endif
