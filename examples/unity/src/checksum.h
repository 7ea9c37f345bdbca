// checksum.h: the Fletcher-16 sum, and frames that end with it.
#ifndef CHECKSUM_H
#define CHECKSUM_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

uint16_t checksum(const uint8_t* bytes, size_t count);

// Appends two bytes, and returns the new size.
size_t frame_seal(uint8_t* frame, size_t count);
bool frame_is_whole(const uint8_t* frame, size_t size);

#endif
