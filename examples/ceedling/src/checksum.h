#ifndef CHECKSUM_H
#define CHECKSUM_H
#include <stddef.h>
#include <stdint.h>

/* The byte that brings the sum to zero. */
uint8_t checksum(const uint8_t* data, size_t size);

#endif
