// paths.c: keeps a log of what the probes of `manx paths` see in a test, for the runner.
//
// The log has each event once, and a call only if its path is independent of those already logged. So its
// size does not grow with the number of calls, or with the laps of a loop. The filters may forget, which only
// repeats a record. A record is LEB128 numbers, of which the first is 4 times its subject plus its kind:
//   0  a bit was set
//   1  a call of a function ended. For each counter that is not 0, its number plus 1 and its count; then 0
//   2  a function ran at this distance from manx_paths_name, which tells a template's instantiation
//
// The tool defines MANX_PATHS_FUNCTIONS, MANX_PATHS_BITS, and MANX_PATHS_COUNTERS, the most of one function.
#include "paths.h"

#include "link.h"

#ifdef __linux__
enum { LOG_BYTES = 32000, ROW_WORDS = 60000, RECENT_COUNT = 4096 };
#else
enum {
  LOG_BYTES = MANX_PATHS_COUNTERS < 4000 ? 256 + 7 * MANX_PATHS_COUNTERS : 32000,
  ROW_WORDS = 256 + 2 * MANX_PATHS_COUNTERS,
  RECENT_COUNT = 32
};
#endif

enum { EARLY_COUNT = 32, PRIME = 0x7fffffff, MAX_NUMBER_BYTES = (8 * sizeof(long) + 6) / 7 };

// Start-up code may have probes too, and runs before RAM is cleared.
enum { RECORDING = 0x7061746d };

#pragma weak manx_arch_hold_signals
// The C++ library's, if the image can catch. Its second field counts the exceptions in flight.
extern __attribute__((weak)) struct {
  void* caught;
  unsigned in_flight;
}* __cxa_get_globals(void);

MANX_KEEP struct {
  volatile uint32_t size;
  volatile uint8_t bytes[LOG_BYTES];
} manx_probe_data;

static volatile uint32_t mode;
static volatile bool is_busy;
static volatile uint8_t bits[MANX_PATHS_BITS / 8 + 1];
static volatile uint32_t recent[RECENT_COUNT][2];  // hashes of calls

// The logged paths of each function, reduced modulo PRIME. A row is the place of the function's next row, its
// number of counts, and a counter and a count for each. Its first count is 1, and is 0 in all later rows.
static uint32_t rows[ROW_WORDS];
static uint32_t rows_used;
static volatile uint16_t first_rows[MANX_PATHS_FUNCTIONS + 1];
static volatile uint32_t rest[MANX_PATHS_COUNTERS + 1];

// ---- The log

// Fails in code that the link itself calls, and in a handler that no lock keeps out.
static bool acquire(uintptr_t* earlier) {
  *earlier = manx_arch_lock();
  if (manx_arch_hold_signals != NULL) manx_arch_hold_signals();
  if (!is_busy) return is_busy = true;
  manx_arch_unlock(*earlier);
  return false;
}

static void release(uintptr_t earlier) {
  is_busy = false;
  manx_arch_unlock(earlier);
}

static void send_log(void) {
  const uint32_t size = manx_probe_data.size;
  manx_probe_data.size = 0;
  if (size != 0 && size <= LOG_BYTES) probes_send((const void*)manx_probe_data.bytes, size);
}

static uint32_t put_number(uint32_t at, unsigned long number) {
  do {
    if (at < LOG_BYTES) manx_probe_data.bytes[at] = (uint8_t)(number < 0x80 ? number : number | 0x80);
    ++at;
  } while ((number >>= 7) != 0);
  return at;
}

// Returns where a record of two numbers may go.
static uint32_t make_room(void) {
  if (manx_probe_data.size > LOG_BYTES - 2 * MAX_NUMBER_BYTES) send_log();
  return manx_probe_data.size;
}

static unsigned long* wide_counters(struct ManxPathsCall* call) { return (unsigned long*)(call + 1); }

static unsigned char* narrow_counters(struct ManxPathsCall* call) {
  return (unsigned char*)(wide_counters(call) + call->manx_wide_count) - call->manx_wide_count;
}

static unsigned long count_of(struct ManxPathsCall* call, unsigned counter) {
  return counter < call->manx_wide_count ? wide_counters(call)[counter] : narrow_counters(call)[counter];
}

// The size changes last, so a crash finds only whole records.
static void log_call(struct ManxPathsCall* call) {
  for (;;) {
    uint32_t at = put_number(manx_probe_data.size, 4UL * call->manx_function + 1);
    for (unsigned counter = 0; counter < call->manx_count; ++counter) {
      if (count_of(call, counter) != 0) at = put_number(put_number(at, counter + 1), count_of(call, counter));
    }
    at = put_number(at, 0);
    if (at <= LOG_BYTES) manx_probe_data.size = at;
    if (at <= LOG_BYTES || manx_probe_data.size == 0) return;
    send_log();
  }
}

// ---- The filters

