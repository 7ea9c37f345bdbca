#include "led.h"

#include "led_hardware.h"

enum { ALWAYS = 0xff, NEVER = 0 };

static uint8_t patterns[LED_COUNT];
static uint32_t ticks;
static int brightness;
static bool follows_light;

static void drive(void) {
  const bool in_duty = (int)(ticks % LED_FULL_BRIGHTNESS) < brightness;
  led_hardware_write((uint8_t)(in_duty ? led_mask() : 0));
}

// One step at a time, so that a passing shadow does not make the LEDs flicker.
static void approach_light(void) {
  const unsigned light = led_hardware_read_light();
  const int goal = light > LED_MOST_LIGHT ? LED_FULL_BRIGHTNESS
                                          : 1 + (int)(light * LED_FULL_BRIGHTNESS / (LED_MOST_LIGHT + 1));
  if (brightness != goal) brightness += brightness < goal ? 1 : -1;
}

void led_init(void) {
  for (int index = 0; index < LED_COUNT; ++index) patterns[index] = NEVER;
  ticks = 0;
  brightness = LED_FULL_BRIGHTNESS;
  follows_light = false;
  led_hardware_init();
  drive();
}

bool led_blink(int index, uint8_t pattern) {
  if (index < 0 || index >= LED_COUNT) return false;
  patterns[index] = pattern;
  drive();
  return true;
}

bool led_on(int index) { return led_blink(index, ALWAYS); }

bool led_off(int index) { return led_blink(index, NEVER); }

void led_follow_light(bool follow) {
  follows_light = follow;
  if (!follow) brightness = LED_FULL_BRIGHTNESS;
}

void led_tick(void) {
  ++ticks;
  if (follows_light && ticks % LED_TICKS_PER_BEAT == 0) approach_light();
  drive();
}

unsigned led_mask(void) {
  const unsigned beat = ticks / LED_TICKS_PER_BEAT % 8;
  unsigned mask = 0;
  for (int index = 0; index < LED_COUNT; ++index) mask |= ((unsigned)patterns[index] >> beat & 1U) << index;
  return mask;
}

int led_brightness(void) { return brightness; }
