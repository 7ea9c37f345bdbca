// bytes.hpp: little-endian numbers in byte strings.
#pragma once
#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace manx {

static_assert(std::endian::native == std::endian::little);

using Address = uint64_t;
__extension__ using Unsigned128 = unsigned __int128;

// Bytes that are missing read as zero.
template <class T>
T load(std::string_view bytes) {
  T value{};
  if (!bytes.empty()) std::memcpy(&value, bytes.data(), std::min(bytes.size(), sizeof value));
  return value;
}

template <class T>
std::string_view bytes_of(const T& value, size_t size = sizeof(T)) {
  return {reinterpret_cast<const char*>(&value), size};
}

}  // namespace manx
