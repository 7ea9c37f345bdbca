// rtt.cpp: hostops through two rings in RAM, which a debug probe reads and writes while the core runs.
//
// A write returns only when the probe has taken its bytes. A reset or a wild store may come at any time, and
// would destroy what was still in the ring: a failure, or the frame that says which test is running.
#include <manx/arch.h>
#include <manx/detail/records.h>
#include <manx/detail/rtt.h>
#include <manx/port.h>

__asm__(MANX_RECORD(MANX_RECORD_HOSTOPS, "0", "0", "rtt", MANX_NO_TEXT, MANX_NO_TEXT));

#pragma weak manx_idle
#pragma weak manx_arch_sync_memory

extern "C" {
alignas(32) MANX_KEEP volatile ManxRtt manx_rtt;
extern __attribute__((weak)) char seggers_block[] __asm__("_SEGGER_RTT");
}

static_assert(offsetof(ManxRtt, up[0].read_offset) % 32 == 0 &&
              offsetof(ManxRtt, down.read_offset) % 32 == 0 && offsetof(ManxRtt, up_bytes) % 32 == 0 &&
              sizeof(ManxRtt) % 32 == 0);

namespace {

constexpr uint32_t blocks_when_full = 2;
constexpr size_t id_bytes = sizeof manx_rtt.id;

void share(const volatile void* first, size_t size) {
  if (manx_arch_sync_memory != nullptr) manx_arch_sync_memory(first, size);
}

void share_control_block() { share(&manx_rtt, offsetof(ManxRtt, up_bytes)); }

const char* block_id() {
  static constexpr char ids[][id_bytes] = {MANX_RTT_ID, MANX_RTT_OTHER_ID};
  return ids[seggers_block != nullptr ? 1 : 0];
}

uint32_t address_of(const volatile uint8_t* bytes) {
  return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(bytes));
}

void set_up(volatile ManxRttRing& ring, const volatile uint8_t* bytes, uint32_t size) {
  ring.address = address_of(bytes);
  ring.size = size;
  ring.flags = blocks_when_full;
}

bool is_sound(const volatile ManxRttRing& ring, const volatile uint8_t* bytes, uint32_t size) {
  return ring.address == address_of(bytes) && ring.size == size && ring.write_offset < size &&
         ring.read_offset < size;
}

// Takes in what the probe has written. A block that a test has overwritten is made again.
void refresh() {
  share_control_block();
  bool is_whole = is_sound(manx_rtt.up[0], manx_rtt.up_bytes, MANX_RTT_UP_BYTES) &&
                  is_sound(manx_rtt.down, manx_rtt.down_bytes, MANX_RTT_DOWN_BYTES);
  for (size_t index = 0; index != id_bytes; ++index) is_whole &= manx_rtt.id[index] == block_id()[index];
  if (!is_whole) manx_hostops_open();
}

bool is_empty(const volatile ManxRttRing& ring) { return ring.write_offset == ring.read_offset; }

void wait_for_probe() {
  if (manx_idle != nullptr) manx_idle();
  refresh();
}

// Returns how many bytes had room.
size_t put(const uint8_t* bytes, size_t count) {
  const uintptr_t earlier = manx_arch_lock();
  refresh();
  volatile ManxRttRing& up = manx_rtt.up[0];
  const uint32_t first = up.write_offset;
  const size_t room = (up.read_offset - first - 1) % MANX_RTT_UP_BYTES;
  if (count > room) count = room;
  for (size_t index = 0; index != count; ++index)
    manx_rtt.up_bytes[(first + index) % MANX_RTT_UP_BYTES] = bytes[index];
  share(manx_rtt.up_bytes, MANX_RTT_UP_BYTES);
  up.write_offset = static_cast<uint32_t>((first + count) % MANX_RTT_UP_BYTES);
  share_control_block();
  manx_arch_unlock(earlier);
  return count;
}

}  // namespace

// A reader trusts the block once it sees the whole id, so that goes first and comes last.
void manx_hostops_open() {
  manx_rtt.id[0] = 0;
  share_control_block();
  auto* bytes = reinterpret_cast<volatile uint8_t*>(&manx_rtt);
  for (size_t index = 0; index != offsetof(ManxRtt, up_bytes); ++index) bytes[index] = 0;
  manx_rtt.up_count = MANX_RTT_UP_RINGS;
  manx_rtt.down_count = 1;
  set_up(manx_rtt.up[0], manx_rtt.up_bytes, MANX_RTT_UP_BYTES);
  set_up(manx_rtt.down, manx_rtt.down_bytes, MANX_RTT_DOWN_BYTES);
  share(&manx_rtt, sizeof manx_rtt);
  for (size_t index = id_bytes; index-- != 0;) manx_rtt.id[index] = block_id()[index];
  share_control_block();
}

void manx_hostops_write(const uint8_t* bytes, size_t count) {
  if (manx_idle != nullptr) manx_idle();
  while (count != 0) {
    const size_t taken = put(bytes, count);
    bytes += taken;
    count -= taken;
    while (!is_empty(manx_rtt.up[0])) wait_for_probe();
  }
}

size_t manx_hostops_read(uint8_t* bytes, size_t capacity) {
  volatile ManxRttRing& down = manx_rtt.down;
  for (refresh(); is_empty(down);) wait_for_probe();
  const uint32_t first = down.read_offset;
  const size_t waiting = (down.write_offset - first) % MANX_RTT_DOWN_BYTES;
  const size_t count = waiting < capacity ? waiting : capacity;
  share(manx_rtt.down_bytes, MANX_RTT_DOWN_BYTES);
  for (size_t index = 0; index != count; ++index)
    bytes[index] = manx_rtt.down_bytes[(first + index) % MANX_RTT_DOWN_BYTES];
  down.read_offset = static_cast<uint32_t>((first + count) % MANX_RTT_DOWN_BYTES);
  share_control_block();
  return count;
}