static void mix(uint32_t hash[2], unsigned long number) {
  const uint32_t word = (uint32_t)number + 0x9e3779b9U * (uint32_t)(number >> 16 >> 16);
  hash[0] = (hash[0] ^ word) * 0x85ebca6bU;
  hash[0] ^= hash[0] >> 15;
  hash[1] = (hash[1] + hash[0] + word) * 0xc2b2ae35U;
  hash[1] ^= hash[1] >> 13;
}

static volatile uint32_t* place_in_recent(const uint32_t hash[2]) { return recent[hash[1] % RECENT_COUNT]; }

// Unless the hash is a recent one, it acquires the log and returns true.
static bool acquire_if_new(const uint32_t hash[2], uintptr_t* earlier) {
  volatile uint32_t* place = place_in_recent(hash);
  if (mode != RECORDING || (place[0] == hash[0] && place[1] == hash[1]) || !acquire(earlier)) return false;
  place[0] = hash[0];
  place[1] = hash[1];
  return true;
}

static uint32_t reduce(uint64_t number) {
  number = (number & PRIME) + (number >> 31);
  number = (number & PRIME) + (number >> 31);
  return (uint32_t)(number >= PRIME ? number - PRIME : number);
}

static uint32_t inverse_of(uint32_t number) {
  uint32_t inverse = 1;
  for (uint32_t exponent = PRIME - 2; exponent != 0;
       exponent >>= 1, number = reduce((uint64_t)number * number)) {
    if ((exponent & 1) != 0) inverse = reduce((uint64_t)inverse * number);
  }
  return inverse;
}

static void forget_rows(void) {
  for (unsigned function = 0; function < MANX_PATHS_FUNCTIONS; ++function) first_rows[function] = 0;
  rows_used = 1;
}

// Gaussian elimination. A last column of 1 stands for the branch that enters the function.
static bool add_if_independent(struct ManxPathsCall* call) {
  const unsigned columns = call->manx_count + 1U;
  for (unsigned column = 0; column < columns; ++column)
    rest[column] = column < call->manx_count ? reduce(count_of(call, column)) : 1;
  uint32_t last = 0;
  for (uint32_t row = first_rows[call->manx_function]; row != 0; last = row, row = rows[row]) {
    const uint32_t* entry = &rows[row + 2];
    const uint32_t factor = rest[entry[0]];
    for (uint32_t left = factor != 0 ? rows[row + 1] : 0; left != 0; --left, entry += 2)
      rest[entry[0]] = reduce(rest[entry[0]] + (uint64_t)(PRIME - factor) * entry[1]);
  }
  uint32_t size = 0;
  for (unsigned column = 0; column < columns; ++column) size += rest[column] != 0;
  if (size == 0) return false;
  if (rows_used + 2 + 2 * size > ROW_WORDS) {
    forget_rows();
    return true;
  }
  if (last != 0) rows[last] = rows_used;
  if (last == 0) first_rows[call->manx_function] = (uint16_t)rows_used;
  rows[rows_used++] = 0;
  rows[rows_used++] = size;
  uint32_t inverse = 0;
  for (unsigned column = 0; column < columns; ++column) {
    if (rest[column] == 0) continue;
    if (inverse == 0) inverse = inverse_of(rest[column]);
    rows[rows_used++] = column;
    rows[rows_used++] = reduce((uint64_t)rest[column] * inverse);
  }
  return true;
}

// ---- The probes

static unsigned char exceptions_in_flight(void) {
  return __cxa_get_globals != NULL && mode == RECORDING ? (unsigned char)__cxa_get_globals()->in_flight : 0;
}

MANX_KEEP void manx_paths_note(unsigned long bit) {
  const uint8_t mask = (uint8_t)(1U << bit % 8);
  uintptr_t earlier = 0;
  if ((bits[bit / 8] & mask) != 0 || mode != RECORDING || !acquire(&earlier)) return;
  bits[bit / 8] |= mask;
  manx_probe_data.size = put_number(make_room(), 4 * bit);
  release(earlier);
}

MANX_KEEP void manx_paths_enter(void* frame, unsigned function, unsigned long first_bit, unsigned wide_count,
                                unsigned count, unsigned kept_up_to) {
  struct ManxPathsCall* call = frame;
  call->manx_first_bit = first_bit;
  call->manx_function = (unsigned short)function;
  call->manx_wide_count = (unsigned short)wide_count;
  call->manx_count = (unsigned short)count;
  call->manx_kept_up_to = (unsigned char)kept_up_to;
  call->manx_state = 0;
  call->manx_exceptions = exceptions_in_flight();
  // Volatile keeps these loops from becoming calls of memset.
  for (unsigned counter = 0; counter < wide_count; ++counter)
    ((volatile unsigned long*)wide_counters(call))[counter] = 0;
  for (unsigned counter = wide_count; counter < count; ++counter)
    ((volatile unsigned char*)narrow_counters(call))[counter] = 0;
  manx_paths_note(first_bit);
}

