// c_library.cpp: the C library's allocators, as the linker's --wrap renames them. wrapped.txt lists them.
//
// What the library allocates for itself, such as stdout's buffer, passes these by and is no leak.
#include <errno.h>
#include <manx/heap.h>

#include "ledger.hpp"

using namespace manx::heap;

extern "C" {
void* __real_calloc(size_t count, size_t size);
void* __real_realloc(void* block, size_t size);
}

namespace {

// picolibc's calloc and realloc call malloc, which must not count as a second allocation.
#ifdef __linux__
thread_local
#endif
    size_t size_under_way;

// A block from before the test stays its owner's when it grows.
void* resize(void* block, size_t size, const void* caller) {
  if (size != 0 && !manx_may_allocate()) return nullptr;
  // Once the block has moved, another thread could be given its address.
  size_t old_size = 0;
  const bool is_the_tests = block == nullptr || strike_out(block, &old_size);
  if (!is_the_tests && fail_if_free(block, caller)) return nullptr;
  size_under_way = size;
  void* moved = __real_realloc(block, size);
  size_under_way = 0;
  const bool has_stayed = moved == nullptr && size != 0;
  if (is_the_tests) enter(has_stayed ? block : moved, has_stayed ? old_size : size, caller);
  return moved;
}

}  // namespace

MANX_ALLOCATOR void* __wrap_malloc(size_t size) {
  return size != 0 && size == size_under_way ? __real_malloc(size)
                                             : allocate(size, __builtin_return_address(0));
}

MANX_ALLOCATOR void __wrap_free(void* block) {
  if (strike_out(block) || !fail_if_free(block, __builtin_return_address(0))) __real_free(block);
}

MANX_ALLOCATOR void* __wrap_calloc(size_t count, size_t size) {
  size_under_way = count * size;
  void* block = manx_may_allocate() ? __real_calloc(count, size) : nullptr;
  size_under_way = 0;
  enter(block, count * size, __builtin_return_address(0));
  return block;
}

MANX_ALLOCATOR void* __wrap_realloc(void* block, size_t size) {
  return resize(block, size, __builtin_return_address(0));
}

MANX_OTHER_ALLOCATOR void* __wrap_reallocarray(void* block, size_t count, size_t size) {
  size_t bytes = 0;
  if (!__builtin_mul_overflow(count, size, &bytes)) return resize(block, bytes, __builtin_return_address(0));
  errno = ENOMEM;
  return nullptr;
}

MANX_OTHER_ALLOCATOR void* __wrap_reallocf(void* block, size_t size) {
  void* moved = resize(block, size, __builtin_return_address(0));
  if (moved == nullptr && size != 0) __wrap_free(block);
  return moved;
}

MANX_OTHER_ALLOCATOR void __wrap_free_sized(void* block, size_t /*size*/) { __wrap_free(block); }

MANX_OTHER_ALLOCATOR void __wrap_free_aligned_sized(void* block, size_t /*alignment*/, size_t /*size*/) {
  __wrap_free(block);
}

// newlib has no posix_memalign, and so its aligned_alloc does not link.
MANX_ALLOCATOR void* __wrap_aligned_alloc(size_t alignment, size_t size) {
  return allocate_aligned(alignment, size, __builtin_return_address(0));
}

MANX_OTHER_ALLOCATOR void* __wrap_memalign(size_t alignment, size_t size) {
  return allocate_aligned(alignment, size, __builtin_return_address(0));
}

MANX_OTHER_ALLOCATOR int __wrap_posix_memalign(void** result, size_t alignment, size_t size) {
  if (alignment < sizeof(void*) || (alignment & (alignment - 1)) != 0) return EINVAL;
  void* block = allocate_aligned(alignment, size, __builtin_return_address(0));
  if (block == nullptr) return ENOMEM;
  *result = block;
  return 0;
}

// newlib has these two in one object, which would clash with a program that has its own of either.
MANX_OTHER_ALLOCATOR void* __wrap_valloc(size_t size) {
  return allocate_aligned(page_bytes(), size, __builtin_return_address(0));
}

MANX_OTHER_ALLOCATOR void* __wrap_pvalloc(size_t size) {
  const size_t rounded = (size + page_bytes() - 1) & ~(page_bytes() - 1);
  void* block = manx_may_allocate() && rounded >= size ? __real_memalign(page_bytes(), rounded) : nullptr;
  return adopt(block, size, __builtin_return_address(0));
}
