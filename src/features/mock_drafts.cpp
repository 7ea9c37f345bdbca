// mock_drafts.cpp: adds the clauses of a FAKE_EXPECT to its draft, and has the rules that only those use.
#include <manx/detail/mock_calls.h>

#include "../core/number.hpp"
#include "fake_store.hpp"

using manx::core::Operand;

namespace {

struct NumberRule {
  Operand operands[2];
  int how;
};

struct PredicateRule {
  ManxFunction function;
  int kind;
};

void add_copied(ManxRule** list, const ManxParameter* parameter, const volatile void* first, size_t count) {
  const size_t bytes = manx::fakes::saturated_product(count, parameter->size);
  manx_mock_add_rule(list, parameter, manx_mock_copy(const_cast<const void*>(first), bytes), bytes);
}

const NumberRule& load_number(Operand& actual, const ManxRule* rule, const void* argument) {
  const auto& numbers = *static_cast<const NumberRule*>(rule->data);
  if ((numbers.how & MANX_MOCK_BY_REFERENCE) != 0) argument = *static_cast<const void* const*>(argument);
  actual.kind = numbers.how >> 8 & 15;
  actual.size = rule->parameter->size;
  manx::fakes::copy(actual.bytes, argument, actual.size);
  return numbers;
}

bool fail_numbers(const Operand& actual, const NumberRule& numbers, size_t operands, const void* site) {
  if (site == nullptr) return false;
  const uintptr_t begun = manx_begin();
  send(actual);
  for (size_t at = 0; at != operands; ++at) send(numbers.operands[at]);
  return manx_failed(site, numbers.how & 255, begun);
}

// As if it were extended to any width.
unsigned byte_of(const Operand& number, size_t at) {
  if (at < number.size) return number.bytes[at];
  const bool is_signed = number.kind == MANX_KIND_SIGNED || number.kind == MANX_KIND_SIGNED_128;
  return is_signed && number.bytes[number.size - 1] >= 0x80 ? 0xff : 0;
}

template <class T>
bool ask_predicate(ManxFunction function, const void* argument) {
  T value;
  manx::fakes::copy(&value, argument, sizeof value);  // NOLINT(bugprone-sizeof-expression)
  return reinterpret_cast<bool (*)(T)>(function)(value);
}

template <class T8, class T16, class T32, class T64>
bool ask_of_integer(ManxFunction function, const void* argument, size_t size) {
  if (size == 1) return ask_predicate<T8>(function, argument);
  if (size == 2) return ask_predicate<T16>(function, argument);
  return size == 4 ? ask_predicate<T32>(function, argument) : ask_predicate<T64>(function, argument);
}

}  // namespace

MANX_NOTHROW void manx_mock_begin(ManxMockDraft* draft, const ManxFake* fake) {
  manx::fakes::copy(draft, nullptr, sizeof *draft);
  draft->call.function = fake;
  draft->call.sequence = MANX_MOCK_MAIN_SEQUENCE;
}

MANX_NOTHROW void manx_mock_value(ManxMockDraft* draft, const ManxParameter* parameter, const void* value,
                                  size_t bytes) {
  manx_mock_add_rule(&draft->call.matchers, parameter, manx_mock_copy(value, bytes), bytes);
}

MANX_NOTHROW void manx_mock_elements(ManxMockDraft* draft, const ManxParameter* parameter,
                                     const volatile void* first, size_t count) {
  add_copied(&draft->block_matchers, parameter, first, count);
}

MANX_NOTHROW void manx_mock_string(ManxMockDraft* draft, const ManxParameter* parameter, const char* text) {
  size_t size = 0;
  while (text != nullptr && static_cast<const volatile char*>(text)[size++] != 0) {
  }
  add_copied(&draft->block_matchers, parameter, text, size);
}

MANX_NOTHROW void manx_mock_write(ManxMockDraft* draft, const ManxParameter* parameter,
                                  const volatile void* first, size_t count) {
  add_copied(&draft->call.actions, parameter, first, count);
}

MANX_NOTHROW void manx_mock_count(ManxMockDraft* draft, int which, size_t count) {
  draft->given_counts |= which;
  if ((which & MANX_MOCK_MIN) != 0) draft->call.min_calls = count;
  if ((which & MANX_MOCK_MAX) != 0) draft->call.max_calls = count;
}

