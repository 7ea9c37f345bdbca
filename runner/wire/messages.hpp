// messages.hpp: the structures of <manx/wire.h>, for a target of either word size.
#pragma once
#include <manx/wire.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include <algorithm>
#include <bit>
#include "support/bytes.hpp"
#include "support/duration.hpp"

namespace manx {

using Halt = wire::Halt<uint64_t>;
using Hello = wire::Hello<uint64_t>;

constexpr ManxCause cause_of(const Halt& halt) { return static_cast<ManxCause>(halt.cause & 31); }

struct WireCommand {
  ManxCommandType type = MANX_COMMAND_GREET;
  uint32_t token = 0;
  Address address = 0;
  uint64_t count = 0;
  Address setup = 0;
  Address teardown = 0;
  std::string arguments;
};

// The arguments with their CRC, as they follow the command or lie in the buffer for batches.
std::string encode_arguments(const WireCommand& command);

std::string encode(const WireCommand& command, size_t word_bytes);

// Enough bytes to finish any command that the target has only part of.
std::string command_padding(size_t word_bytes);

// For a structure that is all words.
template <class Words>
Words decode_words(std::string_view payload, size_t word_bytes) {
  std::array<uint64_t, sizeof(Words) / sizeof(uint64_t)> words{};
  for (uint64_t& word : words) {
    word = load<uint64_t>(payload.substr(0, word_bytes));
    payload.remove_prefix(std::min(word_bytes, payload.size()));
  }
  return std::bit_cast<Words>(words);
}

constexpr bool is_signed(ManxKind kind) { return kind == MANX_KIND_SIGNED || kind == MANX_KIND_SIGNED_128; }

struct Value {
  ManxKind kind = MANX_KIND_OTHER;
  std::string bytes;
};

// What a check, SKIP or NOTE sent.
struct CheckEvent {
  Address site = 0;  // as in the ELF file
  ManxCheck check = MANX_IS_MESSAGE;
  std::vector<Value> values;
  std::vector<Value> annotation;  // that the test's framework added to a failure
  size_t step = 0;                // of a scenario, from 1; 0 outside its steps
  Instant time;
};

}  // namespace manx
