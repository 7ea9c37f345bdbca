// blocks.cpp: reserves the addresses of faked registers, and keeps their bits somewhere else.
#include <errno.h>
#include <sys/mman.h>

#include "../system.hpp"
#include "registers.hpp"

using manx::features::Failure;

namespace manx::registers {
namespace {

constexpr size_t max_blocks = 64;
constexpr size_t plane_count = MANX_RULE_READ_CLEARS + 1;
constexpr uintptr_t page_bytes = 4096;

Block blocks[max_blocks];
size_t block_count;

// Blocks may share pages, so each gap between the earlier ones is reserved by itself.
Span reservations[2 * max_blocks];
size_t reservation_count;

bool is_reserved(uintptr_t page) {
  for (size_t at = 0; at != reservation_count; ++at) {
    if (reservations[at].holds({page, 1})) return true;
  }
  return false;
}

bool reserve(Span span) {
  for (uintptr_t first = span.address & ~(page_bytes - 1); first < span.address + span.bytes;
       first += page_bytes) {
    if (is_reserved(first)) continue;
    uintptr_t end = first;
    while (end < span.address + span.bytes && !is_reserved(end)) end += page_bytes;
    const long mapped =
        arch::system_call(SYS_mmap, first, end - first, PROT_NONE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0);
    // Nothing can be mapped in the lowest pages, so an access there faults anyway.
    if (mapped == -EPERM || mapped == -EACCES) continue;
    if (mapped < 0) return false;
    reservations[reservation_count++] = {static_cast<uintptr_t>(mapped), end - first};
    if (static_cast<uintptr_t>(mapped) != first) return false;
    first = end - page_bytes;
  }
  return true;
}

uint8_t* bytes_of(Span span, ManxRegisterRule rule) {
  const Block& block = *block_of(span);
  return block.planes + rule * block.span.bytes + (span.address - block.span.address);
}

}  // namespace

const Block* block_of(Span span) {
  for (size_t at = 0; at != block_count; ++at) {
    if (blocks[at].span.holds(span)) return &blocks[at];
  }
  return nullptr;
}

Span modelled(const volatile void* address, size_t bytes, const void* site) {
  const Span span{reinterpret_cast<uintptr_t>(address), bytes};
  if (bytes > sizeof(uint64_t))
    (Failure() << "this is " << bytes << " bytes wide. Name one register, of up to 8").end_test(site);
  if (block_of(span) == nullptr)
    ((Failure() << "the register at ").hex(span.address) << " is in no block of FAKE_REGISTERS")
        .end_test(site);
  return span;
}

uint64_t bits_of(Span span, ManxRegisterRule rule) {
  const uint8_t* bytes = bytes_of(span, rule);
  uint64_t bits = 0;
  for (size_t at = 0; at != span.bytes; ++at) bits |= uint64_t{bytes[at]} << 8 * at;
  return bits;
}

void set_bits(Span span, ManxRegisterRule rule, uint64_t bits) {
  uint8_t* bytes = bytes_of(span, rule);
  for (size_t at = 0; at != span.bytes; ++at) bytes[at] = static_cast<uint8_t>(bits >> 8 * at);
}

void drop_blocks() {
  for (; block_count != 0; --block_count)
    arch::system_call(SYS_munmap, blocks[block_count - 1].planes,
                      plane_count * blocks[block_count - 1].span.bytes);
  for (; reservation_count != 0; --reservation_count) {
    const Span pages = reservations[reservation_count - 1];
    arch::system_call(SYS_munmap, pages.address, pages.bytes);
  }
}

}  // namespace manx::registers

using namespace manx::registers;

MANX_NOTHROW bool manx_registers_add(uintptr_t address, size_t bytes) {
  const void* site = __builtin_return_address(0);
  const Span span{address, bytes};
  if (bytes == 0 || bytes > UINT32_MAX || address > UINTPTR_MAX - bytes)
    (Failure() << "a block of registers has from 1 byte to 4 GiB").end_test(site);
  if (block_of(span) != nullptr) return true;
  for (size_t at = 0; at != block_count; ++at) {
    if (blocks[at].span.overlaps(span))
      ((Failure() << "this block overlaps the one at ").hex(blocks[at].span.address)).end_test(site);
  }
  if (block_count == max_blocks)
    (Failure() << "a test has a limit of " << max_blocks << " blocks").end_test(site);
  if (!reserve(span)) {
    ((Failure() << "this process already uses the memory at ").hex(address)
     << ". Link with -pie. Under AddressSanitizer, stay below 0x7fff8000")
        .end_test(site);
  }
  void* const planes = manx::arch::map_memory(plane_count * bytes);
  if (planes == nullptr || !open_log() || !catch_accesses())
    (Failure() << "the system refuses the memory that register fakes need").end_test(site);
  blocks[block_count++] = {span, static_cast<uint8_t*>(planes), site};
  return true;
}
