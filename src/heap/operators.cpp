// operators.cpp: new and delete. They are replaced, not wrapped, since a shared libstdc++ frees what inline
// code allocated. Each is weak, so the firmware's own wins.
#include <stdlib.h>

#include "ledger.hpp"

using manx::heap::allocate;
using manx::heap::allocate_aligned;

// An image that is all C has no <new>, and drops these functions.
namespace std {
struct nothrow_t;
enum class align_val_t : size_t;
#ifdef __linux__
// A sanitizer's shared library has these operators too, which keeps them even then.
__attribute__((weak))
#endif
void __throw_bad_alloc();
}  // namespace std

#define MANX_OPERATOR __attribute__((weak, noinline))

using Nothrow = const std::nothrow_t&;
using std::align_val_t;

namespace {

void* or_throw(void* block) {
  if (block == nullptr) std::__throw_bad_alloc();
  return block;
}

void* new_block(size_t size, const void* caller) { return allocate(size != 0 ? size : 1, caller); }

void* new_block(size_t size, align_val_t alignment, const void* caller) {
  return allocate_aligned(static_cast<size_t>(alignment), size != 0 ? size : 1, caller);
}

}  // namespace

extern "C" __attribute__((noinline)) void* manx_new(size_t size) {
  return or_throw(new_block(size, __builtin_return_address(0)));
}
extern "C" __attribute__((noinline)) void* manx_new_aligned(size_t size, align_val_t alignment) {
  return or_throw(new_block(size, alignment, __builtin_return_address(0)));
}
__attribute__((weak, alias("manx_new"))) void* operator new(size_t size);
__attribute__((weak, alias("manx_new_aligned"))) void* operator new(size_t size, align_val_t alignment);

namespace {

// The other forms must go to the firmware's own new, if it has one, since its delete will get their blocks.
template <class... Alignment>
void* new_as(void* (*ours)(size_t, Alignment...), const void* caller, size_t size, Alignment... alignment) {
  void* (*const volatile linked)(size_t, Alignment...) = operator new;
  return linked != ours ? linked(size, alignment...) : new_block(size, alignment..., caller);
}

}  // namespace

#define MANX_NEW(...) new_as(manx_new, __builtin_return_address(0), __VA_ARGS__)
#define MANX_NEW_ALIGNED(...) new_as(manx_new_aligned, __builtin_return_address(0), __VA_ARGS__)

MANX_OPERATOR void* operator new[](size_t size) { return or_throw(MANX_NEW(size)); }
MANX_OPERATOR void* operator new(size_t size, Nothrow /*tag*/) noexcept { return MANX_NEW(size); }
MANX_OPERATOR void* operator new[](size_t size, Nothrow /*tag*/) noexcept { return MANX_NEW(size); }

MANX_OPERATOR void* operator new[](size_t size, align_val_t alignment) {
  return or_throw(MANX_NEW_ALIGNED(size, alignment));
}
MANX_OPERATOR void* operator new(size_t size, align_val_t alignment, Nothrow /*tag*/) noexcept {
  return MANX_NEW_ALIGNED(size, alignment);
}
MANX_OPERATOR void* operator new[](size_t size, align_val_t alignment, Nothrow /*tag*/) noexcept {
  return MANX_NEW_ALIGNED(size, alignment);
}

MANX_OPERATOR void operator delete(void* block) noexcept { free(block); }
MANX_OPERATOR void operator delete[](void* block) noexcept { operator delete(block); }
MANX_OPERATOR void operator delete(void* block, size_t /*size*/) noexcept { operator delete(block); }
MANX_OPERATOR void operator delete[](void* block, size_t /*size*/) noexcept { operator delete[](block); }
MANX_OPERATOR void operator delete(void* block, Nothrow /*tag*/) noexcept { operator delete(block); }
MANX_OPERATOR void operator delete[](void* block, Nothrow /*tag*/) noexcept { operator delete[](block); }

MANX_OPERATOR void operator delete(void* block, align_val_t /*alignment*/) noexcept { free(block); }
MANX_OPERATOR void operator delete[](void* block, align_val_t alignment) noexcept {
  operator delete(block, alignment);
}
MANX_OPERATOR void operator delete(void* block, size_t /*size*/, align_val_t alignment) noexcept {
  operator delete(block, alignment);
}
MANX_OPERATOR void operator delete[](void* block, size_t /*size*/, align_val_t alignment) noexcept {
  operator delete[](block, alignment);
}
MANX_OPERATOR void operator delete(void* block, align_val_t alignment, Nothrow /*tag*/) noexcept {
  operator delete(block, alignment);
}
MANX_OPERATOR void operator delete[](void* block, align_val_t alignment, Nothrow /*tag*/) noexcept {
  operator delete[](block, alignment);
}
