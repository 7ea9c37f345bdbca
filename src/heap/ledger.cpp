#include "ledger.hpp"

#include <manx/arch.h>
#include <manx/detail/calls.h>
#include <manx/detail/hooks.h>
#include <manx/heap.h>

#include "../features/hooks.hpp"

MANX_USE_HOOK(heap);

namespace manx::heap {
namespace {

struct Note {
  Note* next;
  uintptr_t complement;  // of the block's address, so that LeakSanitizer sees no pointer to it
  size_t size;
  const void* caller;
  size_t stack_words;  // of the StackCopy that follows, or 0 if there is none
};

// The runner unwinds this to name the callers of an allocator's wrapper. runner/crash/stack_copy.cpp reads
// it.
struct StackCopy {
  const void* caller;
  const void* pc;
  const uintptr_t* frame;
  // Their complements, from a little below the frame's address.
  uintptr_t words[sizeof(void*) == 8 ? 192 : 48];
};
constexpr size_t words_below_frame = 4;
constexpr size_t max_stack_copies = sizeof(void*) == 8 ? 1024 : 8;

// A prime, and larger where RAM is plenty.
constexpr size_t bucket_count = sizeof(void*) == 8 ? 16381 : 31;
constexpr size_t max_named_leaks = 16;

struct {
  Note* buckets[bucket_count];
  size_t blocks;
  size_t bytes;
  size_t peak_bytes;
  size_t stack_copies;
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
  if (note->stack_words != 0) --ledger.stack_copies;
  return note;
}

Note* take_first(Note** bucket) {
  const Lock lock;
  return unlink(bucket);
}

void report(const void* caller, const size_t* numbers, size_t count, const Note* note = nullptr) {
  const uintptr_t begun = manx_begin();
  for (; count != 0; --count) manx_send_value(MANX_KIND_UNSIGNED, numbers++, sizeof *numbers);
  if (note != nullptr && note->stack_words != 0)
    manx_send_value(MANX_KIND_BYTES, note + 1,
                    offsetof(StackCopy, words) + note->stack_words * sizeof(uintptr_t));
  manx_noted(caller, MANX_IS_HEAP, begun);
}

// Only the test's own stack has a known end, so a call from another thread or task gets no copy.
size_t stack_words_to_copy(const uintptr_t* first) {
  constexpr uintptr_t max_depth = sizeof(void*) == 8 ? 1 << 23 : 1 << 15;
  constexpr size_t max_words = sizeof(StackCopy::words) / sizeof(uintptr_t);
  const uintptr_t depth =
      reinterpret_cast<uintptr_t>(features::test_stack_base()) - reinterpret_cast<uintptr_t>(first);
  if (ledger.stack_copies >= max_stack_copies || depth > max_depth) return 0;
  return depth / sizeof *first < max_words ? depth / sizeof *first : max_words;
}

__attribute__((noinline, no_sanitize("address", "thread", "undefined"))) void copy_stack(
    StackCopy* copy, const volatile uintptr_t* first, size_t words) {
  copy->pc = __builtin_return_address(0);
  for (size_t index = 0; index < words; ++index) copy->words[index] = ~first[index];
}

void clear(size_t leaks_to_name) {
  for (Note** bucket = ledger.buckets; ledger.blocks != 0 && bucket != ledger.buckets + bucket_count;
       ++bucket) {
    while (Note* note = take_first(bucket)) {
      if (leaks_to_name != 0) {
        --leaks_to_name;
        report(note->caller, &note->size, 1, note);
      }
      __real_free(note);
    }
  }
}

}  // namespace

void enter(const void* block, size_t size, const void* caller) {
  if (block == nullptr || !ledger.is_open) return;
  const auto* frame = static_cast<const uintptr_t*>(__builtin_frame_address(0));
  size_t stack_words = stack_words_to_copy(frame - words_below_frame);
  auto* note =
      static_cast<Note*>(stack_words != 0 ? __real_malloc(sizeof(Note) + sizeof(StackCopy)) : nullptr);
  if (note != nullptr) {
    auto* copy = reinterpret_cast<StackCopy*>(note + 1);
    copy->caller = caller;
    copy->frame = frame;
    copy_stack(copy, frame - words_below_frame, stack_words);
  } else {
    stack_words = 0;
    note = static_cast<Note*>(__real_malloc(sizeof(Note)));
  }
  const Lock lock;
  ledger.has_lost_track |= note == nullptr;
  if (note == nullptr) return;
  Note*& bucket = ledger.buckets[reinterpret_cast<uintptr_t>(block) % bucket_count];
  *note = {bucket, ~reinterpret_cast<uintptr_t>(block), size, caller, stack_words};
  bucket = note;
  if (stack_words != 0) ++ledger.stack_copies;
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
