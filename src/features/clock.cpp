// clock.cpp: the fake clock and its timers.
#include <manx/arch.h>
#include <manx/clock.h>

#include "failure.hpp"

using manx::features::Failure;

namespace {

constexpr size_t max_timers = 8;
constexpr size_t max_readings_at_rest = 100000;
constexpr ManxTime second = 1000000000;

struct Timer {
  void (*function)();
  ManxTime due;
  ManxTime period;  // 0 for a timer that is called once
};

struct {
  ManxTime now;
  ManxTime step;
  bool has_step;
  bool is_in_timer;
  size_t readings_at_rest;
  size_t timer_count;
  Timer timers[max_timers];  // in the order that they were set, which settles a tie
} fake_clock;

ManxTime after(ManxTime span, const void* site) {
  if (span > UINT64_MAX - fake_clock.now)
    (Failure() << "the fake clock would pass its end, at 584 years. Is the span negative?").end_test(site);
  return fake_clock.now + span;
}

void remove_timer(Timer* timer) {
  for (--fake_clock.timer_count; timer != fake_clock.timers + fake_clock.timer_count; ++timer)
    *timer = timer[1];
}

Timer* first_due_by(ManxTime end) {
  Timer* first = nullptr;
  for (Timer* timer = fake_clock.timers; timer != fake_clock.timers + fake_clock.timer_count; ++timer) {
    if (timer->due <= end && (first == nullptr || timer->due < first->due)) first = timer;
  }
  return first;
}

void move_to(ManxTime time) {
  if (time <= fake_clock.now) return;
  fake_clock.now = time;
  fake_clock.readings_at_rest = 0;
}

// As with interrupts, time may pass inside a timer, but the next one waits for it to return.
void advance(ManxTime span, const void* site) {
  const ManxTime end = after(span, site);
  for (Timer* timer = nullptr; !fake_clock.is_in_timer && (timer = first_due_by(end)) != nullptr;) {
    void (*const function)() = timer->function;
    move_to(timer->due);
    if (timer->period != 0 && timer->period <= UINT64_MAX - timer->due) {
      timer->due += timer->period;
    } else {
      remove_timer(timer);
    }
    fake_clock.is_in_timer = true;
    function();
    fake_clock.is_in_timer = false;
  }
  move_to(end);
}

}  // namespace

MANX_NOTHROW ManxTime manx_clock_now() { return fake_clock.now; }

bool manx_clock_advance(ManxTime span) {
  advance(span, __builtin_return_address(0));
  return true;
}

MANX_NOTHROW bool manx_clock_jump(ManxTime time) {
  for (Timer& timer : fake_clock.timers)
    timer.due = time + (timer.due > fake_clock.now ? timer.due - fake_clock.now : 0);
  fake_clock.now = time;
  fake_clock.readings_at_rest = 0;
  return true;
}

MANX_NOTHROW bool manx_clock_set_step(ManxTime span) {
  fake_clock.step = span;
  fake_clock.has_step = true;
  return true;
}

MANX_NOTHROW bool manx_clock_add_timer(ManxTime span, bool repeats, void (*function)()) {
  const void* site = __builtin_return_address(0);
  if (repeats && span == 0) (Failure() << "a timer's period must be above zero").end_test(site);
  if (fake_clock.timer_count == max_timers)
    (Failure() << "the fake clock has its limit of " << max_timers << " timers").end_test(site);
  const ManxTime due = after(span, site);
  fake_clock.timers[fake_clock.timer_count++] = {function, due, repeats ? span : 0};
  return true;
}

MANX_NOTHROW void manx_clock_cancel(void (*function)()) {
  for (size_t count = fake_clock.timer_count; count != 0; --count) {
    if (fake_clock.timers[count - 1].function == function) remove_timer(&fake_clock.timers[count - 1]);
  }
}

uint64_t manx_clock_read(uint32_t ticks_per_second) {
  const void* site = __builtin_return_address(0);
  const ManxTime now = fake_clock.now;
  if (fake_clock.step != 0) advance(fake_clock.step, site);
  if (!fake_clock.has_step && ++fake_clock.readings_at_rest > max_readings_at_rest) {
    fake_clock.readings_at_rest = 0;
    (Failure() << "the clock was read " << max_readings_at_rest
               << " times while it stood still. For a busy wait, use FAKE_CLOCK_STEP")
        .end_test(site);
  }
  return now / second * ticks_per_second + now % second * ticks_per_second / second;
}

// Rounds up, so that a clock of this rate shows at least `ticks` more.
void manx_clock_wait(uint64_t ticks, uint32_t ticks_per_second) {
  const void* site = __builtin_return_address(0);
  const uint64_t seconds = ticks / ticks_per_second;
  if (seconds >= UINT64_MAX / second) (Failure() << "the delay is over the clock's 584 years").end_test(site);
  advance(seconds * second + (ticks % ticks_per_second * second + ticks_per_second - 1) / ticks_per_second,
          site);
}

extern "C" MANX_KEEP void manx_clock_hook(bool /*is_before*/) {
  fake_clock.now = fake_clock.step = 0;
  fake_clock.has_step = fake_clock.is_in_timer = false;
  fake_clock.readings_at_rest = fake_clock.timer_count = 0;
}
