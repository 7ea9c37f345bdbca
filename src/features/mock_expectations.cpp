// mock_expectations.cpp: a test's expectations of its fakes, from FAKE_EXPECT to the check at its end.
#include "../core/state.hpp"
#include "fake_store.hpp"
#include "faulting_statements.hpp"
#include "mock_choice.hpp"

using namespace manx::fakes;

namespace {

struct {
  ManxExpectedCall* first;
  ManxExpectedCall* last;
  ManxKeptObject* objects;
  const void* strict_site;
  const void* checked_site;  // of the last CHECK_EXPECTED_CALLS
  bool has_ended_test;
  bool is_in_faulting_statement;
} expectations;

bool does_nothing(const ManxRule* /*rule*/, const void* /*argument*/, const void* /*site*/) { return true; }

// The sizes keep the two apart, and mean nothing.
const ManxParameter results_action{does_nothing, 0, 0};
const ManxParameter body_action{does_nothing, 0, 1};

[[noreturn]] void end_test() {
  expectations.has_ended_test = true;
  manx_leave();
}

const ManxExpectedCall* next_unmet(const ManxExpectedCall* expected) {
  while (expected != nullptr && expected->calls >= expected->min_calls) expected = expected->next;
  return expected;
}

bool report_unmet() {
  const Lock lock;
  const ManxExpectedCall* const first = next_unmet(expectations.first);
  for (const ManxExpectedCall* unmet = first; unmet != nullptr; unmet = next_unmet(unmet->next))
    manx_mock_fail(MANX_MOCK_MISSING, unmet, nullptr, nullptr, nullptr);
  return first == nullptr;
}

// The target will not live to check, so the runner is told beforehand what a fault would leave unmet.
void announce_unmet() {
  if (!expectations.is_in_faulting_statement || expectations.first == nullptr) return;
  const uintptr_t begun = manx_begin();
  const ManxExpectedCall* const unmet = next_unmet(expectations.first);
  if (unmet != nullptr) manx_mock_send_report(MANX_MOCK_MISSING_AT_FAULT, unmet, nullptr, nullptr, nullptr);
  manx_noted(unmet != nullptr ? unmet->site : nullptr, MANX_IS_OWED_CALL, begun);
}

void follow_faulting_statement(bool runs) {
  expectations.is_in_faulting_statement = runs;
  if (runs) return announce_unmet();
  // In the run that faulted here, all were met, or the test has failed already.
  const Lock lock;
  for (ManxExpectedCall* expected = expectations.first; expected != nullptr; expected = expected->next) {
    if (expected->calls < expected->min_calls) expected->calls = expected->min_calls;
  }
}

// Gives the number of the call from 1, or 0 if an interrupt or a thread has taken its place meanwhile.
size_t count_call(ManxExpectedCall* chosen) {
  const Lock lock;
  if (chosen->calls == chosen->max_calls || chosen->is_closed != 0) return 0;
  if (chosen->sequence != MANX_MOCK_UNORDERED) {
    for (ManxExpectedCall* earlier = expectations.first; earlier != chosen; earlier = earlier->next)
      if (earlier->sequence == chosen->sequence) earlier->is_closed = 1;
  }
  if (++chosen->calls == chosen->min_calls) announce_unmet();
  return chosen->calls;
}

[[noreturn]] void fail_call(const ManxFake* fake, const ManxMockCall& call) {
  manx::mocks::Blame blame;
  find_blame(blame, expectations.first, fake, call.arguments);
  ManxExpectedCall none;
  copy(&none, nullptr, sizeof none);
  none.site = fake->state->has_expectations ? expectations.checked_site : expectations.strict_site;
  manx_mock_fail(blame.problem, blame.expected != nullptr ? blame.expected : &none, &call, blame.rule,
                 blame.other);
  end_test();
}

bool has_an_answer(const ManxFake* fake) {
  const ManxFakeSettings* const settings = fake->state->settings;
  return fake->fallback != nullptr || fake->state->body != nullptr ||
         (settings != nullptr && (settings->sequence.size != 0 || settings->otherwise.size != 0));
}

Answer answer_of(const ManxExpectedCall* expected, size_t number, size_t result_bytes) {
  Answer answer{};
  for (const ManxRule* action = expected->actions; action != nullptr; action = action->next) {
    if (action->parameter == &body_action) answer.body = *static_cast<const ManxFunction*>(action->data);
    if (action->parameter != &results_action) continue;
    const size_t end = saturated_product(number, result_bytes);
    answer.result = static_cast<const uint8_t*>(action->data) + (end < action->bytes ? end : action->bytes) -
                    result_bytes;
  }
  return answer;
}

// The test ends at a call that is wrong, since any answer could hide a bug or spin a loop.
Answer take_call(const ManxFake* fake, const void* arguments, const void* callee, const void* caller) {
  const bool is_checked =
      fake->state->has_expectations || (expectations.strict_site != nullptr && !has_an_answer(fake));
  // What a TEARDOWN calls after that says nothing new.
  if (!is_checked || expectations.has_ended_test || manx::core::state.skipping) return {};
  const ManxMockCall call{arguments, fake->call_bytes, callee, caller};
  for (;;) {
    ManxExpectedCall* const chosen = manx::mocks::choose(expectations.first, fake, arguments);
    if (chosen == nullptr) fail_call(fake, call);
    const size_t number = count_call(chosen);
    if (number == 0) continue;
    const ManxRule* const failed = manx_mock_apply(chosen->actions, arguments);
    if (failed == nullptr) return answer_of(chosen, number, fake->result_bytes);
    manx_mock_fail(MANX_MOCK_NULL_TARGET, chosen, &call, failed, nullptr);
    end_test();
  }
}

// Returns false if no number of calls fits.
bool settle_counts(ManxMockDraft& draft) {
  ManxExpectedCall& call = draft.call;
  if (draft.given_counts == 0) call.min_calls = call.max_calls = draft.results != 0 ? draft.results : 1;
  const bool is_negative = call.min_calls > PTRDIFF_MAX || call.max_calls > PTRDIFF_MAX;
  if (draft.given_counts == MANX_MOCK_MIN) call.max_calls = SIZE_MAX;
  if (call.max_calls == 0) call.sequence = MANX_MOCK_UNORDERED;
  return !is_negative && call.min_calls <= call.max_calls && draft.results <= call.max_calls;
}

void start_checking(const void* site) {
  // The next test would forget it. Outside a test, a failure halts the target.
  if (manx::core::state.phase < manx::core::Phase::running) manx_failed(site, MANX_IS_TRUE, manx_begin());
  __atomic_store_n(&check_call, &take_call, __ATOMIC_RELAXED);
}

bool add_expectation(const ManxExpectedCall& draft) {
  const Lock lock;
  auto* const added = static_cast<ManxExpectedCall*>(const_cast<void*>(manx_mock_copy(&draft, sizeof draft)));
  if (!manx_mock_check_room(draft.site)) return false;
  manx_mock_hold(true);
  (expectations.last != nullptr ? expectations.last->next : expectations.first) = added;
  expectations.last = added;
  use(static_cast<const ManxFake*>(draft.function)).has_expectations = true;
  announce_unmet();
  return true;
}

ManxKeptObject* add_object(size_t bytes, size_t alignment) {
  const Lock lock;
  auto* const kept =
      static_cast<ManxKeptObject*>(take_for_setting(sizeof(ManxKeptObject) + alignment + bytes));
  if (kept == nullptr) return nullptr;
  kept->object = reinterpret_cast<void*>(align_up(reinterpret_cast<uintptr_t>(kept + 1), alignment));
  kept->next = expectations.objects;
  return expectations.objects = kept;
}

}  // namespace

