// double_free.cpp: finds a block that is freed again. glibc aborts then, but a board's library goes on.
//
// The ledger cannot tell such a block from one that is older than the test, so this asks the allocator's own
// state. The symbols are weak, since an image has one allocator, which may be the firmware's own.
#include <stdint.h>

#include "../features/failure.hpp"
#include "ledger.hpp"

#ifdef __linux__
bool manx::heap::fail_if_free(const void* /*block*/, const void* /*caller*/) { return false; }
#else
namespace manx::heap {

// Of newlib-nano and picolibc. A free chunk takes in its free neighbours.
struct FreeChunk {
  size_t size;
  const FreeChunk* next;
};
extern "C" __attribute__((weak)) const FreeChunk* __malloc_free_list;

// Of the full newlib. The third of its bins is the free chunk at the top of the heap.
extern "C" __attribute__((weak)) uintptr_t __malloc_av_[];
extern "C" __attribute__((weak)) uintptr_t __malloc_sbrk_base;

namespace {

bool is_in_free_list(uintptr_t block) {
  const Lock lock;
  for (const FreeChunk* chunk = __malloc_free_list; chunk != nullptr; chunk = chunk->next) {
    if (block - reinterpret_cast<uintptr_t>(chunk) < chunk->size) return true;
  }
  return false;
}

// A chunk's size stands before its block. Its lowest bit says that the chunk before it is in use.
bool is_free_in_full_newlib(uintptr_t block) {
  const auto header = [](uintptr_t of) { return reinterpret_cast<const size_t*>(of)[-1]; };
  const uintptr_t top = __malloc_av_[2] + 2 * sizeof(size_t);
  if (block < __malloc_sbrk_base) return false;
  if (block >= top) return block - top < (header(top) & ~size_t{3});
  return (header(block + (header(block) & ~size_t{3})) & 1) == 0;
}

}  // namespace

bool fail_if_free(const void* block, const void* caller) {
  const auto address = reinterpret_cast<uintptr_t>(block);
  const bool is_free = &__malloc_free_list != nullptr
                           ? block != nullptr && is_in_free_list(address)
                           : &__malloc_sbrk_base != nullptr && is_free_in_full_newlib(address);
  if (is_free) (features::Failure() << "this block has already been freed").report(caller);
  return is_free;
}

}  // namespace manx::heap
#endif
