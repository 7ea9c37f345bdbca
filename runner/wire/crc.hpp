// crc.hpp: <manx/wire.h>, in the runner's terms.
#pragma once
#include <manx/wire.h>

#include <cstdint>
#include <string_view>

namespace manx {

constexpr bool is_signed(ManxKind kind) { return kind == MANX_KIND_SIGNED || kind == MANX_KIND_SIGNED_128; }

inline uint32_t crc_of(uint32_t seed, std::string_view bytes) {
  return manx_wire_crc(seed, reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
}

}  // namespace manx
