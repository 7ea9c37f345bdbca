// led.h: eight LEDs that can blink, and that dim in the dark.
#ifndef LED_H
#define LED_H
#include <stdbool.h>
#include <stdint.h>

enum { LED_COUNT = 8, LED_FULL_BRIGHTNESS = 8, LED_TICKS_PER_BEAT = 64 };

// Turns every LED off, at full brightness.
void led_init(void);

// Each returns false, and changes nothing, if there is no such LED.
bool led_on(int index);
bool led_off(int index);

// Shows one bit of `pattern` for each beat, lowest first, and then repeats.
bool led_blink(int index, uint8_t pattern);

// Whether brightness follows the light sensor.
void led_follow_light(bool follow);

// Call it every millisecond.
void led_tick(void);

// The LEDs that are on in this beat.
unsigned led_mask(void);

// From 1 to LED_FULL_BRIGHTNESS: for how many ticks in every 8 a lit LED is driven.
int led_brightness(void);

#endif
