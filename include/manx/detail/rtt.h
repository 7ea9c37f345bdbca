// rtt.h: the memory of the rtt back end, which the target and the runner both use.
//
// From `id` to the end of `down` it is a control block in the layout of SEGGER's RTT, so any RTT reader can
// carry the link. The unused words put each 32-byte cache line in the hands of one writer. Otherwise the
// target, in cleaning a line, would undo what the probe had just written to it.
#ifndef MANX_DETAIL_RTT_H
#define MANX_DETAIL_RTT_H
#include <stdint.h>

#define MANX_RTT_ID "SEGGER RTT"
// For an image that also has SEGGER's own code, whose block is the one that a viewer should find.
#define MANX_RTT_OTHER_ID "MANX RTT"

enum { MANX_RTT_UP_BYTES = 512, MANX_RTT_DOWN_BYTES = 256, MANX_RTT_UP_RINGS = 4 };

// It is empty when the offsets are equal.
struct ManxRttRing {
  uint32_t name;
  uint32_t address;
  uint32_t size;
  uint32_t write_offset;
  uint32_t read_offset;
  uint32_t flags;
};

struct ManxRtt {
  uint32_t unused_1[6];
  char id[16];
  uint32_t up_count;
  uint32_t down_count;
  struct ManxRttRing up[MANX_RTT_UP_RINGS];  // to the host; only the first is used
  struct ManxRttRing down;
  uint32_t unused_2[6];
  uint8_t up_bytes[MANX_RTT_UP_BYTES];
  uint8_t down_bytes[MANX_RTT_DOWN_BYTES];
};

#endif
