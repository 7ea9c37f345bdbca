// ledger.hpp: the blocks that the running test holds.
//
// Their notes are allocated apart from them, so a block from before the test, or from a library that
// is not wrapped, can be freed as usual.
#pragma once
#include <manx/arch.h>
#include <stddef.h>

#define MANX_ALLOCATOR extern "C" MANX_KEEP __attribute__((noinline))

// A test that wraps one of the rarer functions for its own ends wins.
#define MANX_OTHER_ALLOCATOR MANX_ALLOCATOR __attribute__((weak))

// Defines the two forms of a function like printf or scanf. `call` uses `format` and `values`.
#define MANX_WRAP_FORMATTED(Result, name, list_name, call, ...)                                \
  MANX_OTHER_ALLOCATOR Result __wrap_##list_name(__VA_ARGS__, va_list values) { return call; } \
  MANX_OTHER_ALLOCATOR Result __wrap_##name(__VA_ARGS__, ...) {                                \
    va_list values;                                                                            \
    va_start(values, format);                                                                  \
    Result result = call;                                                                      \
    va_end(values);                                                                            \
    return result;                                                                             \
  }

extern "C" void* __real_malloc(size_t size);
extern "C" void* __real_memalign(size_t alignment, size_t size);
extern "C" void __real_free(void* block);
extern "C" unsigned long __getauxval(unsigned long type);

namespace manx::heap {

// `caller` is the return address of the call that asked for it.
void enter(const void* block, size_t size, const void* caller);

// Returns whether the block was there.
bool strike_out(const void* block, size_t* size = nullptr);

// As malloc, with the ledger kept.
void* allocate(size_t size, const void* caller);
void* allocate_aligned(size_t alignment, size_t size, const void* caller);

// Enters a block that a function of the library gave. The firmware's own version of that function may have
// entered it already, through malloc.
template <class T>
T* adopt(T* block, size_t size, const void* caller) {
  strike_out(block);
  enter(block, size, caller);
  return block;
}

// Fails the test, and returns true, if the C library of a board holds this block as free.
bool fail_if_free(const void* block, const void* caller);

inline size_t page_bytes() {
#ifdef __linux__
  constexpr unsigned long page_size_entry = 6;  // AT_PAGESZ
  return __getauxval(page_size_entry);
#else
  return 4096;
#endif
}

// Only on the PC. Watches those that have been loaded since the last call.
void watch_shared_libraries();

// Keeps interrupts and other threads out. The allocator may take a lock of its own, so never call it under
// this.
class Lock {
 public:
  Lock() : earlier_(manx_arch_lock()) {}
  Lock(const Lock&) = delete;
  ~Lock() { manx_arch_unlock(earlier_); }

 private:
  uintptr_t earlier_;
};

}  // namespace manx::heap
