// crc.hpp: the checksum of <manx/wire.h>, for a string of bytes.
#pragma once
#include <manx/wire.h>

#include <cstdint>
#include <string_view>

namespace manx {

inline uint32_t crc_of(uint32_t seed, std::string_view bytes) {
  return manx_wire_crc(seed, reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
}

}  // namespace manx
