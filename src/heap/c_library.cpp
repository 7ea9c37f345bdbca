// c_library.cpp: the C library's allocators, as the linker's --wrap renames them.
//
// What the library allocates for itself, such as stdout's buffer, passes these by and is no leak.
#include <malloc.h>
#include <manx/arch.h>
#include <manx/heap.h>
#include <string.h>

#include "ledger.hpp"

using namespace manx::heap;

#define MANX_ALLOCATOR extern "C" MANX_KEEP __attribute__((noinline))

extern "C" void* __real_calloc(size_t count, size_t size);
extern "C" void* __real_realloc(void* block, size_t size);

namespace {

// picolibc's calloc and realloc call malloc, which must not count as a second allocation.
#ifdef __linux__
thread_local
#endif
    size_t size_under_way;

char* copy_text(const char* text, size_t length, const void* caller) {
  auto* copy = static_cast<char*>(allocate(length + 1, caller));
  if (copy != nullptr) static_cast<char*>(memcpy(copy, text, length))[length] = 0;
  return copy;
}

}  // namespace

MANX_ALLOCATOR void* __wrap_malloc(size_t size) {
  return size != 0 && size == size_under_way ? __real_malloc(size)
                                             : allocate(size, __builtin_return_address(0));
}

MANX_ALLOCATOR void __wrap_free(void* block) {
  strike_out(block);
  __real_free(block);
}

MANX_ALLOCATOR void* __wrap_calloc(size_t count, size_t size) {
  size_under_way = count * size;
  void* block = manx_may_allocate() ? __real_calloc(count, size) : nullptr;
  size_under_way = 0;
  enter(block, count * size, __builtin_return_address(0));
  return block;
}

// newlib's own aligned_alloc does not link.
MANX_ALLOCATOR void* __wrap_aligned_alloc(size_t alignment, size_t size) {
  void* block = manx_may_allocate() ? memalign(alignment, size) : nullptr;
  enter(block, size, __builtin_return_address(0));
  return block;
}

// A block from before the test stays its owner's when it grows.
MANX_ALLOCATOR void* __wrap_realloc(void* block, size_t size) {
  if (size != 0 && !manx_may_allocate()) return nullptr;
  // Once the block has moved, another thread could be given its address.
  size_t old_size = 0;
  const bool is_the_tests = block == nullptr || strike_out(block, &old_size);
  size_under_way = size;
  void* moved = __real_realloc(block, size);
  size_under_way = 0;
  const bool has_stayed = moved == nullptr && size != 0;
  if (is_the_tests)
    enter(has_stayed ? block : moved, has_stayed ? old_size : size, __builtin_return_address(0));
  return moved;
}

MANX_ALLOCATOR char* __wrap_strdup(const char* text) {
  return copy_text(text, strlen(text), __builtin_return_address(0));
}

MANX_ALLOCATOR char* __wrap_strndup(const char* text, size_t most) {
  return copy_text(text, strnlen(text, most), __builtin_return_address(0));
}

// The library grows the caller's buffer. Both glibc and newlib have it under this name.
extern "C" ptrdiff_t __real___getdelim(char** line, size_t* size, int end, void* file);

static ptrdiff_t read_until(char** line, size_t* size, int end, void* file, const void* caller) {
  const bool is_the_tests = *line == nullptr || strike_out(*line);
  const ptrdiff_t count = __real___getdelim(line, size, end, file);
  if (is_the_tests) enter(*line, *size, caller);
  return count;
}

MANX_ALLOCATOR ptrdiff_t __wrap_getline(char** line, size_t* size, void* file) {
  return read_until(line, size, '\n', file, __builtin_return_address(0));
}

MANX_ALLOCATOR ptrdiff_t __wrap_getdelim(char** line, size_t* size, int end, void* file) {
  return read_until(line, size, end, file, __builtin_return_address(0));
}

MANX_ALLOCATOR __attribute__((alias("__wrap_getdelim"))) ptrdiff_t __wrap___getdelim(char** line,
                                                                                     size_t* size, int end,
                                                                                     void* file);
