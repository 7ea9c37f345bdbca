#include <manx/test.h>

#include "led.h"
#include "led_hardware.h"

static void run_beats(int beats) {
  for (int tick = 0; tick < beats * LED_TICKS_PER_BEAT; ++tick) led_tick();
}

// Of the next 8 ticks, in how many the first LED's pin is driven.
static int measure_duty(void) {
  int driven = 0;
  for (int tick = 0; tick < LED_FULL_BRIGHTNESS; ++tick) {
    led_tick();
    driven += led_probe_pins() & 1;
  }
  return driven;
}

SETUP(led) {
  led_init();
  led_probe_set_light(0);
}

TEST(led, starts_off) {
  CHECK_EQ(led_mask(), 0);
  CHECK_EQ(led_probe_pins(), 0);
}

TEST_WITH(led, set, (int, index), (unsigned, mask)) {
  REQUIRE(led_on(index));
  CHECK_EQ(led_mask(), mask);
  CHECK_EQ(led_probe_pins(), mask);
}
CASE(led, set, 0, 0x01);
CASE(led, set, LED_COUNT - 1, 0x80);

TEST(led, off_leaves_the_others) {
  led_on(1);
  led_on(2);
  led_off(1);
  CHECK_EQ(led_probe_pins(), 0x04);
}

TEST(led, refuses_a_bad_index) {
  CHECK_FALSE(led_on(-1));
  CHECK_FALSE(led_on(LED_COUNT));
  CHECK_EQ(led_probe_pins(), 0);
}

TEST(led, blinks, "timeout=2s @slow") {
  const uint8_t heartbeat[] = {1, 0, 1, 0, 0, 0, 0, 0, 1, 0};
  uint8_t seen[sizeof heartbeat];
  led_blink(0, 0x05);
  for (size_t beat = 0; beat < sizeof seen; ++beat) {
    seen[beat] = led_probe_pins();
    run_beats(1);
  }
  CHECK_ARRAY(seen, heartbeat, sizeof seen);
}

TEST_WITH(led, follows_light, (unsigned, light), (int, duty)) {
  led_on(0);
  led_follow_light(true);
  led_probe_set_light(light);
  run_beats(LED_FULL_BRIGHTNESS);
  CHECK_EQ(measure_duty(), duty);
}
CASE(led, follows_light, 0, 1);
CASE(led, follows_light, LED_MOST_LIGHT, 8);

MANUAL_TEST(led, really_lights) {
  led_on(0);
  CONFIRM("Is LED 0 lit?");
  led_off(0);
  CONFIRM("Is it dark now?");
}

SETUP(lamp) { led_init(); }

STEP(lamp, press) {
  REQUIRE(led_on(0));
  led_follow_light(true);
}

STEP(lamp, light, (unsigned, light), (int, beats)) {
  led_probe_set_light(light);
  run_beats(beats);
}

STEP(lamp, shines, (int, brightness)) {
  CHECK_EQ(led_brightness(), brightness);
  CHECK_EQ(measure_duty(), brightness);
}
