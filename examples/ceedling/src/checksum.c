#include "checksum.h"

uint8_t checksum(const uint8_t* data, size_t size) {
  uint8_t sum = 0;
  while (size-- != 0) sum = (uint8_t)(sum - *data++);
  return sum;
}
