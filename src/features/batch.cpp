// batch.cpp: makes many calls for one command, each with its own arguments and fixtures.
//
// The whole batch arrives before its first call, so a UART with no flow control loses nothing. It waits in a
// buffer of its own, and only one call's arguments are on the stack. TEST_WITH and STEP link this file.
#include <manx/arch.h>
#include <manx/detail/hooks.h>

#include "../core/link.hpp"
#include "../core/state.hpp"

#ifdef __linux__
// A PC has the room, and tests that do not stand together in the table gain too.
__asm__(MANX_HOOK_ENTRY("batch"));
#endif

#if !defined(MANX_BATCH_BYTES) && defined(__linux__)
#define MANX_BATCH_BYTES 2048
#elif !defined(MANX_BATCH_BYTES)
#define MANX_BATCH_BYTES 256
#endif
static_assert(MANX_BATCH_BYTES > 0 && MANX_BATCH_BYTES <= 4096, "MANX_BATCH_BYTES must be from 1 to 4096");

extern "C" {
MANX_KEEP uintptr_t manx_batch_buffer[(MANX_BATCH_BYTES + sizeof(uintptr_t) - 1) / sizeof(uintptr_t)];
}
__asm__(MANX_RECORD(MANX_RECORD_BATCH_BUFFER, "manx_batch_buffer", MANX_EXPAND_QUOTE(MANX_BATCH_BYTES), "",
                    MANX_NO_TEXT, MANX_NO_TEXT));

namespace manx::core {
namespace {

struct alignas(2 * sizeof(void*)) Slot {
  uint8_t bytes[2 * sizeof(void*)];
};

// It is taken after each record, where a CRC would be too slow.
uintptr_t batch_checksum(size_t size) {
  uintptr_t sum = 0;
  const size_t words = size / sizeof sum + 1;
  for (const uintptr_t *word = manx_batch_buffer, *end = word + words; word != end; ++word)
    sum = sum * 33 + *word;
  return sum;
}

// Each returns the byte after those that it has read.
const uint8_t* read_field(const uint8_t* next, volatile intptr_t& field) {
  uintptr_t bits = 0;
  for (unsigned shift = 0;; shift += 7) {
    bits |= uintptr_t{*next & 0x7fU} << shift;
    if (*next++ < 0x80) break;
  }
  field = static_cast<intptr_t>((bits >> 1) ^ (0 - (bits & 1)));
  return next;
}

const uint8_t* unpack(const uint8_t* next, void* place, size_t size) {
  unsigned mask = 0;
  for (size_t index = 0; index != size; ++index, mask >>= 1) {
    if (index % 8 == 0) mask = *next++;
    static_cast<uint8_t*>(place)[index] = (mask & 1) != 0 ? *next++ : 0;
  }
  return next;
}

const Entry* batch_entry(const Command& command, intptr_t distance) {
  return distance != 0 ? reinterpret_cast<const Entry*>(command.address +
                                                        static_cast<uintptr_t>(distance) * sizeof(Entry))
                       : nullptr;
}

}  // namespace

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wvla"

extern "C" MANX_KEEP void manx_batch_hook(const Command& command) {
  auto* const buffer = reinterpret_cast<uint8_t*>(manx_batch_buffer);
  const bool is_whole =
      command.setup != 0
          ? manx_wire_crc(command.token, buffer, command.argument_bytes + size_t{MANX_WIRE_CRC_BYTES}) == 0
          : receive_checked(buffer, command.argument_bytes, command.token);
  if (!is_whole) return;
  const uintptr_t checksum = batch_checksum(command.argument_bytes);
  // Volatile keeps the compiler from calling memset, which the image may not otherwise need.
  volatile intptr_t fields[MANX_BATCH_FIELDS];
  for (volatile intptr_t& field : fields) field = 0;
  uint32_t token_if_quiet = command.token + 1;
  state.phase = Phase::running;
  send(MANX_FRAME_STARTED);

  const uint8_t* next = buffer;
  for (uintptr_t calls_left = command.count;;) {
    unsigned head = *next++;
    for (volatile intptr_t& field : fields) {
      if ((head & 1) != 0) next = read_field(next, field);
      head >>= 1;
    }
    const size_t hook_slots = fields[MANX_BATCH_HOOKS] != 0 ? sizeof(manx::wire::Hooks) / sizeof(Slot) : 0;
    const auto own_slots = static_cast<size_t>(fields[MANX_BATCH_SLOTS]);
    // Unlike alloca, this is given back after each record.
    Slot arguments[hook_slots + own_slots + 1];
    unpack(buffer + command.argument_bytes - fields[MANX_BATCH_HOOKS], arguments, hook_slots * sizeof(Slot));
    next = unpack(next, arguments + hook_slots, own_slots * sizeof(Slot));
    state.arguments = reinterpret_cast<uint8_t*>(arguments);

    for (intptr_t index = 0;; ++index) {
      run_test(batch_entry(command, fields[MANX_BATCH_SETUP]),
               batch_entry(command, fields[MANX_BATCH_ENTRY] + index),
               batch_entry(command, fields[MANX_BATCH_TEARDOWN]));
      --calls_left;
      if (index == fields[MANX_BATCH_MORE_ENTRIES]) break;
      state.phase = Phase::running;
      send(MANX_FRAME_ENDED);
    }

    // A test's stray write must not change what a later one is given. The runner sends the rest again.
    const bool is_intact = batch_checksum(command.argument_bytes) == checksum;
    // No thread or handler may get a failure in between this decision and its frame.
    const uintptr_t earlier = manx_arch_lock();
    const bool stops = calls_left == 0 || !is_intact ||
                       (head == MANX_STOP_ON_FAILURE && state.phase == Phase::failed) ||
                       (head == MANX_STOP_ON_MESSAGE && next_token() != token_if_quiet);
    state.phase = stops ? Phase::idle : Phase::running;
    send(stops && calls_left != 0 ? MANX_FRAME_STOPPED : MANX_FRAME_ENDED);
    token_if_quiet = next_token();
    manx_arch_unlock(earlier);
    if (stops) return;
  }
}

#pragma GCC diagnostic pop

}  // namespace manx::core
