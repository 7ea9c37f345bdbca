// mock_engine.cpp: the store of expected calls, and the message of one that fails.
#include <manx/detail/mock_engine.h>

#include "fake_store.hpp"

using manx::fakes::copy;
using manx::fakes::Lock;

namespace {

struct {
  size_t used_bytes;
  ManxExpectedCall* first;
  ManxExpectedCall* last;
  bool is_full;
  bool is_held;
} expected_calls;

const void* argument_of(const ManxRule* rule, const void* arguments) {
  return static_cast<const uint8_t*>(arguments) + rule->parameter->offset;
}

}  // namespace

__attribute__((weak)) uint8_t* manx_mock_memory(size_t* size) {
  static uint8_t memory[sizeof(void*) == 8 ? 256 * 1024 : 2048];
  *size = sizeof memory;
  return memory;
}

const void* manx_mock_copy(const void* data, size_t bytes) {
  if (data == nullptr) return nullptr;
  const Lock lock;
  size_t size = 0;
  uint8_t* const memory = manx_mock_memory(&size);
  // A type's alignment divides its size.
  const size_t bits = bytes | alignof(max_align_t);
  const size_t gap = -reinterpret_cast<uintptr_t>(memory + expected_calls.used_bytes) & ((bits & -bits) - 1);
  const size_t first = expected_calls.used_bytes + gap;
  if (first > size || bytes > size - first) expected_calls.is_full = true;
  if (expected_calls.is_full) return nullptr;
  expected_calls.used_bytes = first + bytes;
  copy(memory + first, data, bytes);
  return memory + first;
}

void manx_mock_add_rule(ManxRule** list, const ManxParameter* parameter, const void* data, size_t bytes) {
  const ManxRule rule{nullptr, parameter, data, bytes};
  while (*list != nullptr) list = &(*list)->next;
  *list = static_cast<ManxRule*>(const_cast<void*>(manx_mock_copy(&rule, sizeof rule)));
}

ManxExpectedCall* manx_mock_add(const ManxExpectedCall* draft) {
  const Lock lock;
  auto* const added = static_cast<ManxExpectedCall*>(const_cast<void*>(manx_mock_copy(draft, sizeof *draft)));
  if (added == nullptr) return nullptr;
  added->next = nullptr;
  (expected_calls.last != nullptr ? expected_calls.last->next : expected_calls.first) = added;
  return expected_calls.last = added;
}

bool manx_mock_check_room(const void* site) {
  if (!expected_calls.is_full) return true;
  ManxExpectedCall lost;
  copy(&lost, nullptr, sizeof lost);
  lost.site = site;
  manx_mock_memory(&lost.max_calls);
  manx_mock_fail(MANX_MOCK_NO_ROOM, &lost, nullptr, nullptr, nullptr);
  return false;
}

ManxExpectedCall* manx_mock_first() { return expected_calls.first; }

// The bytes are wiped, since a pointer left in them would hide a leak from a sanitizer.
void manx_mock_clear() {
  const Lock lock;
  expected_calls.first = expected_calls.last = nullptr;
  if (expected_calls.is_held) return;
  size_t size = 0;
  copy(manx_mock_memory(&size), nullptr, expected_calls.used_bytes);
  copy(&expected_calls, nullptr, sizeof expected_calls);
}

void manx_mock_hold(bool is_held) { expected_calls.is_held = is_held; }

const ManxRule* manx_mock_apply(const ManxRule* rules, const void* arguments) {
  while (rules != nullptr && rules->parameter->apply(rules, argument_of(rules, arguments), nullptr))
    rules = rules->next;
  return rules;
}

void manx_mock_send_report(ManxMockProblem problem, const ManxExpectedCall* expected,
                           const ManxMockCall* call, const ManxRule* rule, const ManxExpectedCall* other) {
  const auto word = [](const void* address) { return reinterpret_cast<uintptr_t>(address); };
  const ManxMockCall none{};
  if (call == nullptr) call = &none;
  const manx::wire::MockReport<uintptr_t> report{problem,
                                                 word(expected->site),
                                                 expected->calls,
                                                 expected->min_calls,
                                                 expected->max_calls,
                                                 other != nullptr ? word(other->site) : 0,
                                                 word(call->callee),
                                                 word(call->caller),
                                                 rule != nullptr ? word(rule->parameter) : 0,
                                                 rule != nullptr ? rule->parameter->offset : 0U};
  manx_send_value(MANX_KIND_OTHER, &report, sizeof report);
  manx_send_value(MANX_KIND_BYTES, call->arguments, call->bytes);
}

void manx_mock_fail(ManxMockProblem problem, const ManxExpectedCall* expected, const ManxMockCall* call,
                    const ManxRule* rule, const ManxExpectedCall* other) {
  const uintptr_t begun = manx_begin();
  manx_mock_send_report(problem, expected, call, rule, other);
  // An interrupt may have changed the data since, and the rule then fails no check.
  if (problem != MANX_MOCK_WRONG_ARGUMENT ||
      rule->parameter->apply(rule, argument_of(rule, call->arguments), expected->site))
    manx_failed(expected->site, MANX_IS_TRUE, manx_begin());
  manx_arch_unlock(begun);
}
