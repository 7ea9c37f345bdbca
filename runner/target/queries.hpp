// queries.hpp: the questions that a waiting target answers over its link. Each gives nothing if it does not.
#pragma once
#include <cstdint>
#include <optional>
#include <string>

#include "target/target.hpp"

namespace manx {

std::optional<std::string> query_memory(Target& target, size_t word_bytes, Address address, size_t size);

struct CrcAnswer {
  std::optional<uint32_t> crc;
  bool has_faulted = false;  // at reading that memory, and answers from its fault handler from now on
};
CrcAnswer query_crc(Target& target, size_t word_bytes, Address address, size_t size);

}  // namespace manx
