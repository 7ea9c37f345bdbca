#include "format/check_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "format/values.hpp"

namespace manx {
namespace {

using Values = std::span<const Value>;

struct Wording {
  ManxCheck check;
  std::string_view name;
  std::string_view suffix;
  std::string_view relation;
};

constexpr Wording wordings[] = {
    {MANX_IS_EQ, "eq", "_EQ", ""},
    {MANX_IS_NE, "ne", "_NE", "not "},
    {MANX_IS_LT, "lt", "_LT", "< "},
    {MANX_IS_LE, "le", "_LE", "<= "},
    {MANX_IS_GT, "gt", "_GT", "> "},
    {MANX_IS_GE, "ge", "_GE", ">= "},
    {MANX_IS_TRUE, "true", "", ""},
    {MANX_IS_FALSE, "false", "_FALSE", ""},
    {MANX_IS_NEAR, "near", "_NEAR", ""},
    {MANX_IS_STR, "str", "_STR", ""},
    {MANX_IS_MEM, "mem", "_MEM", ""},
    {MANX_IS_ARRAY, "array", "_ARRAY", ""},
    {MANX_IS_BITS, "bits", "_BITS", ""},
    {MANX_IS_THROWS, "throws", "_THROWS", ""},
    {MANX_IS_FAULTS, "faults", "_FAULTS", ""},
    {MANX_IS_RESETS, "resets", "_RESETS", ""},
    {MANX_IS_ASSERTS, "asserts", "_ASSERTS", ""},
};

Wording wording_of(ManxCheck check) {
  const auto* found = std::ranges::find(wordings, check, &Wording::check);
  return found != std::end(wordings) ? *found : Wording{check};
}

FailureData operands(std::string actual, std::optional<std::string> expected = std::nullopt) {
  return {.actual = std::move(actual), .expected = std::move(expected)};
}

FailureData with_detail(FailureData failure, std::string_view label, std::string text) {
  failure.details.push_back({label, std::move(text)});
  return failure;
}

// Two numbers, or what a printer gave for each operand.
FailureData describe_pair(Values values, ManxCheck check, const Enumerators& enumerators) {
  const auto next = std::ranges::find(values, MANX_KIND_NEXT, &Value::kind);
  if (next == values.end() && values.size() != 2) return {};
  const auto show_operand = [&](Values operand) {
    if (operand.size() != 1) return show_printed(operand);
    return show_enumerator(operand[0], enumerators)
        .value_or(show(operand[0], next == values.end() ? values : Values()));
  };
  const std::string actual =
      show_operand(next != values.end() ? Values(values.begin(), next) : values.first(1));
  const std::string expected =
      show_operand(next != values.end() ? Values(next + 1, values.end()) : values.last(1));
  FailureData failure = operands(actual, std::string(wording_of(check).relation) + expected);
  if (std::ranges::any_of(values,
                          [](const Value& value) { return is_real(value) && std::isnan(real_of(value)); })) {
    failure.details.push_back({"note", "NaN equals nothing, and is neither less nor greater"});
  } else if (actual == expected && (check == MANX_IS_EQ || check == MANX_IS_ARRAY)) {
    failure.details.push_back({"note", "they differ in something that is not shown"});
  }
  return failure;
}

size_t first_difference(const Value& actual, const Value& expected) {
  return static_cast<size_t>(std::ranges::mismatch(actual.bytes, expected.bytes).in1 - actual.bytes.begin());
}

FailureData describe_strings(uint64_t offset, const Value& actual, const Value& expected) {
  const auto show_window = [&](const Value& window) {
    if (window.kind == MANX_KIND_NULL) return show(window);
    return (offset != 0 ? "..." : "") + show({MANX_KIND_STRING, window.bytes});
  };
  FailureData failure = operands(show_window(actual), show_window(expected));
  if (actual.kind == MANX_KIND_NULL || expected.kind == MANX_KIND_NULL) return failure;
  return with_detail(failure, "differs",
                     fmt::format("at index {}", offset + first_difference(actual, expected)));
}

FailureData describe_blocks(uint64_t offset, const Value& actual, const Value& expected) {
  constexpr size_t row_bytes = 16;
  const bool has_null = actual.kind == MANX_KIND_NULL || expected.kind == MANX_KIND_NULL;
  const size_t at = has_null ? 0 : first_difference(actual, expected);
  const size_t first = at - std::min<size_t>(at, (offset + at) % row_bytes);
  const auto show_row = [&](const Value& window) {
    if (window.kind == MANX_KIND_NULL) return show(window);
    return show_hex(window.bytes.substr(first, row_bytes)) +
           (window.bytes.size() > first + row_bytes ? " ..." : "");
  };
  FailureData failure = operands(show_row(actual), show_row(expected));
  if (has_null) return failure;
  return with_detail(failure, "differs",
                     fmt::format("{:>{}} at byte {}", "^^", 3 * (at - first) + 2, offset + at));
}

FailureData describe_count(const Value& count) {
  return with_detail({}, "count", show(count) + ", which no block has");
}

std::string describe_index(const Value& index) {
  if (index.kind != MANX_KIND_BYTES) return fmt::format("at index {}", integer_of(index));
  const size_t half = index.bytes.size() / 2;
  return fmt::format("in row {}, at element {}",
                     integer_of({MANX_KIND_UNSIGNED, index.bytes.substr(0, half)}),
                     integer_of({MANX_KIND_UNSIGNED, index.bytes.substr(half)}));
}

FailureData describe_arrays(Values values, const Enumerators& enumerators) {
  if (values.empty()) return operands("the rows of the two arrays differ in shape");
  if (values.size() < 3) return describe_count(values[0]);
  if (values.size() == 3 && (values[1].kind == MANX_KIND_NULL || values[2].kind == MANX_KIND_NULL))
    return operands(show(values[1]), show(values[2]));
  return with_detail(describe_pair(values.subspan(1), MANX_IS_ARRAY, enumerators), "differs",
                     describe_index(values[0]));
}

FailureData describe_bits(Values values) {
  const Unsigned128 value = integer_of(values[0]);
  const Unsigned128 mask = integer_of(values[1]);
  const Unsigned128 bits = integer_of(values[2]);
  // A negative operand arrives widened. Its upper ones would only hide the rest.
  const auto narrow = [](Unsigned128 number, const Value& from) {
    const Unsigned128 upper =
        (~Unsigned128{0} >> (128 - 8 * std::clamp<size_t>(from.bytes.size(), 8, 16))) >> 31 << 31;
    return (number & upper) == upper ? number & UINT32_MAX : number;
  };
  return with_detail(operands(fmt::format("{:#04x} (of {:#04x})", value & mask, narrow(value, values[0])),
                              fmt::format("{:#04x}", bits & mask)),
                     "mask", fmt::format("{:#04x}", narrow(mask, values[1])));
}

FailureData describe_operands(ManxCheck check, Values values, const Enumerators& enumerators) {
  const auto first = values.empty() ? 0 : static_cast<uint64_t>(integer_of(values[0]));
  const bool has_three = values.size() == 3;
  switch (check) {
    case MANX_IS_TRUE:
      return operands("false", "true");
    case MANX_IS_FALSE:
      return operands("true", "false");
    case MANX_IS_NEAR:
      return has_three ? with_detail(describe_pair(values.first(2), check, {}), "within", show(values[2]))
                       : FailureData();
    case MANX_IS_STR:
      return has_three ? describe_strings(first, values[1], values[2]) : FailureData();
    case MANX_IS_MEM:
      if (values.size() == 1) return describe_count(values[0]);
      return has_three ? describe_blocks(first, values[1], values[2]) : FailureData();
    case MANX_IS_BITS:
      return has_three ? describe_bits(values) : FailureData();
    case MANX_IS_ARRAY:
      return describe_arrays(values, enumerators);
    case MANX_IS_THROWS:
      return operands(first != 0 ? "it threw another type" : "it threw nothing");
    case MANX_IS_FAULTS:
      return operands("the statement ended without a fault");
    case MANX_IS_RESETS:
      return operands("the statement ended without a reset");
    case MANX_IS_ASSERTS:
      return operands("the statement ended without an assertion");
    default:
      return describe_pair(values, check, enumerators);
  }
}

}  // namespace

std::string_view macro_suffix(ManxCheck check) { return wording_of(check).suffix; }

FailureData describe_values(const CheckEvent& failure, const Enumerators& enumerators) {
  FailureData data = describe_operands(failure.check, failure.values, enumerators);
  data.check = wording_of(failure.check).name;
  return data;
}

}  // namespace manx
