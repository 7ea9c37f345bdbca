#include "link.hpp"

#include <manx/arch.h>
#include <manx/detail/calls.h>
#include <manx/port.h>

#include "state.hpp"

#pragma weak manx_idle

namespace manx::core {
namespace {

// `seal` is the complement of `counter`, which RAM that is fresh or overwritten is not.
struct {
  uint32_t counter;
  uint32_t seal;
} sequence;

}  // namespace

uint32_t digest_of(const uint8_t* bytes, size_t count) {
  uint32_t digest = Command::crc_seed;
  for (; count != 0; --count) {
    if (count % 64 == 0 && manx_idle != nullptr) manx_idle();
    digest = manx_wire_crc(digest, bytes++, 1);
  }
  return digest;
}

void adopt_token(uint32_t token) {
  sequence.counter = token;
  sequence.seal = ~token;
}

uint32_t next_token() { return sequence.counter; }

bool is_link_intact() { return sequence.seal == ~sequence.counter; }

bool repair_link() {
  if (is_link_intact()) return true;
  adopt_token(0);
  manx_hostops_open();
  return false;
}

void send(unsigned type, const void* payload, size_t size) {
  uint8_t frame[MANX_WIRE_HEADER_BYTES + MANX_WIRE_PAYLOAD_BYTES + MANX_WIRE_CRC_BYTES];
  const uintptr_t earlier = manx_arch_lock();
  if (!repair_link()) manx_arch_halt(MANX_CAUSE_OVERWRITTEN, 0);
  const uint32_t counter = sequence.counter;
  adopt_token(counter + 1);

  frame[0] = MANX_WIRE_MARK;
  frame[1] = static_cast<uint8_t>(type);
  frame[2] = static_cast<uint8_t>(counter);
  frame[3] = static_cast<uint8_t>(size);
  uint8_t* end = frame + MANX_WIRE_HEADER_BYTES;
  // Volatile keeps the compiler from calling memcpy, which the image may not otherwise need.
  for (const auto* from = static_cast<const volatile uint8_t*>(payload); size != 0; --size) *end++ = *from++;
  uint32_t crc = manx_wire_crc(counter, frame, static_cast<size_t>(end - frame));
  for (int count = MANX_WIRE_CRC_BYTES; count != 0; --count, crc >>= 8) *end++ = static_cast<uint8_t>(crc);

  manx_hostops_write(frame, static_cast<size_t>(end - frame));
  if (type >= MANX_FRAME_ENDED) state.padding_blocks = 0;
  for (unsigned left = type >= MANX_FRAME_FAILED ? state.padding_blocks : 0; left != 0; --left) {
    constexpr size_t block_bytes = 64;
    for (volatile uint8_t* to = frame; to != frame + block_bytes; ++to) *to = MANX_WIRE_PADDING;
    manx_hostops_write(frame, block_bytes);
  }
  manx_arch_unlock(earlier);
}

// The CRC keeps pace with the bytes, so a UART with no FIFO is never left waiting for long.
bool receive_checked(uint8_t* bytes, size_t size, uint32_t seed) {
  for (size += MANX_WIRE_CRC_BYTES; size != 0;) {
    const size_t count = manx_hostops_read(bytes, size);
    seed = manx_wire_crc(seed, bytes, count);
    bytes += count;
    size -= count;
  }
  return seed == 0;
}

void receive_command(Command& command) {
  auto* bytes = reinterpret_cast<uint8_t*>(&command);
  do {
    manx_hostops_read(bytes, 1);
  } while (!receive_rest(command));
}

}  // namespace manx::core

MANX_NOTHROW void manx_send_value(int kind, const void* bytes, size_t size) {
  const auto* next = static_cast<const uint8_t*>(bytes);
  for (;; kind = MANX_KIND_MORE, next += MANX_WIRE_PAYLOAD_BYTES, size -= MANX_WIRE_PAYLOAD_BYTES) {
    const size_t count = size < MANX_WIRE_PAYLOAD_BYTES ? size : size_t{MANX_WIRE_PAYLOAD_BYTES};
    manx::core::send(static_cast<unsigned>(MANX_FRAME_VALUE + kind), next, count);
#if __LDBL_MANT_DIG__ == 113
    if (kind == MANX_KIND_LONG_DOUBLE) manx::core::send(MANX_FRAME_VALUE + MANX_KIND_MORE, "", 1);
#endif
    if (count == size) return;
  }
}