MANX_NOTHROW void manx_mock_results(ManxMockDraft* draft, const void* values, size_t bytes, size_t count) {
  draft->results = count;
  manx_mock_add_rule(&draft->call.actions, &results_action, manx_mock_copy(values, bytes), bytes);
}

MANX_NOTHROW void manx_mock_body(ManxMockDraft* draft, ManxFunction body) {
  manx_mock_add_rule(&draft->call.actions, &body_action, manx_mock_copy(&body, sizeof body), sizeof body);
}

MANX_NOTHROW bool manx_mock_expect(ManxMockDraft* draft) {
  ManxExpectedCall& call = draft->call;
  call.site = __builtin_return_address(0);
  start_checking(call.site);
  ManxRule** end = &call.matchers;
  while (*end != nullptr) end = &(*end)->next;
  *end = draft->block_matchers;
  if (draft->misfit.bits != MANX_FITS) {
    call.calls = static_cast<uint32_t>(draft->misfit.value);
    call.min_calls = static_cast<uint32_t>(draft->misfit.value >> 32);
    call.max_calls = static_cast<size_t>(draft->misfit.bits);
    manx_mock_fail(draft->misfit.bits == MANX_NOT_WHOLE ? MANX_MOCK_FRACTION : MANX_MOCK_MISFIT, &call,
                   nullptr, nullptr, nullptr);
    end_test();
  }
  if (!settle_counts(*draft)) {
    call.calls = draft->results;
    manx_mock_fail(MANX_MOCK_BAD_COUNT, &call, nullptr, nullptr, nullptr);
    end_test();
  }
  if (!add_expectation(call)) end_test();
  return true;
}

MANX_NOTHROW bool manx_mock_check_calls() {
  const Lock lock;
  const bool are_met = report_unmet();
  expectations.checked_site = __builtin_return_address(0);
  expectations.first = expectations.last = nullptr;
  manx_mock_hold(false);
  if (manx_mock_first() == nullptr) manx_mock_clear();
  return are_met;
}

MANX_NOTHROW bool manx_mock_strict() {
  expectations.strict_site = __builtin_return_address(0);
  start_checking(expectations.strict_site);
  return true;
}

ManxKeptObject* manx_mock_keep(size_t bytes, size_t alignment) {
  if (ManxKeptObject* const kept = add_object(bytes, alignment)) return kept;
  expectations.has_ended_test = true;
  blame_memory(manx::features::Failure() << "an object cannot be kept").end_test(nullptr);
}

extern "C" MANX_KEEP void manx_mock_hook(bool is_before) {
  __atomic_store_n(&check_call, nullptr, __ATOMIC_RELAXED);
  manx::features::on_faulting_statement = is_before ? follow_faulting_statement : nullptr;
  if (!is_before && !expectations.has_ended_test && !manx::core::state.skipping) report_unmet();
  // An object from before the test lay in memory that the fakes have taken back.
  const ManxKeptObject* kept = is_before ? nullptr : expectations.objects;
  copy(&expectations, nullptr, sizeof expectations);
  manx_mock_hold(false);
  manx_mock_clear();
  for (; kept != nullptr; kept = kept->next) {
    if (kept->destroy != nullptr) kept->destroy(kept->object);
  }
}
