#include "checksum.h"

uint16_t checksum(const uint8_t* bytes, size_t count) {
  unsigned low = 0;
  unsigned high = 0;
  for (size_t at = 0; at < count; ++at) {
    low = (low + bytes[at]) % 255;
    high = (high + low) % 255;
  }
  return (uint16_t)(high << 8 | low);
}

size_t frame_seal(uint8_t* frame, size_t count) {
  const uint16_t sum = checksum(frame, count);
  frame[count] = (uint8_t)sum;
  frame[count + 1] = (uint8_t)(sum >> 8);
  return count + 2;
}

bool frame_is_whole(const uint8_t* frame, size_t size) {
  return size >= 2 && checksum(frame, size - 2) == (frame[size - 2] | frame[size - 1] << 8);
}
