// unity_memory.cpp: counts a test's allocations, and guards each end of a block.
#include <string.h>  // first, since picolibc's names free, which the next header makes a macro

#include <manx/compat/unity_memory.h>

#include "unity_test.hpp"

#undef malloc
#undef free
#undef unity_free
#undef UnityMalloc_EndTest

namespace {

constexpr char guard[] = "MANX";

struct alignas(max_align_t) Header {
  size_t size;
  size_t size_complement;
};

int live_blocks;
int allocations_left = -1;  // negative for any number

[[noreturn]] void fail(const void* site, const char* why) {
  manx::unity::fail_saying(site, why);
  manx_unity_stop();
}

// Returns whether its guards were whole.
bool release(void* block) {
  Header* header = static_cast<Header*>(block) - 1;
  const bool is_whole = header->size == ~header->size_complement &&
                        memcmp(static_cast<char*>(block) + header->size, guard, sizeof guard) == 0;
  --live_blocks;
  free(header);
  return is_whole;
}

}  // namespace

void UnityMalloc_StartTest() {
  live_blocks = 0;
  allocations_left = -1;
}

__attribute__((noinline)) void UnityMalloc_EndTest() {
  allocations_left = -1;
  if (live_blocks != 0) fail(__builtin_return_address(0), "this test leaks memory");
}

void UnityMalloc_MakeMallocFailAfterCount(int count) { allocations_left = count; }

void* unity_malloc(size_t size) {
  if (allocations_left == 0) return nullptr;
  if (allocations_left > 0) --allocations_left;
  auto* header = size != 0 && size < SIZE_MAX / 2
                     ? static_cast<Header*>(malloc(sizeof(Header) + size + sizeof guard))
                     : nullptr;
  if (header == nullptr) return nullptr;
  *header = {size, ~size};
  memcpy(reinterpret_cast<char*>(header + 1) + size, guard, sizeof guard);
  ++live_blocks;
  return header + 1;
}

void* unity_calloc(size_t count, size_t size) {
  void* block = __builtin_mul_overflow(count, size, &size) ? nullptr : unity_malloc(size);
  return block != nullptr ? memset(block, 0, size) : nullptr;
}

__attribute__((noinline)) void unity_free(void* block) {
  if (block != nullptr && !release(block)) fail(__builtin_return_address(0), "the block was overrun");
}

__attribute__((noinline)) void* unity_realloc(void* block, size_t size) {
  if (block == nullptr) return unity_malloc(size);
  const size_t old_size = (static_cast<Header*>(block) - 1)->size;
  if (size != 0 && size <= old_size) return block;
  void* moved = size != 0 ? unity_malloc(size) : nullptr;
  if (moved == nullptr && size != 0) return nullptr;
  if (moved != nullptr) memcpy(moved, block, old_size);
  if (!release(block)) fail(__builtin_return_address(0), "the block was overrun");
  return moved;
}
