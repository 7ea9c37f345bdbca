// mock_rules.cpp: the rules that compare an argument with what was expected, or write through it.
#include <manx/detail/mock_engine.h>

#include "../core/number.hpp"
#include "fake_store.hpp"

namespace {

using Same = bool(const ManxParameter* parameter, const uint8_t* a, const uint8_t* b);

bool same_bytes(const ManxParameter* parameter, const uint8_t* a, const uint8_t* b) {
  for (size_t at = 0; at != parameter->size; ++at) {
    if (a[at] != b[at]) return false;
  }
  return true;
}

bool same_fields(const ManxParameter* parameter, const uint8_t* a, const uint8_t* b) {
  // `manx link` fills these in, so the compiler must not take them for the zeros that it wrote.
  const auto* const padding = reinterpret_cast<const volatile uint8_t*>(parameter + 1);
  for (size_t at = 0; at != parameter->size; ++at) {
    if (((a[at] ^ b[at]) & ~padding[at]) != 0) return false;
  }
  return true;
}

bool same_reals(const ManxParameter* parameter, const uint8_t* a, const uint8_t* b) {
  manx::core::Operand operands[2];
  for (manx::core::Operand& operand : operands) {
    operand.kind = MANX_KIND_DOUBLE;
    operand.size = parameter->size;
    manx::fakes::copy(operand.bytes, &operand == operands ? a : b, operand.size);
  }
  return order(operands[0], operands[1]) == MANX_EQUAL;
}

const uint8_t* pointer_at(const void* argument) {
  const uint8_t* pointer = nullptr;
  __builtin_memcpy(&pointer, argument, sizeof pointer);
  return pointer;
}

// `index` is null for a value that is no element.
bool fail_pair(const ManxRule* rule, const size_t* index, const void* actual, const void* expected,
               const void* site) {
  if (site == nullptr) return false;
  const uintptr_t begun = manx_begin();
  if (index != nullptr) manx_send_value(MANX_KIND_UNSIGNED, index, sizeof *index);
  const void* const both[] = {actual, expected};
  for (const void* value : both) {
    manx_send_value(value != nullptr ? MANX_KIND_BYTES : MANX_KIND_NULL, value,
                    value != nullptr ? rule->parameter->size : 0);
  }
  return manx_failed(site, index != nullptr ? MANX_IS_ARRAY : MANX_IS_EQ, begun);
}

bool match_one(Same* same, const ManxRule* rule, const void* argument, const void* site) {
  return same(rule->parameter, static_cast<const uint8_t*>(argument),
              static_cast<const uint8_t*>(rule->data)) ||
         fail_pair(rule, nullptr, argument, rule->data, site);
}

bool match_elements(Same* same, const ManxRule* rule, const void* argument, const void* site) {
  const uint8_t* actual = pointer_at(argument);
  const auto* expected = static_cast<const uint8_t*>(rule->data);
  if (actual == nullptr && expected == nullptr) return true;
  const size_t size = rule->parameter->size;
  for (size_t index = 0; index * size < rule->bytes; ++index, actual += size, expected += size) {
    if (actual == nullptr || expected == nullptr || !same(rule->parameter, actual, expected))
      return fail_pair(rule, &index, actual, expected, site);
  }
  return true;
}

}  // namespace

#define MANX_DEFINE_RULE(name, match, same)                                 \
  bool name(const ManxRule* rule, const void* argument, const void* site) { \
    return match(same, rule, argument, site);                               \
  }
MANX_DEFINE_RULE(manx_match_value, match_one, same_bytes)
MANX_DEFINE_RULE(manx_match_real, match_one, same_reals)
MANX_DEFINE_RULE(manx_match_struct, match_one, same_fields)
MANX_DEFINE_RULE(manx_match_array, match_elements, same_bytes)
MANX_DEFINE_RULE(manx_match_real_array, match_elements, same_reals)
MANX_DEFINE_RULE(manx_match_struct_array, match_elements, same_fields)

bool manx_match_block(const ManxRule* rule, const void* argument, const void* site) {
  return site == nullptr ? manx_match_array(rule, argument, nullptr)
                         : manx_blocks_at(pointer_at(argument), rule->data, rule->bytes, false, site);
}

bool manx_match_string(const ManxRule* rule, const void* argument, const void* site) {
  const uint8_t* actual = pointer_at(argument);
  const auto* expected = static_cast<const uint8_t*>(rule->data);
  if (site != nullptr) return manx_blocks_at(actual, expected, SIZE_MAX, true, site);
  if (actual == nullptr || expected == nullptr) return actual == expected;
  for (; *actual == *expected; ++actual, ++expected) {
    if (*actual == 0) return true;
  }
  return false;
}

bool manx_write_through(const ManxRule* rule, const void* argument, const void* /*site*/) {
  auto* const target = const_cast<uint8_t*>(pointer_at(argument));
  if (target != nullptr) manx::fakes::copy(target, rule->data, rule->bytes);
  return target != nullptr;
}