MANX_KEEP void manx_paths_name(void* frame) {
  const struct ManxPathsCall* call = frame;
  const uint32_t distance = (uint32_t)((uintptr_t)__builtin_return_address(0) - (uintptr_t)manx_paths_name);
  uint32_t hash[2] = {2, 2};
  uintptr_t earlier = 0;
  mix(hash, distance);
  if (!acquire_if_new(hash, &earlier)) return;
  manx_probe_data.size = put_number(put_number(make_room(), 4UL * call->manx_function + 2), distance);
  release(earlier);
}

MANX_KEEP void manx_paths_count(void* frame, unsigned counter) {
  struct ManxPathsCall* call = frame;
  const bool has_overflowed = counter < call->manx_wide_count ? ++wide_counters(call)[counter] == 0
                                                              : ++narrow_counters(call)[counter] == 0;
  if (has_overflowed) call->manx_state |= MANX_PATHS_ABANDONED;
  manx_paths_note(call->manx_first_bit + 1 + counter);
}

// A constructor's member initializers run before its frame is there, so their counts wait here. If one is
// overwritten, or is left by a constructor that threw, the counts fit no path and the runner leaves them out.
static volatile struct {
  const void* object;
  uint16_t function;
  uint16_t counter;
} early[EARLY_COUNT];

MANX_KEEP void manx_paths_count_early(const void* object, unsigned function, unsigned counter) {
  static unsigned next;
  uintptr_t earlier = 0;
  if (mode != RECORDING || !acquire(&earlier)) return;
  for (unsigned tries = 0; tries < EARLY_COUNT && early[next].object != NULL; ++tries)
    next = (next + 1) % EARLY_COUNT;
  early[next].object = object;
  early[next].function = (uint16_t)function;
  early[next].counter = (uint16_t)counter;
  next = (next + 1) % EARLY_COUNT;
  release(earlier);
}

MANX_KEEP void manx_paths_adopt(void* frame, const void* object) {
  struct ManxPathsCall* call = frame;
  for (unsigned index = 0; index < EARLY_COUNT; ++index) {
    if (early[index].object != object || early[index].function != call->manx_function) continue;
    const unsigned counter = early[index].counter;
    early[index].object = NULL;
    if (counter < call->manx_count) manx_paths_count(frame, counter);
  }
  // Counts that fit no path must hide none.
  call->manx_kept_up_to = UINT8_MAX;
}

MANX_KEEP void manx_paths_report(void* frame) {
  struct ManxPathsCall* call = frame;
  if ((call->manx_state & MANX_PATHS_ABANDONED) != 0) return;
  uint32_t hash[2] = {1, 1};
  bool is_kept = call->manx_kept_up_to != 0;
  mix(hash, call->manx_function);
  for (unsigned counter = 0; counter < call->manx_count; ++counter) {
    mix(hash, count_of(call, counter));
    is_kept &= count_of(call, counter) <= call->manx_kept_up_to || call->manx_kept_up_to == UINT8_MAX;
  }
  uintptr_t earlier = 0;
  if (!acquire_if_new(hash, &earlier)) return;
  if (is_kept || add_if_independent(call)) log_call(call);
  release(earlier);
}

MANX_KEEP void manx_paths_set(void* frame, unsigned flag) {
  struct ManxPathsCall* call = frame;
  call->manx_state |= (unsigned char)flag;
  if ((call->manx_state & ~MANX_PATHS_PENDING) != (MANX_PATHS_DECIDED | MANX_PATHS_STOPPING)) return;
  manx_paths_report(call);
  call->manx_state |= MANX_PATHS_ABANDONED;
  // What comes may be a reset.
  uintptr_t earlier = 0;
  if (mode != RECORDING || manx_probe_data.size == 0 || !acquire(&earlier)) return;
  send_log();
  release(earlier);
}

MANX_KEEP int manx_paths_was_pending(void* frame) {
  struct ManxPathsCall* call = frame;
  const int was_pending = call->manx_state & MANX_PATHS_PENDING;
  call->manx_state &= (unsigned char)~MANX_PATHS_PENDING;
  return was_pending;
}

MANX_KEEP void manx_paths_leave(void* frame) {
  const struct ManxPathsCall* call = frame;
  if (exceptions_in_flight() == call->manx_exceptions) manx_paths_report(frame);
}

// ---- Around each test

static void probes_flush(void) {
  uintptr_t earlier = 0;
  mode = 0;
  if (!acquire(&earlier)) return;
  send_log();
  release(earlier);
}

static void probes_begin(uint32_t first, uint32_t second) {
  (void)first;
  (void)second;
  for (size_t index = 0; index < sizeof bits; ++index) bits[index] = 0;
  for (size_t index = 0; index < RECENT_COUNT; ++index) recent[index][0] = recent[index][1] = 0;
  forget_rows();
  is_busy = false;
  mode = RECORDING;
}