MANX_NOTHROW void manx_mock_numbers(ManxMockDraft* draft, const ManxParameter* parameter, int how, ...) {
  NumberRule numbers;
  numbers.how = how;
  va_list arguments;
  va_start(arguments, how);
  take(numbers.operands[0], how >> 12 & 15, &arguments);
  take(numbers.operands[1], how >> 16 & 15, &arguments);
  va_end(arguments);
  manx_mock_value(draft, parameter, &numbers, sizeof numbers);
}

bool manx_match_order(const ManxRule* rule, const void* argument, const void* site) {
  Operand actual;
  const NumberRule& numbers = load_number(actual, rule, argument);
  return (numbers.how & order(actual, numbers.operands[0])) != 0 || fail_numbers(actual, numbers, 1, site);
}

bool manx_match_near(const ManxRule* rule, const void* argument, const void* site) {
  Operand actual;
  const NumberRule& numbers = load_number(actual, rule, argument);
  return near(actual, numbers.operands[0], numbers.operands[1]) || fail_numbers(actual, numbers, 2, site);
}

bool manx_match_bits(const ManxRule* rule, const void* argument, const void* site) {
  Operand actual;
  const NumberRule& numbers = load_number(actual, rule, argument);
  for (size_t at = 0; at != sizeof actual.bytes; ++at) {
    if (((byte_of(actual, at) ^ byte_of(numbers.operands[1], at)) & byte_of(numbers.operands[0], at)) != 0)
      return fail_numbers(actual, numbers, 2, site);
  }
  return true;
}

MANX_NOTHROW void manx_mock_predicate(ManxMockDraft* draft, const ManxParameter* parameter, int kind,
                                      ManxFunction predicate) {
  const PredicateRule rule{predicate, kind};
  manx_mock_add_rule(&draft->block_matchers, parameter, manx_mock_copy(&rule, sizeof rule), sizeof rule);
}

// C cannot make a function at the expectation that would give the predicate its own type.
bool manx_match_predicate(const ManxRule* rule, const void* argument, const void* site) {
  if (site != nullptr) return true;
  const auto [function, kind] = *static_cast<const PredicateRule*>(rule->data);
  const size_t size = rule->parameter->size;
  switch (kind) {
    case MANX_KIND_SIGNED:
      return ask_of_integer<int8_t, int16_t, int32_t, int64_t>(function, argument, size);
    case MANX_KIND_BOOL:
    case MANX_KIND_UNSIGNED:
      return ask_of_integer<uint8_t, uint16_t, uint32_t, uint64_t>(function, argument, size);
    case MANX_KIND_SIGNED_128:
    case MANX_KIND_UNSIGNED_128:
      return ask_predicate<ManxWidestUnsigned>(function, argument);
    case MANX_KIND_FLOAT:
      return ask_predicate<float>(function, argument);
    case MANX_KIND_DOUBLE:
      return ask_predicate<double>(function, argument);
    case MANX_KIND_LONG_DOUBLE:
      return ask_predicate<long double>(function, argument);
    default:
      return ask_predicate<const void*>(function, kind == MANX_KIND_POINTER ? argument : &argument);
  }
}

bool manx_match_text(const ManxRule* rule, const char* text, size_t size, const void* site) {
  const auto* const expected = static_cast<const char*>(rule->data);
  size_t at = 0;
  while (at != size && at != rule->bytes && text[at] == expected[at]) ++at;
  if (at == size && at == rule->bytes) return true;
  if (site == nullptr) return false;
  constexpr size_t window = MANX_WIRE_WINDOW_BYTES;
  const size_t first = at > window / 2 ? at - window / 2 : 0;
  const auto send_part = [&](const char* whole, size_t end) {
    manx_send_value(MANX_KIND_BYTES, whole + first, end - first < window ? end - first : window);
  };
  const uintptr_t begun = manx_begin();
  manx_send_value(MANX_KIND_UNSIGNED, &first, sizeof first);
  send_part(text, size);
  send_part(expected, rule->bytes);
  return manx_failed(site, MANX_IS_STR, begun);
}
