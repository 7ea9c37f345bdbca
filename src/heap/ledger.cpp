#include "ledger.hpp"

#include <manx/arch.h>
#include <manx/detail/calls.h>
#include <manx/detail/hooks.h>
#include <manx/heap.h>

MANX_USE_HOOK(heap);

namespace manx::heap {
namespace {

struct Note {
  Note* next;
  uintptr_t complement;  // of the block's address, so that LeakSanitizer sees no pointer to it
  size_t size;
  const void* caller;
};

// A prime, and larger where RAM is plenty.
constexpr size_t bucket_count = sizeof(void*) == 8 ? 16381 : 31;
constexpr size_t max_named_leaks = 16;

struct {
  Note* buckets[bucket_count];
  size_t blocks;
  size_t bytes;
  size_t peak_bytes;
  unsigned long until_failure;
  bool is_open;
  bool has_failed;
  bool has_lost_track;
} ledger;

Note* unlink(Note** link) {
  Note* note = *link;
  if (note == nullptr) return nullptr;
  *link = note->next;
  --ledger.blocks;
  ledger.bytes -= note->size;
  return note;
}

Note* take_first(Note** bucket) {
  const Lock lock;
  return unlink(bucket);
}

void report(const void* caller, const size_t* numbers, size_t count) {
  const uintptr_t begun = manx_begin();
  for (; count != 0; --count) manx_send_value(MANX_KIND_UNSIGNED, numbers++, sizeof *numbers);
  manx_noted(caller, MANX_IS_HEAP, begun);
}

void clear(size_t leaks_to_name) {
  for (Note** bucket = ledger.buckets; ledger.blocks != 0 && bucket != ledger.buckets + bucket_count;
       ++bucket) {
    while (Note* note = take_first(bucket)) {
      if (leaks_to_name != 0) {
        --leaks_to_name;
        report(note->caller, &note->size, 1);
      }
      __real_free(note);
    }
  }
}

}  // namespace

void enter(const void* block, size_t size, const void* caller) {
  if (block == nullptr || !ledger.is_open) return;
  auto* note = static_cast<Note*>(__real_malloc(sizeof(Note)));
  const Lock lock;
  ledger.has_lost_track |= note == nullptr;
  if (note == nullptr) return;
  Note*& bucket = ledger.buckets[reinterpret_cast<uintptr_t>(block) % bucket_count];
  *note = {bucket, ~reinterpret_cast<uintptr_t>(block), size, caller};
  bucket = note;
  ++ledger.blocks;
  ledger.bytes += size;
  if (ledger.bytes > ledger.peak_bytes) ledger.peak_bytes = ledger.bytes;
}

bool strike_out(const void* block, size_t* size) {
  if (ledger.blocks == 0) return false;
  Note* note = nullptr;
  {
    const Lock lock;
    Note** link = &ledger.buckets[reinterpret_cast<uintptr_t>(block) % bucket_count];
    while (*link != nullptr && (*link)->complement != ~reinterpret_cast<uintptr_t>(block))
      link = &(*link)->next;
    note = unlink(link);
  }
  if (note == nullptr) return false;
  if (size != nullptr) *size = note->size;
  __real_free(note);
  return true;
}

void* allocate(size_t size, const void* caller) {
  void* block = manx_may_allocate() ? __real_malloc(size) : nullptr;
  enter(block, size, caller);
  return block;
}

void* allocate_aligned(size_t alignment, size_t size, const void* caller) {
  return adopt(manx_may_allocate() ? __real_memalign(alignment, size) : nullptr, size, caller);
}

}  // namespace manx::heap

using namespace manx::heap;

void manx_fail_allocation(unsigned long nth) {
  ledger.until_failure = nth;
  ledger.has_failed = false;
}

bool manx_allocation_failed() { return ledger.has_failed; }

void manx_keep_allocations() { clear(0); }

bool manx_may_allocate() {
  if (ledger.until_failure == 0) return true;
  const Lock lock;
  const bool fails = ledger.until_failure != 0 && --ledger.until_failure == 0;
  ledger.has_failed |= fails;
  return !fails;
}

__attribute__((noinline)) void manx_on_allocated(const void* block, size_t size) {
  enter(block, size, __builtin_return_address(0));
}

void manx_on_freed(const void* block) { strike_out(block); }

extern "C" MANX_KEEP void manx_heap_hook(bool is_before) {
#ifdef __linux__
  if (is_before) watch_shared_libraries();
#endif
  ledger.is_open = is_before;
  manx_fail_allocation(0);
  if (!is_before) {
    const size_t totals[] = {ledger.peak_bytes, ledger.blocks, ledger.bytes, ledger.has_lost_track};
    clear(max_named_leaks);
    if (totals[0] + totals[1] + totals[3] != 0) report(nullptr, totals, sizeof totals / sizeof *totals);
  }
  ledger.peak_bytes = 0;
  ledger.has_lost_track = false;
}
