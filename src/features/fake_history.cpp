// fake_history.cpp: answers a test's questions about the calls that its fakes saw.
//
// A question about a call that was not kept fails the test. It never gets another call's answer.
#include "fake_store.hpp"

using namespace manx::fakes;
using manx::features::Failure;

namespace {

constexpr size_t max_calls_shown = 24;

const void* arguments_of(const ManxFake* fake, size_t index, const void* site) {
  if (index >= manx_fake_count(fake))
    (Failure() << "there is no such call: " << fake->name << " had ")
        .count(fake->state->calls, "call")
        .end_test(site);
  if (index >= fake->state->kept_calls)
    blame_memory(Failure() << "call " << index << " of " << fake->name << " was not kept").end_test(site);
  const Lock lock;
  return kept_call(fake, index)->arguments();
}

// The first call from `call` on that is of one of `fakes`.
const Call* next_among(const Call* call, const ManxFake* const* fakes, size_t count) {
  for (; call != nullptr; call = call->next) {
    for (size_t at = 0; at != count; ++at) {
      if (call->fake == fakes[at]) return call;
    }
  }
  return nullptr;
}

bool fail_order(const ManxFake* const* expected, size_t count, const void* site) {
  Failure failure;
  size_t shown = 0;
  const Call* call = next_among(first_call(), expected, count);
  for (; call != nullptr && shown != max_calls_shown; call = next_among(call->next, expected, count))
    failure << (shown++ != 0 ? ", " : "") << call->fake->name;
  failure << (shown == 0 ? "no call" : call != nullptr ? ", ..." : "");
  failure.expected();
  for (size_t at = 0; at != count; ++at) failure << (at != 0 ? ", " : "") << expected[at]->name;
  return failure.report(site);
}

}  // namespace

MANX_NOTHROW size_t manx_fake_count(const ManxFake* fake) {
  return __atomic_load_n(&fake->state->calls, __ATOMIC_RELAXED);
}

MANX_NOTHROW const void* manx_fake_call(const ManxFake* fake, size_t index) {
  return arguments_of(fake, index, __builtin_return_address(0));
}

MANX_NOTHROW const void* manx_fake_last_call(const ManxFake* fake) {
  const size_t calls = manx_fake_count(fake);
  const ManxFakeSettings* settings = fake->state->settings;
  const bool has_copies = settings != nullptr && settings->copies != nullptr;
  if (calls > fake->state->kept_calls && !has_copies) return fake->last_call;
  return arguments_of(fake, calls - 1, __builtin_return_address(0));
}

MANX_NOTHROW bool manx_fake_order(const ManxFake* const* expected, size_t count) {
  const void* site = __builtin_return_address(0);
  const Lock lock;
  for (size_t at = 0; at != count; ++at) {
    const ManxFakeState& state = *expected[at]->state;
    if (state.kept_calls == state.calls) continue;
    Failure failure;
    (failure << "the order of ").count(state.calls, "call")
        << " of " << expected[at]->name << " is not known";
    return blame_memory(failure).report(site);
  }
  const Call* call = next_among(first_call(), expected, count);
  size_t matched = 0;
  for (; call != nullptr && matched != count && call->fake == expected[matched]; ++matched)
    call = next_among(call->next, expected, count);
  return (call == nullptr && matched == count) || fail_order(expected, count, site);
}
