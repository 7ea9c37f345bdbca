// clock.h: a clock that moves only when the test or a faked delay moves it. docs/clock.md is the manual.
//
//   FAKE_CLOCK(uint32_t, HAL_GetTick, 1000);   the type, the function, and its ticks in a second
//   FAKE_DELAY(uint32_t, HAL_Delay, 1000);
//
// Before each test it is at zero and has no timers.
#ifndef MANX_CLOCK_H
#define MANX_CLOCK_H
#include <manx/fake.h>

// Nanoseconds, which last for 584 years.
typedef uint64_t ManxTime;

#define MANX_MICROSECONDS(count) MANX_TIME_OF(count, 1000)
#define MANX_MILLISECONDS(count) MANX_TIME_OF(count, 1000000)
#define MANX_SECONDS(count) MANX_TIME_OF(count, 1000000000)
#define MANX_MINUTES(count) MANX_TIME_OF(count, 60000000000)
#define MANX_HOURS(count) MANX_TIME_OF(count, 3600000000000)

// Multiplied first, so that MANX_SECONDS(0.5) is half a second.
#define MANX_TIME_OF(count, unit) MANX_AS(ManxTime, (count) * unit##LL)

MANX_BEGIN_C

MANX_NOTHROW ManxTime manx_clock_now(void);
MANX_CALL bool manx_clock_jump(ManxTime time);
MANX_CALL bool manx_clock_set_step(ManxTime span);
MANX_CALL bool manx_clock_add_timer(ManxTime span, bool repeats, void (*function)(void));
MANX_NOTHROW void manx_clock_cancel(void (*function)(void));
MANX_AT_SITE bool manx_clock_advance(ManxTime span);

// What the two fakes do.
MANX_AT_SITE uint64_t manx_clock_read(uint32_t ticks_per_second);
MANX_AT_SITE void manx_clock_wait(uint64_t ticks, uint32_t ticks_per_second);

MANX_END_C

#define MANX_FAKE_CLOCK_NOW() manx_clock_now()

// Calls each timer that falls due, in order, with the clock at the timer's own time.
#define MANX_FAKE_CLOCK_ADVANCE(span) MANX_WITH_CLOCK(manx_clock_advance(span))

// No timer is called, and each keeps the time that it has left.
#define MANX_FAKE_CLOCK_JUMP_TO(time) MANX_WITH_CLOCK(manx_clock_jump(time))

// From now on, each reading by a faked clock advances it by `span`. That ends a busy wait.
#define MANX_FAKE_CLOCK_STEP(span) MANX_WITH_CLOCK(manx_clock_set_step(span))

// Timers stand for interrupts.
#define MANX_FAKE_CLOCK_AFTER(span, ...) MANX_WITH_CLOCK(manx_clock_add_timer(span, false, __VA_ARGS__))
#define MANX_FAKE_CLOCK_EVERY(period, ...) MANX_WITH_CLOCK(manx_clock_add_timer(period, true, __VA_ARGS__))
#define MANX_FAKE_CLOCK_CANCEL(function) manx_clock_cancel(function)

#define MANX_WITH_CLOCK(call) \
  do {                        \
    MANX_USE_HOOK(clock);     \
    MANX_AT_LINE(call);       \
  } while (0)

#define MANX_FAKE_CLOCK(type, name, ticks_per_second)        \
  static type MANX_OF_FAKE(name, _0default)(void) {          \
    return MANX_AS(type, manx_clock_read(ticks_per_second)); \
  }                                                          \
  MANX_USE_HOOK(clock);                                      \
  MANX_FAKE_WHOLE(MANX_FORM_DEFAULTED, type, name)

#define MANX_FAKE_DELAY(type, name, ticks_per_second)                            \
  static void MANX_OF_FAKE(name, _0default)(type ticks) {                        \
    manx_clock_wait(ticks > 0 ? MANX_AS(uint64_t, ticks) : 0, ticks_per_second); \
  }                                                                              \
  MANX_USE_HOOK(clock);                                                          \
  MANX_FAKE_WHOLE(MANX_FORM_DEFAULTED, void, name, (type, ticks))

#ifndef MANX_NO_SHORT_NAMES
#define FAKE_CLOCK MANX_FAKE_CLOCK
#define FAKE_DELAY MANX_FAKE_DELAY
#define FAKE_CLOCK_NOW MANX_FAKE_CLOCK_NOW
#define FAKE_CLOCK_ADVANCE MANX_FAKE_CLOCK_ADVANCE
#define FAKE_CLOCK_JUMP_TO MANX_FAKE_CLOCK_JUMP_TO
#define FAKE_CLOCK_STEP MANX_FAKE_CLOCK_STEP
#define FAKE_CLOCK_AFTER MANX_FAKE_CLOCK_AFTER
#define FAKE_CLOCK_EVERY MANX_FAKE_CLOCK_EVERY
#define FAKE_CLOCK_CANCEL MANX_FAKE_CLOCK_CANCEL
#endif

#endif
