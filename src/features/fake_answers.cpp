// fake_answers.cpp: what a test tells a fake to do, and how the fake then answers a call.
#include <manx/port.h>

#include "fake_store.hpp"

using namespace manx::fakes;
using manx::features::Failure;

decltype(check_call) manx::fakes::check_call;

namespace {

ManxFakeSettings* settings_of(const ManxFake* fake) {
  ManxFakeState& state = use(fake);
  if (state.settings == nullptr)
    state.settings = static_cast<ManxFakeSettings*>(take_for_setting(sizeof(ManxFakeSettings)));
  return state.settings;
}

// A test that sets values in a loop uses the same room again.
bool assign(ManxFakeSettings::Values& values, const void* bytes, size_t size) {
  if (size > values.capacity) {
    auto* const room = static_cast<uint8_t*>(take_for_setting(size));
    if (room == nullptr) return false;
    values = {room, size, 0};
  }
  copy(values.bytes, bytes, size);
  values.size = size;
  return true;
}

bool set_sequence(const ManxFake* fake, const void* values, size_t bytes, const void* site) {
  const Lock lock;
  ManxFakeSettings* const settings = settings_of(fake);
  if (settings == nullptr || !assign(settings->sequence, values, bytes)) return false;
  settings->sequence_used = 0;
  settings->sequence_site = site;
  return true;
}

bool set_default(const ManxFake* fake, const void* value, size_t bytes) {
  const Lock lock;
  ManxFakeSettings* const settings = settings_of(fake);
  fake->state->body = nullptr;
  return settings != nullptr && assign(settings->otherwise, value, bytes);
}

bool add_copy(const ManxFake* fake, size_t pointer_offset, size_t kind, size_t number) {
  const Lock lock;
  ManxFakeSettings* const settings = settings_of(fake);
  if (settings == nullptr) return false;
  enable_copies();
  // A second rule for one pointer would copy from the first one's copy.
  auto* rule = const_cast<ManxFakeSettings::Copy*>(settings->copies);
  while (rule != nullptr && rule->pointer_offset != pointer_offset)
    rule = const_cast<ManxFakeSettings::Copy*>(rule->next);
  if (rule == nullptr) {
    rule = static_cast<ManxFakeSettings::Copy*>(take_for_setting(sizeof *rule));
    if (rule == nullptr) return false;
    rule->next = settings->copies;
    settings->copies = rule;
  }
  *rule = {rule->next, pointer_offset, kind, number};
  return true;
}

bool require_room(bool has_room, const ManxFake* fake, const void* site) {
  if (!has_room) blame_memory(Failure() << fake->name << " cannot be set up").end_test(site);
  return true;
}

// Returns false if the sequence is spent and nothing is to follow it.
bool complete(Answer& answer, const ManxFake* fake, const void* call, uint8_t* result) {
  const Lock lock;
  ManxFakeState& state = use(fake);
  if (state.kept_calls == state.calls++) keep_call(fake, call);
  copy(fake->last_call, call, fake->call_bytes);

  ManxFakeSettings* const settings = state.settings;
  if (answer.result == nullptr && settings != nullptr && settings->sequence_used != settings->sequence.size) {
    answer.result = settings->sequence.bytes + settings->sequence_used;
    settings->sequence_used += fake->result_bytes;
  } else if (answer.body == nullptr) {
    answer.body = state.body;
  }
  if (answer.result == nullptr && answer.body == nullptr) {
    if (settings != nullptr && settings->otherwise.size != 0) {
      answer.result = settings->otherwise.bytes;
    } else {
      answer.body = fake->fallback;
      if (answer.body == nullptr && settings != nullptr && settings->sequence.size != 0) return false;
    }
  }
  copy(result, answer.result, fake->result_bytes);
  result[fake->result_bytes] = answer.result != nullptr;
  return true;
}

}  // namespace

MANX_NOTHROW bool manx_fake_returns(const ManxFake* fake, const void* values, size_t bytes) {
  const void* site = __builtin_return_address(0);
  return require_room(set_sequence(fake, values, bytes, site), fake, site);
}

MANX_NOTHROW bool manx_fake_default(const ManxFake* fake, const void* value, size_t bytes) {
  return require_room(set_default(fake, value, bytes), fake, __builtin_return_address(0));
}

MANX_NOTHROW bool manx_fake_copy(const ManxFake* fake, size_t pointer_offset, size_t kind, size_t number) {
  return require_room(add_copy(fake, pointer_offset, kind, number), fake, __builtin_return_address(0));
}

MANX_NOTHROW void manx_fake_body(const ManxFake* fake, ManxFunction body) {
  const Lock lock;
  use(fake).body = body;
}

// The test ends here, since any value that the fake made up could hide a bug or spin a loop.
__attribute__((noinline)) ManxFunction manx_fake_enter(const ManxFake* fake, const void* call, void* result,
                                                       const void* caller) {
  Answer answer{};
  if (const auto check = __atomic_load_n(&check_call, __ATOMIC_RELAXED))
    answer = check(fake, call, __builtin_return_address(0), caller);
  if (complete(answer, fake, call, static_cast<uint8_t*>(result))) return answer.body;
  const ManxFakeSettings& settings = *fake->state->settings;
  ((Failure() << fake->name << " was called again after its ")
       .count(settings.sequence.size / fake->result_bytes, "value")
   << ". If that is right, add more, or a FAKE_DEFAULT")
      .end_test(settings.sequence_site);
}

void manx_fake_cannot_return() { manx_assert_failed(); }
