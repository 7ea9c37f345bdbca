// registers.hpp: what the parts of the register fakes call in each other.
//
// A block's addresses are reserved and never readable, so each access faults. traps.cpp turns the
// fault into a read or write of model.cpp, which log.cpp records.
#pragma once
#include <manx/detail/register_calls.h>

#include "../../../features/failure.hpp"

namespace manx::registers {

struct Span {
  uintptr_t address;
  size_t bytes;

  [[nodiscard]] bool overlaps(Span other) const {
    return address < other.address + other.bytes && other.address < address + bytes;
  }
  [[nodiscard]] bool holds(Span other) const {
    return address <= other.address && other.address + other.bytes <= address + bytes;
  }
};

// A range that FAKE_REGISTERS declared.
struct Block {
  Span span;
  uint8_t* planes;  // a byte for each byte, for each of the first four rules
  const void* site;
};

// Null if no one block has all of it.
const Block* block_of(Span span);

// Ends the test unless a block has the register.
Span modelled(const volatile void* address, size_t bytes, const void* site);

// The bits that a register has for one rule, which touches nothing else.
uint64_t bits_of(Span span, ManxRegisterRule rule);
void set_bits(Span span, ManxRegisterRule rule, uint64_t bits);
void drop_blocks();

// An access by the driver.
uint64_t read(Span span);
void write(Span span, uint64_t value);

// Returns false if the system has no memory for the log.
bool open_log();
void log_access(Span span, bool is_write, uint64_t value);

// Returns false if the system refuses.
bool catch_accesses();
void release_accesses();

}  // namespace manx::registers
