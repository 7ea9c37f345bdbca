#include "fake_store.hpp"

namespace manx::fakes {
namespace {

using Copy = ManxFakeSettings::Copy;

struct Room {
  uintptr_t first;
  uintptr_t end;
};

struct {
  const ManxFake* used;
  size_t call_bytes;
  size_t setting_bytes;
  const Call* first;
  Call* last;
  // The call that was last asked for, so that a loop over a long history is not quadratic.
  const Call* found;
  size_t found_index;
  // Set by the first FAKE_COPY, so that an image without one does not link it.
  bool (*copy_data)(const Copy* rule, uint8_t* arguments, Room& room);
} store;

Room free_room() {
  size_t size = 0;
  const auto memory = reinterpret_cast<uintptr_t>(manx_fake_memory(&size));
  return {memory + store.call_bytes, memory + size - store.setting_bytes};
}

// A size that is negative or too wide comes out too large for any memory.
size_t bytes_to_copy(const Copy& rule, const uint8_t* arguments, const char* source) {
  if (rule.kind == MANX_COPY_FIXED) return rule.number;
  if (rule.kind == MANX_COPY_STRING) {
    size_t size = 0;
    while (static_cast<const volatile char*>(source)[size++] != 0) {
    }
    return size;
  }
  uint64_t count = 0;
  const size_t width = rule.kind % MANX_COPY_UNIT - MANX_COPY_BY_PARAMETER;
  copy(&count, arguments + rule.number, width < sizeof count ? width : sizeof count);
  return count < SIZE_MAX ? saturated_product(static_cast<size_t>(count), rule.kind / MANX_COPY_UNIT)
                          : SIZE_MAX;
}

// Points the arguments at their copies, which take from `room`.
bool copy_data(const Copy* rule, uint8_t* arguments, Room& room) {
  for (; rule != nullptr; rule = rule->next) {
    const char* source = nullptr;
    copy(&source, arguments + rule->pointer_offset, sizeof source);
    if (source == nullptr) continue;
    const size_t size = bytes_to_copy(*rule, arguments, source);
    const uintptr_t place = align_up(room.first, alignof(max_align_t));
    if (place > room.end || size > room.end - place) return false;
    copy(reinterpret_cast<void*>(place), source, size);
    copy(arguments + rule->pointer_offset, &place, sizeof place);
    room.first = place + size;
  }
  return true;
}

// The bytes are wiped, since a pointer left in them would hide a leak from a sanitizer.
void forget_calls() {
  for (const ManxFake* fake = store.used; fake != nullptr; fake = fake->state->next_used) {
    fake->state->calls = fake->state->kept_calls = fake->state->kept_bytes = 0;
    copy(fake->last_call, nullptr, fake->call_bytes);
  }
  copy(reinterpret_cast<void*>(free_room().first - store.call_bytes), nullptr, store.call_bytes);
  store.call_bytes = 0;
  store.first = store.found = store.last = nullptr;
}

}  // namespace

uint8_t* Call::arguments() const {
  return reinterpret_cast<uint8_t*>(align_up(reinterpret_cast<uintptr_t>(this + 1), fake->call_alignment));
}

ManxFakeState& use(const ManxFake* fake) {
  ManxFakeState& state = *fake->state;
  if (!state.is_used) {
    state.is_used = true;
    state.next_used = store.used;
    store.used = fake;
  }
  return state;
}

void* take_for_setting(size_t bytes) {
  const Room room = free_room();
  if (bytes + alignof(void*) > room.end - room.first) return nullptr;
  const uintptr_t place = (room.end - bytes) & ~(alignof(void*) - 1);
  store.setting_bytes += room.end - place;
  copy(reinterpret_cast<void*>(place), nullptr, bytes);
  return reinterpret_cast<void*>(place);
}

void keep_call(const ManxFake* fake, const void* arguments) {
  ManxFakeState& state = *fake->state;
  const Room whole = free_room();
  if (whole.end - whole.first < state.kept_bytes) return;
  Room room{align_up(whole.first, alignof(Call)),
            whole.first + (whole.end - whole.first - state.kept_bytes) / 2};
  auto* const call = reinterpret_cast<Call*>(room.first);
  room.first = align_up(room.first + sizeof(Call), fake->call_alignment) + fake->call_bytes;
  if (room.first > room.end) return;
  *call = {fake, nullptr};
  copy(call->arguments(), arguments, fake->call_bytes);
  const Copy* const copies = state.settings != nullptr ? state.settings->copies : nullptr;
  if (copies != nullptr && !store.copy_data(copies, call->arguments(), room)) return;

  (store.last != nullptr ? store.last->next : store.first) = call;
  store.last = call;
  store.call_bytes += room.first - whole.first;
  state.kept_bytes += room.first - whole.first;
  ++state.kept_calls;
}

void enable_copies() { store.copy_data = copy_data; }

const ManxFake* first_used() { return store.used; }
const Call* first_call() { return store.first; }

const Call* kept_call(const ManxFake* fake, size_t index) {
  const bool resumes = store.found != nullptr && store.found->fake == fake && store.found_index <= index;
  const Call* call = resumes ? store.found : store.first;
  for (size_t at = resumes ? store.found_index : 0; call->fake != fake || at++ != index;) call = call->next;
  store.found = call;
  store.found_index = index;
  return call;
}

features::Failure& blame_memory(features::Failure& failure) {
  size_t size = 0;
  manx_fake_memory(&size);
  return failure << ": the fakes' " << size << " bytes ran short. Give them more with FAKE_MEMORY";
}

}  // namespace manx::fakes

using namespace manx::fakes;

__attribute__((weak)) uint8_t* manx_fake_memory(size_t* size) {
  static uint8_t memory[sizeof(void*) == 8 ? 256 * 1024 : 2048];
  *size = sizeof memory;
  return memory;
}

MANX_NOTHROW void manx_fake_forget_calls() {
  const Lock lock;
  forget_calls();
}

// Also after a test, since an interrupt may call a fake between tests.
extern "C" MANX_KEEP void manx_fake_hook(bool /*is_before*/) {
  const Lock lock;
  forget_calls();
  while (const ManxFake* fake = store.used) {
    store.used = fake->state->next_used;
    copy(fake->state, nullptr, sizeof *fake->state);
  }
  copy(reinterpret_cast<void*>(free_room().end), nullptr, store.setting_bytes);
  store.setting_bytes = 0;
}
